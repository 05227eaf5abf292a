package decide

import (
	"testing"

	"factflow/internal/check/softmax"
	"factflow/internal/fact"
)

func multilingual(f *Finding) { f.Multilingual = true }

func TestAReleaseDoesNotConflictWithItsTranslation(t *testing.T) {
	const day = "2024-10-01"
	release := found(fact.Supports, day, func(f *Finding) { f.Evidence.URL = "release" })
	for original, conflicts := range map[string]bool{"release": false, "another release": true, "": true} {
		misread := found(fact.Refutes, day, func(f *Finding) { f.Evidence.URL, f.Evidence.TranslationOf = "comunicado", original })
		verdict := decide(t, Rules{}, part("The shelter is open", release, misread)).Verdict
		if (verdict == fact.Conflicting) != conflicts {
			t.Errorf("beside a translation of %q, the verdict is %s", original, verdict)
		}
	}
}

func TestEachVerifierHasItsOwnCalibration(t *testing.T) {
	const day = "2024-10-01"
	// This one never believes its verifier.
	doubting := Calibration{Verifier: "any@2", Verdict: softmax.Weights[fact.Verdict]{fact.NotEnoughInfo: {"bias": 10}}}
	layer, err := Layer{Multilingual: doubting}.Complete()
	if err != nil {
		t.Fatal(err)
	}
	rules := Rules{Layer: layer}
	for name, c := range map[string]struct {
		findings     []Finding
		multilingual bool
	}{
		"English":                  {[]Finding{found(fact.Supports, day)}, false},
		"Spanish":                  {[]Finding{found(fact.Supports, day, multilingual)}, true},
		"English that decides":     {[]Finding{found(fact.Supports, day), found(fact.Neutral, day, multilingual)}, false},
		"a Spanish flyer, decides": {[]Finding{found(fact.Supports, day, multilingual), found(fact.Neutral, day)}, true},
	} {
		t.Run(name, func(t *testing.T) {
			claim := Case{Claim: fact.Claim{Text: "It is open", AsOf: day}, Parts: []Part{part("It is open", c.findings...)}}
			if verdict := Decide(claim, rules).Verdict; (verdict == fact.NotEnoughInfo) != c.multilingual {
				t.Errorf("the verdict is %s", verdict)
			}
			if !rules.Calibrated(claim, layer.Verifier, "any@2") {
				t.Error("it is uncalibrated with the verifiers that the layer was fitted to")
			}
			if calibrated := rules.Calibrated(claim, layer.Verifier, "any@3"); calibrated == c.multilingual {
				t.Errorf("with another multilingual verifier, Calibrated is %v", calibrated)
			}
		})
	}
}
