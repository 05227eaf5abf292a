package nli

import (
	"context"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check/judge"
	"factflow/internal/check/match"
	"factflow/internal/fact"
)

func passage(premise string, date fact.Date, foreign bool) judge.Passage {
	return judge.Passage{When: fact.When{Date: date}, Foreign: foreign, Signals: match.Signals{Premise: premise}}
}

func TestWhichVerifierReadsWhichPassage(t *testing.T) {
	support, silence := passage("yes", "2024-06-02", false), passage("nothing", "2024-06-02", false)
	earlier, later := passage("no antes", "2024-06-01", true), passage("no después", "2024-06-03", true)
	ranked := earlier
	ranked.Ranked = true
	for name, c := range map[string]struct {
		language              string
		passages              []judge.Passage
		english, multilingual []string
	}{
		"English alone":                   {"", []judge.Passage{support}, []string{"yes"}, nil},
		"a Spanish claim":                 {"es", []judge.Passage{support, later}, nil, []string{"yes", "no después"}},
		"Spanish where English is silent": {"", []judge.Passage{silence, earlier}, []string{"nothing"}, []string{"no antes"}},
		"Spanish after a support":         {"", []judge.Passage{support, later}, []string{"yes"}, []string{"no después"}},
		"Spanish before a support":        {"", []judge.Passage{support, earlier}, []string{"yes"}, nil},
		"the same, with ranked sources":   {"", []judge.Passage{support, ranked}, []string{"yes"}, []string{"no antes"}},
	} {
		t.Run(name, func(t *testing.T) {
			var english, multilingual []string
			both := Bilingual{English: Judge{byWord(&english)}, Multilingual: Judge{byWord(&multilingual)}}
			answer, err := both.Judge(t.Context(), fact.Statement{Language: c.language}, c.passages)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.english, english); diff != "" {
				t.Errorf("the English verifier read (-want +got):\n%s", diff)
			}
			if diff := cmp.Diff(c.multilingual, multilingual); diff != "" {
				t.Errorf("the multilingual verifier read (-want +got):\n%s", diff)
			}
			for _, s := range answer.Stances {
				if want := s.Foreign || c.language != ""; s.Multilingual != want {
					t.Errorf("%q: Multilingual is %v", s.Signals.Premise, s.Multilingual)
				}
			}
		})
	}
}

func TestOnlyAnEnglishStatementDoesWithoutTheMultilingualVerifier(t *testing.T) {
	offline := errors.New("cannot connect")
	failing := func(context.Context, string, []Pair) ([]judge.Odds, error) { return nil, offline }
	both := Bilingual{English: Judge{byWord(new([]string))}, Multilingual: Judge{failing}}
	passages := []judge.Passage{passage("yes", "2024-06-02", false), passage("no después", "2024-06-03", true)}
	answer, err := both.Judge(t.Context(), fact.Statement{}, passages)
	if err != nil {
		t.Fatal(err)
	}
	if len(answer.Stances) != 1 || answer.Stances[0].Odds.Supports != 1 || answer.ForeignFault != offline.Error() {
		t.Errorf("got %+v, want the English support and the fault", answer)
	}
	if _, err := both.Judge(t.Context(), fact.Statement{Language: "es"}, passages); !errors.Is(err, offline) {
		t.Errorf("a Spanish statement gives the error %v, want %v", err, offline)
	}
}

func TestAForeignPassageLeadsOnlyIfItTakesASide(t *testing.T) {
	for premise, first := range map[string]string{"no está": "no está", "nada": "nothing"} {
		foreign := passage(premise, "", true)
		foreign.Relevance = 1
		both := Bilingual{English: Judge{byWord(new([]string))}, Multilingual: Judge{byWord(new([]string))}}
		answer, err := both.Judge(t.Context(), fact.Statement{}, []judge.Passage{passage("nothing", "", false), foreign})
		if err != nil {
			t.Fatal(err)
		}
		if got := answer.Stances[0].Signals.Premise; got != first {
			t.Errorf("%q comes first, want %q", got, first)
		}
	}
}
