package score

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/testenv"
)

func fixture(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "data/scorers/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func gold(t *testing.T, format dataset.Format, name string) []dataset.Example {
	t.Helper()
	s, err := dataset.Read(format, dataset.File{Name: name, Data: fixture(t, name)})
	if err != nil {
		t.Fatal(err)
	}
	return s.Examples
}

func submit(t *testing.T, format dataset.Format, examples []dataset.Example, predictions []Prediction) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	if err := Submission(&out, format, examples, predictions); err != nil {
		t.Fatal(err)
	}
	return &out
}

// near compares to six digits.
func near(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 5e-7 }) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestFEVERGivesTheOfficialFigures(t *testing.T) {
	type line struct {
		Label    string   `json:"predicted_label"`
		Evidence [][2]any `json:"predicted_evidence"`
	}
	examples := gold(t, dataset.FEVER, "fever/actual.jsonl.gz")
	lines := testenv.Rows[line](t, testenv.Shared(t, "data/scorers/fever/predictions.jsonl.gz"))
	verdicts := map[string]fact.Verdict{"SUPPORTS": fact.Supported, "REFUTES": fact.Refuted, "NOT ENOUGH INFO": fact.NotEnoughInfo}
	predictions := make([]Prediction, len(lines))
	for i, l := range lines {
		predictions[i].Verdict = verdicts[l.Label]
		for _, e := range l.Evidence {
			predictions[i].Evidence = append(predictions[i].Evidence, dataset.Quote{Document: norm.NFC.String(e[0].(string)), Line: int(e[1].(float64)) + 1})
		}
	}
	f := Evaluate(dataset.FEVER, examples, predictions, 1).FEVER
	near(t, "figures", []float64{f.Score, f.Accuracy, f.Precision, f.Recall, f.F1}, 0.325733, 0.520852, 0.104380, 0.442244, 0.168897)
	for i, got := range testenv.Decode[line](t, submit(t, dataset.FEVER, examples, predictions)) {
		equal(t, "submission", got, lines[i])
	}
}

func TestSciFactGivesTheOfficialFigures(t *testing.T) {
	type line struct {
		ID       int
		Evidence map[string]struct {
			Sentences []int
			Label     string
		}
	}
	examples := gold(t, dataset.SciFact, "scifact/gold_small.jsonl.gz")
	lines := testenv.Rows[line](t, testenv.Shared(t, "data/scorers/scifact/predictions_small.jsonl.gz"))
	predictions := make([]Prediction, len(lines))
	for i, l := range lines {
		p := &predictions[i]
		p.Verdict = fact.NotEnoughInfo
		for _, id := range slices.Sorted(maps.Keys(l.Evidence)) {
			stance := fact.Supports
			if p.Verdict = fact.Supported; l.Evidence[id].Label == "CONTRADICT" {
				p.Verdict, stance = fact.Refuted, fact.Refutes
			}
			for _, index := range l.Evidence[id].Sentences {
				p.Evidence = append(p.Evidence, dataset.Quote{Document: id, Line: index + 1, Stance: stance})
			}
		}
	}
	var want map[string]float64
	if err := json.Unmarshal(fixture(t, "scifact/expected_metrics_small.json"), &want); err != nil {
		t.Fatal(err)
	}
	s := Evaluate(dataset.SciFact, examples, predictions, 1).SciFact
	for name, got := range map[string]Pooled{
		"abstract_label_only": s.AbstractLabelOnly, "abstract_rationalized": s.AbstractRationalized,
		"sentence_selection": s.SentenceSelection, "sentence_label": s.SentenceLabel,
	} {
		near(t, name, []float64{got.Precision, got.Recall, got.F1}, want[name+"_precision"], want[name+"_recall"], want[name+"_f1"])
		equal(t, "the interval holds F1", got.F1Interval.Low < got.F1 && got.F1 < got.F1Interval.High, true)
	}
	equal(t, "submission", testenv.Decode[line](t, submit(t, dataset.SciFact, examples, predictions)), lines)
}

func TestOnlyTheFirstSentencesCount(t *testing.T) {
	quote := func(line int) dataset.Quote { return dataset.Quote{Document: "7", Line: line, Stance: fact.Supports} }
	p := []Prediction{{Verdict: fact.Supported, Evidence: []dataset.Quote{quote(1), quote(2), quote(3), quote(4), quote(5), quote(6)}}}
	for line, want := range map[int][]float64{3: {1, 1, 1}, 4: {1, 0, 1}, 6: {0, 0, 1}} {
		e := []dataset.Example{{Label: fact.Supported, Gold: [][]dataset.Quote{{quote(line)}}}}
		f, s := Evaluate(dataset.FEVER, e, p, 1).FEVER, Evaluate(dataset.SciFact, e, p, 1).SciFact
		near(t, "FEVER score, rationalized, selection", []float64{f.Score, s.AbstractRationalized.Recall, s.SentenceSelection.Recall}, want...)
	}
}

func TestSubmissionsOfABlindSet(t *testing.T) {
	quote := func(document string, line int, stance fact.Stance) dataset.Quote {
		return dataset.Quote{Document: document, Line: line, Stance: stance}
	}
	examples := []dataset.Example{{Claim: fact.Claim{ID: "1"}}, {Claim: fact.Claim{ID: "2"}}, {Claim: fact.Claim{ID: "3"}}, {Claim: fact.Claim{ID: "04"}}}
	predictions := []Prediction{
		{Verdict: fact.Outdated, Evidence: []dataset.Quote{quote("a", 3, fact.Refutes), quote("b", 1, fact.Neutral), quote("a", 1, fact.Supports)}},
		{Verdict: fact.Supported, Evidence: []dataset.Quote{quote("a", 1, fact.Neutral), quote("b", 1, fact.Neutral)}},
		{Verdict: fact.NotEnoughInfo, Evidence: []dataset.Quote{quote("\u00e9", 1, fact.Supports)}},
	}
	equal(t, "FEVER", strings.Fields(strings.ReplaceAll(submit(t, dataset.FEVER, examples, predictions).String(), "NOT ENOUGH INFO", "NEI")), []string{
		`{"id":1,"predicted_label":"REFUTES","predicted_evidence":[["a",2],["b",0],["a",0]]}`,
		`{"id":2,"predicted_label":"SUPPORTS","predicted_evidence":[["a",0],["b",0]]}`,
		`{"id":3,"predicted_label":"NEI","predicted_evidence":[["e` + "\u0301" + `",0]]}`,
		`{"id":"04","predicted_label":"NEI","predicted_evidence":[]}`,
	})
	equal(t, "SciFact", strings.Fields(submit(t, dataset.SciFact, examples, predictions).String()), []string{
		`{"id":1,"evidence":{"a":{"sentences":[2],"label":"CONTRADICT"}}}`,
		`{"id":2,"evidence":{"a":{"sentences":[0],"label":"SUPPORT"}}}`,
		`{"id":3,"evidence":{}}`,
		`{"id":"04","evidence":{}}`,
	})
	if err := Submission(new(bytes.Buffer), dataset.FM2, examples, predictions); err == nil {
		t.Error("fm2 has a submission")
	}
}
