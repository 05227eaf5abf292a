package finetune

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"factflow/internal/check/judge"
	"factflow/internal/check/match"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

func passage(text string, reading judge.Reading) judge.Stance {
	s := judge.Stance{Reading: reading}
	s.Alone, s.Signals.Premise = text, "Update. "+text
	return s
}

func supporting(text string) judge.Stance {
	return passage(text, judge.Reading{Odds: judge.Odds{Supports: 1}})
}

func refuting(text string) judge.Stance {
	return passage(text, judge.Reading{Odds: judge.Odds{Refutes: 1}})
}

func uncited(text string) judge.Stance {
	return passage(text, judge.Reading{Odds: judge.Odds{Neutral: 1}})
}

func answerOn(statement string, stances ...judge.Stance) judge.Answer {
	return judge.Answer{Opinion: &judge.Opinion{Statement: statement, Certainty: judge.High}, Stances: stances}
}

func TestOnlyWhatAPassageSaysAloneIsLearnt(t *testing.T) {
	const claim, open, closed, roads = "The shelter is open.", "Our shelter has opened.", "Our shelter has closed.", "Roads are wet."
	lapsed := refuting(open)
	lapsed.Signals.Lapse = match.ClaimedToLast
	type labels = map[string]fact.Verdict
	for name, c := range map[string]struct {
		stances []judge.Stance
		want    labels
	}{
		"one on each side": {
			[]judge.Stance{supporting(open), refuting(closed), uncited(roads)},
			labels{open: fact.Supported, closed: fact.Refuted, roads: fact.NotEnoughInfo},
		},
		"two on one side": {
			[]judge.Stance{supporting("One wing is open."), supporting("So is the other."), refuting(closed)},
			labels{closed: fact.Refuted},
		},
		"two hops": {
			[]judge.Stance{supporting("The gym is open."), passage("The gym is the shelter.", judge.Reading{Background: true})},
			labels{"The gym is the shelter.": fact.NotEnoughInfo},
		},
		"a neighbour of the cited sentence": {[]judge.Stance{supporting(open), uncited(open + " " + roads)}, labels{open: fact.Supported}},
		"a deadline that has passed":        {[]judge.Stance{lapsed}, labels{}},
		"a passage that was not shown":      {[]judge.Stance{passage(open, judge.Reading{Unread: true})}, labels{}},
		"many that take no side": {
			[]judge.Stance{uncited("First."), uncited("Second."), uncited("Third.")},
			labels{"First.": fact.NotEnoughInfo, "Second.": fact.NotEnoughInfo},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, want := labels{}, labels{}
			for _, e := range Judged([]judge.Answer{answerOn(claim, c.stances...)}).Examples {
				got[dataset.Premise(e.Given)] = e.Label
			}
			for text, label := range c.want {
				want["Update. "+text] = label
			}
			if !maps.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestADoubtfulAnswerTeachesNothing(t *testing.T) {
	for name, opinion := range map[string]*judge.Opinion{
		"the built-in verifier's": nil,
		"a fault":                 {Statement: "It is open.", Fault: "it refused to answer"},
		"a low certainty":         {Statement: "It is open.", Certainty: judge.Low},
		"text that steers":        {Statement: "It is open.", Certainty: judge.High, Withheld: 1},
		"an open question":        {Statement: "Where is the shelter?", Certainty: judge.High},
	} {
		set := Judged([]judge.Answer{{Opinion: opinion, Stances: []judge.Stance{supporting("It has opened.")}}})
		if len(set.Examples) > 0 {
			t.Errorf("%s: got %+v", name, set.Examples)
		}
	}
}

func TestAPairOfSeveralRunsIsLearntOnceOrNotAtAll(t *testing.T) {
	yes, no := answerOn("It is open.", supporting("It has opened.")), answerOn("It is open.", refuting("It has opened."))
	if n := len(Judged([]judge.Answer{yes, yes}).Examples); n != 1 {
		t.Errorf("runs that agree gave %d examples", n)
	}
	if n := len(Judged([]judge.Answer{yes, no, no}).Examples); n != 0 {
		t.Errorf("runs that disagree gave %d examples", n)
	}
}

// townAnswers has statements that all share a passage, as those about one incident do.
func townAnswers() (answers []judge.Answer) {
	for i := range 40 {
		claim, said := fmt.Sprintf("Shelter %d is open.", i), fmt.Sprintf("We have opened shelter %d.", i)
		answers = append(answers, answerOn(claim, supporting(said), uncited("Roads are wet.")))
	}
	return answers
}

func TestJudgedPairsAreHeldOutByStatement(t *testing.T) {
	spec := Defaults(Verifier)
	plan, err := spec.Prepare(Judged(townAnswers()), dataset.Set{}, false)
	if err != nil {
		t.Fatal(err)
	}
	if n := len(plan.Test.Examples); n != 16 {
		t.Errorf("%d of 80 pairs are tested on", n)
	}
	if n := len(plan.TrainingSets[0]) + len(plan.Calibration.Examples); n != 64 {
		t.Errorf("%d pairs are left", n)
	}
}

func TestAJudgedPairIsNeverSearchedFor(t *testing.T) {
	own := dataset.Example{Claim: fact.Claim{Text: "The bridge is shut."}, Label: fact.Supported, Given: []dataset.Quote{{Text: "It is shut."}}}
	spec := Defaults(Verifier)
	plan, err := spec.Prepare(Judged(townAnswers()), dataset.Set{Examples: []dataset.Example{own}}, true)
	if err != nil {
		t.Fatal(err)
	}
	if slices.ContainsFunc(slices.Concat(plan.Test.Examples, plan.Calibration.Examples), isJudged) {
		t.Error("the stance of one passage is taken for the verdict on all sources")
	}
	if n := len(plan.TrainingSets[0]); n != 80 {
		t.Errorf("%d of 80 pairs are learnt", n)
	}
}
