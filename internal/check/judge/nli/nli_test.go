package nli

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"factflow/internal/check/judge"
	"factflow/internal/check/match"
	"factflow/internal/check/quantity"
	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/store"
)

// byWord reads a premise as its first word says, and notes those that it was given.
func byWord(seen *[]string) Model {
	return func(_ context.Context, _ string, pairs []Pair) (odds []judge.Odds, _ error) {
		for _, pair := range pairs {
			word, _, _ := strings.Cut(pair[0], " ")
			odds = append(odds, map[string]judge.Odds{
				"yes": {Supports: 1}, "no": {Refutes: 1}, "neither": {Neutral: 1}, "perhaps": {Supports: 0.5, Refutes: 0.25, Neutral: 0.25},
			}[word])
			*seen = slices.Compact(append(*seen, pair[0]))
		}
		return odds, nil
	}
}

func TestWhatRanksFarBehindIsReadOnlyIfItCouldChangeTheVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		best             string
		date             fact.Date
		far, spare, read bool
	}{
		"near":                        {"yes", "2024-05-01", false, false, true},
		"far and earlier":             {"yes", "2024-05-01", true, false, false},
		"far, but a possible update":  {"yes", "2024-07-01", true, false, true},
		"far, but a possible rival":   {"yes", "2024-06-01", true, false, true},
		"far, but a possible end":     {"no", "2024-07-01", true, false, true},
		"far, with nothing to end":    {"maybe", "2024-07-01", true, false, false},
		"a far spare that is later":   {"yes", "2024-07-01", true, true, true},
		"a near spare, earlier":       {"no", "2024-05-01", false, true, true},
		"a near spare, with no side":  {"neither", "2024-05-01", false, true, false},
		"a far spare, earlier":        {"no", "2024-05-01", true, true, true},
		"far, but perhaps overturned": {"no", "2024-05-01", true, false, true},
		"a spare before a support":    {"yes", "2024-05-01", false, true, false},
	} {
		passages := []judge.Passage{
			{When: fact.When{Date: "2024-06-01"}, Signals: match.Signals{Premise: c.best}},
			{Document: 1, When: fact.When{Date: c.date}, Far: c.far, Spare: c.spare, Signals: match.Signals{Premise: "no other"}},
		}
		var seen []string
		answer, err := Judge{byWord(&seen)}.Judge(t.Context(), fact.Statement{Text: "The claim"}, passages)
		if err != nil {
			t.Fatal(err)
		}
		if slices.Contains(seen, "no other") != c.read {
			t.Errorf("%s: the model read %q", name, seen)
		}
		if len(answer.Stances) > 1 && answer.Stances[1].Unread == c.read {
			t.Errorf("%s: Unread is %v", name, c.read)
		}
	}
}

func TestALaterPassageOnAnotherStateIsNotRead(t *testing.T) {
	elsewhere := match.Signals{Premise: "no other", Fit: scope.Fit{State: scope.Other}}
	passages := []judge.Passage{
		{When: fact.When{Date: "2024-06-01"}, Signals: match.Signals{Premise: "yes"}},
		{Document: 1, When: fact.When{Date: "2024-07-01"}, Far: true, Signals: elsewhere},
	}
	var seen []string
	_, err := Judge{byWord(&seen)}.Judge(t.Context(), fact.Statement{Text: "The claim"}, passages)
	if err != nil || !slices.Equal(seen, []string{"yes"}) {
		t.Errorf("the model read %q, %v", seen, err)
	}
}

func TestOnlyDoubtfulPairsReachTheSecondModel(t *testing.T) {
	var asked [][2]string
	second := func(_ context.Context, _ string, pairs []Pair) ([]judge.Odds, error) {
		asked = pairs
		return slices.Repeat([]judge.Odds{{Refutes: 1}}, len(pairs)), nil
	}
	odds, err := Cascade(byWord(new([]string)), second)(t.Context(), "", []Pair{{"yes"}, {"perhaps"}, {"no"}})
	if want := []judge.Odds{{Supports: 1}, {Supports: 0.25, Refutes: 0.625, Neutral: 0.125}, {Refutes: 1}}; err != nil || len(asked) != 1 || !reflect.DeepEqual(odds, want) {
		t.Errorf("asked %q and got %v, %v", asked, odds, err)
	}
}

func TestLabelsAreReadInAnyOrder(t *testing.T) {
	labels, err := ParseLabels([]string{"contradiction", "ENTAILMENT", "neutral"})
	if odds, _ := labels.Odds([]store.Vector{{0, 20, 0}}); err != nil || odds[0].Supports < 0.99 {
		t.Errorf("got %+v, %v", odds, err)
	}
	if _, err := ParseLabels([]string{"LABEL_0", "LABEL_1"}); err == nil {
		t.Error("labels without a meaning were taken")
	}
}

func TestAnUndatedBannerIsReadHoweverItRanks(t *testing.T) {
	for _, spare := range []bool{false, true} {
		passages := []judge.Passage{
			{When: fact.When{Date: "2024-06-01"}, Signals: match.Signals{Premise: "yes"}},
			{Document: 1, When: fact.When{Banner: true}, Far: true, Spare: spare, Signals: match.Signals{Premise: "no longer"}},
		}
		var seen []string
		_, err := Judge{byWord(&seen)}.Judge(t.Context(), fact.Statement{Text: "The claim"}, passages)
		if err != nil || !slices.Contains(seen, "no longer") {
			t.Errorf("with spare = %v, the model read %q, %v", spare, seen, err)
		}
	}
}

func TestAStatementIsReadWithThePassagesFiguresOnlyIfTheyCouldCorrectTheModel(t *testing.T) {
	for name, c := range map[string]struct {
		premise  string
		relation quantity.Relation
		pairs    int
	}{
		"sure, and the figures agree":    {"yes", quantity.Agrees, 1},
		"sure, and the figures differ":   {"no", quantity.Differs, 1},
		"sure of the other side":         {"yes", quantity.Differs, 2},
		"sure that it is another matter": {"neither", quantity.Differs, 1},
		"unsure":                         {"perhaps", quantity.Agrees, 2},
		"unsure, and no figures to tell": {"perhaps", quantity.None, 1},
	} {
		t.Run(name, func(t *testing.T) {
			asked := 0
			counting := func(ctx context.Context, statement string, pairs []Pair) ([]judge.Odds, error) {
				asked += len(pairs)
				return byWord(new([]string))(ctx, statement, pairs)
			}
			signals := match.Signals{Premise: c.premise, Figures: quantity.Comparison{Relation: c.relation, Rewritten: "It has 5 cots"}}
			_, err := Judge{counting}.Judge(t.Context(), fact.Statement{Text: "It has 4 cots"}, []judge.Passage{{Signals: signals}})
			if err != nil {
				t.Fatal(err)
			}
			if asked != c.pairs {
				t.Errorf("the model read %d pairs, want %d", asked, c.pairs)
			}
		})
	}
}
