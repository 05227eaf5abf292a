package decide

import (
	"strings"
	"testing"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
)

func leaning(refutes float64) func(*Finding) {
	return func(f *Finding) { f.Odds = judge.Odds{Refutes: refutes, Neutral: 1 - refutes} }
}

func otherMatter(f *Finding) { f.Signals.Words = 0b1000 }

func TestTheLatestWordIsShownHoweverItRanks(t *testing.T) {
	findings := []Finding{found(fact.Supports, "2024-10-05")}
	for _, date := range []fact.Date{"2024-10-01", "2024-10-02", "2024-10-03", "2024-10-04"} {
		findings = append(findings, found(fact.Neutral, date))
	}
	findings = append(findings, found(fact.Neutral, "2024-10-06", otherMatter), found(fact.Neutral, "2024-10-07"))

	r := decide(t, Rules{}, part("The buses are running", findings...))
	if r.Verdict != fact.Supported || r.Evidence[1].Date != "2024-10-07" {
		t.Fatalf("got %+v", r)
	}
	for i, e := range r.Evidence {
		if e.Later != (i == 1) {
			t.Errorf("the evidence of %s has later = %v", e.Date, e.Later)
		}
	}
}

func TestWhatCountsAsTheSameMatter(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*Finding)
		want   bool
	}{
		"the rarest word":      {func(f *Finding) { f.Signals.Words = 0b0001 }, true},
		"half of the words":    {func(f *Finding) { f.Signals.Words = 0b1100 }, true},
		"a common word":        {otherMatter, false},
		"a row's column names": {func(f *Finding) { f.Signals.Words, f.Evidence.Row = 0b1100, 3 }, false},
		"a heading":            {func(f *Finding) { f.Signals.Heading = true }, false},
		"no word, but it leans": {func(f *Finding) {
			f.Signals.Words, f.Odds = 0, judge.Odds{Refutes: leansAt + 0.01, Neutral: 0.99 - leansAt}
		}, true},
	} {
		r := decide(t, Rules{}, part("The road is closed", found(fact.Supports, "2024-10-01"), found(fact.Neutral, "2024-10-02", test.change)))
		if r.Evidence[1].Later != test.want {
			t.Errorf("%s: later is %v", name, !test.want)
		}
	}
}

func TestACompoundClaimShowsTheLatestWordOnEachPart(t *testing.T) {
	days := func(stance fact.Stance, month string, last fact.Stance) (findings []Finding) {
		for _, day := range []string{"04", "01", "02", "03"} {
			findings = append(findings, found(stance, fact.Date("2024-"+month+"-"+day)))
		}
		return append(findings, found(last, fact.Date("2024-"+month+"-09")))
	}
	r := decide(t, Rules{}, part("It is shut", days(fact.Refutes, "09", fact.Neutral)...), part("It is free", days(fact.Supports, "10", fact.Neutral)...))
	if r.Verdict != fact.Refuted || !r.Evidence[1].Later || !r.Evidence[2].Later || r.Evidence[2].Date != "2024-10-09" {
		t.Errorf("got %+v", r)
	}
}

func TestAClaimAboutNowIsNotSupportedWhileSomethingLaterLeansAgainstIt(t *testing.T) {
	for name, test := range map[string]struct {
		date      fact.Date
		refutes   float64
		supported bool
	}{
		"later, and leaning":   {"2024-10-06", 0.4, false},
		"later, and neutral":   {"2024-10-06", 0.02, true},
		"earlier, and leaning": {"2024-10-04", 0.4, true},
	} {
		other := found(fact.Neutral, test.date, leaning(test.refutes))
		r := decide(t, Rules{}, part("The buses are running", found(fact.Supports, "2024-10-05"), other))
		if (r.Verdict == fact.Supported) != test.supported {
			t.Errorf("%s: got %s: %s", name, r.Verdict, r.Reason)
		}
	}
}

func TestAnOpenQuestionGetsTheLatestAnswer(t *testing.T) {
	const question = "When does curfew start?"
	r := decide(t, Rules{}, part(question, found(fact.Supports, "2024-10-01"), found(fact.Refutes, "2024-10-02"), found(fact.Supports, "2024-10-03")))
	if r.Verdict != fact.Answered || r.Evidence[0].Date != "2024-10-03" || !strings.Contains(r.Reason, "answers it") {
		t.Errorf("got %+v", r)
	}
	r = decide(t, Rules{}, part(question, found(fact.Supports, "2024-10-01"), found(fact.Neutral, "2024-10-02")))
	if r.Verdict != fact.NotEnoughInfo || !r.Evidence[1].Later {
		t.Errorf("after the matter came up again, got %+v", r)
	}
	r = decide(t, Rules{}, part(question, found(fact.Refutes, "2024-10-02")))
	if r.Verdict != fact.NotEnoughInfo {
		t.Errorf("without an answer, got %+v", r)
	}
}

func TestNoVerdictIsGivenAtAConfidenceUnderOneHalf(t *testing.T) {
	for yes := range 11 {
		for no := range 11 {
			support := found(fact.Supports, "2024-10-01", func(f *Finding) { f.Odds = judge.Odds{Supports: float64(yes) / 10} })
			denial := found(fact.Refutes, "2024-10-02", leaning(float64(no)/10))
			for _, parts := range [][]Part{{part("It is open", support, denial)}, {part("It is open", support), part("It is free", support)}} {
				r := decide(t, Rules{}, parts...)
				if r.Verdict != fact.NotEnoughInfo && r.Confidence < 0.5 {
					t.Errorf("with %d and %d tenths, got %s at %.2f", yes, no, r.Verdict, r.Confidence)
				}
			}
		}
	}
}
