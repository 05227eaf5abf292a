package calibrate

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/check/judge"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// supportedBy returns a case that a language model finds supported.
func supportedBy(model string, certainty judge.Certainty) decide.Case {
	finding := decide.Finding{Reading: judge.Reading{Odds: judge.Odds{Supports: 1}, Final: true}}
	part := decide.Part{Text: "It is open", Findings: []decide.Finding{finding}, Opinion: &judge.Opinion{Model: model, Certainty: certainty}}
	return decide.Case{Claim: fact.Claim{Text: part.Text}, Parts: []decide.Part{part}}
}

// llmSet has 200 claims for each certainty. The model "reader" supports all, and is right on 70 % of the high and 30 % of the medium.
func llmSet() Set {
	set := Set{Pipeline: check.Pipeline{Verifier: check.LLM}}
	for certainty, right := range map[judge.Certainty]int{judge.High: 140, judge.Medium: 60} {
		for i := range 200 {
			c := supportedBy("reader", certainty)
			c.Claim.ID = fmt.Sprint(certainty, i)
			e := dataset.Example{Claim: c.Claim, Label: fact.Refuted}
			if i < right {
				e.Label = fact.Supported
			}
			set.Examples, set.Cases = append(set.Examples, e), append(set.Cases, c)
		}
	}
	return set
}

func all(dataset.Example) bool { return true }

func TestALanguageModelGetsTheConfidenceThatItEarned(t *testing.T) {
	file, err := json.Marshal(Fit([]Set{llmSet()}, Verifiers{}, all))
	if err != nil {
		t.Fatal(err)
	}
	layer, err := decide.ParseLayer("layer.json", file)
	if err != nil {
		t.Fatal(err)
	}
	rules := decide.Rules{Layer: layer}
	for name, c := range map[string]struct {
		decide.Case
		verdict    fact.Verdict
		confidence float64
		calibrated bool
	}{
		"mostly right":  {supportedBy("reader", judge.High), fact.Supported, 0.7, true},
		"mostly wrong":  {supportedBy("reader", judge.Medium), fact.NotEnoughInfo, 0.7, true},
		"another model": {supportedBy("other", judge.High), fact.Supported, judge.High.Probability(), false},
	} {
		t.Run(name, func(t *testing.T) {
			r := decide.Decide(c.Case, rules)
			if r.Verdict != c.verdict || math.Abs(r.Confidence-c.confidence) > 0.01 {
				t.Errorf("got %s at %v, want %s at %v", r.Verdict, r.Confidence, c.verdict, c.confidence)
			}
			if got := rules.Calibrated(c.Case, "a@1", "b@2"); got != c.calibrated {
				t.Errorf("calibrated: %v", got)
			}
		})
	}
}

func TestALanguageModelsRunFitsNothingForTheBuiltInVerifier(t *testing.T) {
	// These are the claims of which the built-in verifier was sure, which tell nothing of the others.
	unasked := readBy(false, 50)
	unasked.Pipeline.Verifier = check.LLMUnsure
	layer := Fit([]Set{llmSet(), unasked}, Verifiers{English: "a@1"}, all)
	if layer.Verdict != nil {
		t.Errorf("fitted to %s", layer.Verifier)
	}
	layer = Fit([]Set{llmSet(), readBy(false, 50)}, Verifiers{English: "a@1"}, all)
	if layer.Verifier != "a@1" || layer.LLM.Model != "reader" {
		t.Errorf("a run of each is fitted to %q and %q", layer.Verifier, layer.LLM.Model)
	}
}
