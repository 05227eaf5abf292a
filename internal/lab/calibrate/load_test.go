package calibrate

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

func TestASetIsNamedForItsFileOrElseItsExperiment(t *testing.T) {
	s := testenv.Store(t)
	tested, err := dataset.SetFormat.Put(t.Context(), s, dataset.Set{Examples: []dataset.Example{{Label: fact.Supported}}})
	if err != nil {
		t.Fatal(err)
	}
	cases, err := run.CasesFormat.Put(t.Context(), s, make([]decide.Case, 1))
	if err != nil {
		t.Fatal(err)
	}
	trial := run.Trial{Cases: cases}
	for _, c := range []struct{ name, settings, want string }{
		{"a file of claims", `{"name": "floods", "data": {"file": "data/fever/dev.jsonl"}}`, filepath.Join("fever", "dev.jsonl")},
		{"generated claims", `{"name": "floods", "generate": {}}`, "floods"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := run.Manifest{Measurement: run.Measurement{Tested: tested, Trials: []run.Trial{trial}}}
			m.Experiment = &run.ExperimentSettings{RawMessage: json.RawMessage(c.settings)}
			sets, err := SetsOf(t.Context(), s, m)
			if err != nil {
				t.Fatal(err)
			}
			if want := c.want + " " + trial.Name(); sets[0].Name != want {
				t.Errorf("the set is named %q, want %q", sets[0].Name, want)
			}
		})
	}
}
