package decide

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
)

// byWord reads a premise as its first word says, and notes those that it was given.
func byWord(seen *[]string) Model {
	return func(pairs [][2]string) (odds []Odds, _ error) {
		for _, pair := range pairs {
			word, _, _ := strings.Cut(pair[0], " ")
			odds = append(odds, map[string]Odds{"yes": {Supports: 1}, "no": {Refutes: 1}, "perhaps": {0.5, 0.25, 0.25}}[word])
			*seen = slices.Compact(append(*seen, pair[0]))
		}
		return odds, nil
	}
}

func TestWhatRanksFarBehindIsReadOnlyIfItCouldChangeTheVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		best        string
		date        fact.Date
		score       float32
		margin      float32
		spare, read bool
	}{
		"near":                       {"yes", "2024-05-01", 8, 3, false, true},
		"far and earlier":            {"yes", "2024-05-01", 1, 3, false, false},
		"far, with no margin":        {"yes", "2024-05-01", 1, 0, false, true},
		"far, but a possible update": {"yes", "2024-07-01", 1, 3, false, true},
		"far, but a possible rival":  {"yes", "2024-06-01", 1, 3, false, true},
		"far, with nothing to end":   {"no", "2024-07-01", 1, 3, false, false},
		"a far spare that is later":  {"yes", "2024-07-01", 1, 3, true, true},
		"a near spare, earlier":      {"no", "2024-05-01", 8, 3, true, true},
		"a far spare, earlier":       {"no", "2024-05-01", 1, 3, true, false},
	} {
		corpus := retrieve.Corpus{{Date: "2024-06-01"}, {Date: c.date}}
		for i := range corpus {
			corpus[i].Text, corpus[i].Sentences = "Text.", []fact.Sentence{{Span: fact.Span{End: 5}}}
		}
		hits := []retrieve.Hit{{Score: 10, Signals: &retrieve.Signals{Premise: c.best}}, {Document: 1, Score: c.score, Signals: &retrieve.Signals{Premise: "no other"}}}
		var spares []retrieve.Hit
		if c.spare {
			hits, spares = hits[:1], hits[1:]
		}
		var seen []string
		r, err := Read(byWord(&seen), corpus, "The claim", hits, spares, c.margin)
		if err != nil || slices.Contains(seen, "no other") != c.read || len(r.Each) > 1 && r.Each[1].Unread == c.read {
			t.Errorf("%s: read %q, giving %+v, %v", name, seen, r.Each, err)
		}
	}
}

func TestAnUnreadSentenceIsShownWithoutAScore(t *testing.T) {
	unread := found(fact.Neutral, "2024-10-01", func(f *Finding) { f.Reading = Reading{Odds: Odds{Neutral: 1}, Unread: true} })
	r := decide(t, Rules{}, part("The road is open", found(fact.Supports, "2024-11-01"), unread))
	if e := r.Evidence[1]; r.Verdict != fact.Supported || e.Stance != fact.Neutral || e.Score != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestOnlyDoubtfulPairsReachTheSecondModel(t *testing.T) {
	var asked [][2]string
	second := func(pairs [][2]string) ([]Odds, error) {
		asked = pairs
		return slices.Repeat([]Odds{{Refutes: 1}}, len(pairs)), nil
	}
	odds, err := Cascade(byWord(new([]string)), second)([][2]string{{"yes"}, {"perhaps"}, {"no"}})
	if want := []Odds{{Supports: 1}, {0.25, 0.625, 0.125}, {Refutes: 1}}; err != nil || len(asked) != 1 || !reflect.DeepEqual(odds, want) {
		t.Errorf("asked %q and got %v, %v", asked, odds, err)
	}
}
