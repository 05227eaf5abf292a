package decide

import (
	"testing"
	"time"

	"factflow/internal/fact"
)

func TestWhatIsDoubted(t *testing.T) {
	const early, late = "2024-10-01", "2024-11-01"
	yes, no := fact.Supports, fact.Refutes
	farBehind := func(f *Finding) { f.Relevance = 0 }
	inTheRelease := func(f *Finding) { f.Evidence.Document = "release" }
	behind := func(f *Finding) { f.Relevance, f.Odds.Refutes, f.Odds.Neutral = 12, 0.7, 0.298 }
	for name, test := range map[string]struct {
		findings []Finding
		verdict  fact.Verdict
	}{
		"a sure update counts however it ranks":       {[]Finding{found(yes, early), found(no, late, farBehind)}, fact.Outdated},
		"a lesser match in the same release does not": {[]Finding{found(yes, late, inTheRelease), found(no, late, inTheRelease, behind)}, fact.Supported},
	} {
		r := decide(t, Rules{}, part("The aid is open", test.findings...))
		if r.Verdict != test.verdict {
			t.Errorf("%s: got %s, %.2f: %s", name, r.Verdict, r.Confidence, r.Reason)
		}
	}
}

func TestTheMultilingualVerifierIsDoubtedOnlyBesideAnEnglishAnswer(t *testing.T) {
	spanish := found(fact.Refutes, "2024-11-01", func(f *Finding) { f.Multilingual, f.Odds.Refutes = true, 0.7 })
	beside := func(english fact.Stance) float64 {
		return Weigh(part("The aid is open", found(english, "2024-10-01"), spanish), time.Time{}).odds[1].Refutes
	}
	if answered, open := beside(fact.Supports), beside(fact.Neutral); answered > 0.3 || open < 0.69 {
		t.Errorf("it refutes at %.2f beside a support, and at %.2f beside none", answered, open)
	}
}
