package check

import (
	"context"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check/judge"
	"factflow/internal/check/judge/disc"
	"factflow/internal/check/judge/nli"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/text/sentence"
)

func complete(t *testing.T, p Pipeline) Pipeline {
	t.Helper()
	p, err := p.Complete()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAClaimIsCutIntoStatementsUnlessAHeadReadsIt(t *testing.T) {
	const compound = "The shelter is open and the bridge is closed."
	for name, c := range map[string]struct {
		verifier Verifier
		claim    string
		want     int
	}{
		"a compound claim":    {NLI, compound, 2},
		"the same for a head": {DisC, compound, 1},
		"an empty claim":      {NLI, " ", 0},
	} {
		got := complete(t, Pipeline{Verifier: c.verifier}).Split(fact.Claim{Text: c.claim}, AsOf{Day: "2025-01-01"}).Statements
		if len(got) != c.want {
			t.Errorf("%s: got %v, want %d statements", name, got, c.want)
		}
	}
}

func TestAStatementsIDChangesWithAllThatItsEvidenceDependsOn(t *testing.T) {
	id := func(c fact.Claim) string { return Search{}.Split(c, AsOf{Day: "2025-01-01"}).Statements[0].ID }
	usual := id(fact.Claim{ID: "1", Text: "It is open"})
	for name, c := range map[string]struct {
		claim fact.Claim
		same  bool
	}{
		"another row":     {fact.Claim{ID: "2", Text: "It is open"}, true},
		"other words":     {fact.Claim{ID: "1", Text: "It is shut"}, false},
		"another day":     {fact.Claim{ID: "1", Text: "It is open", AsOf: "2024-01-01"}, false},
		"other documents": {fact.Claim{ID: "1", Text: "It is open", Within: []string{"a"}}, false},
	} {
		if same := id(c.claim) == usual; same != c.same {
			t.Errorf("%s: the same id is %v", name, same)
		}
	}
}

func roadIndex(t *testing.T) *retrieve.Index {
	t.Helper()
	doc := fact.Document{Title: "Roads", Text: "Elm Road is closed. Oak Road is open. Ash Road is icy. Fir Road is dry."}
	doc.Sentences = sentence.Split(doc)
	index, err := retrieve.NewIndex(retrieve.Corpus{doc}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return index
}

func TestWhichHitsAJudgeGets(t *testing.T) {
	hits := []retrieve.Hit{{Score: 10}, {Sentence: 1, Score: 9}, {Sentence: 2, Score: 1}, {Sentence: 3, Score: 8, Spare: true}}
	for name, c := range map[string]struct {
		pipeline Pipeline
		ranked   bool
		want     []string
	}{
		"by default":          {Pipeline{}, false, []string{"near", "near", "far", "spare"}},
		"with ranked sources": {Pipeline{}, true, []string{"near", "near", "near", "spare"}},
		"when accurate":       {Pipeline{Search: Search{Preset: Accurate}}, false, []string{"near", "near", "near", "spare"}},
		"when cut down":       {Pipeline{K: 2}, false, []string{"near", "near"}},
	} {
		var got []string
		for _, p := range complete(t, c.pipeline).Passages(roadIndex(t), fact.Statement{Text: "Elm Road is closed"}, hits, c.ranked) {
			switch {
			case p.Spare:
				got = append(got, "spare")
			case p.Far:
				got = append(got, "far")
			default:
				got = append(got, "near")
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// agreeable are models that find support in everything, and note the roles that they were opened for.
type agreeable struct{ opened []Role }

func (a *agreeable) Inference(role Role) (nli.Model, error) {
	a.opened = append(a.opened, role)
	return func(_ context.Context, _ string, pairs []nli.Pair) ([]judge.Odds, error) {
		return slices.Repeat([]judge.Odds{{Supports: 1}}, len(pairs)), nil
	}, nil
}

func (a *agreeable) Embedder(role Role) (disc.Embedder, error) {
	a.opened = append(a.opened, role)
	return func(_ context.Context, texts []string) ([]store.Vector, error) {
		return make([]store.Vector, len(texts)), nil
	}, nil
}

func (*agreeable) Head() (disc.Head, error) {
	return func(_, _ []float32) map[fact.Verdict]float64 { return map[fact.Verdict]float64{fact.Supported: 1} }, nil
}

// This is the contract of every row of the table.
func TestEveryVerifierUsesItsRolesAndAnswersForThePassagesThatItGot(t *testing.T) {
	statement := fact.Statement{Text: "Elm Road is closed"}
	for _, kind := range verifiers {
		for _, preset := range []Preset{Default, Accurate} {
			models := new(agreeable)
			verifier, err := kind.Open(models, preset)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(kind.Roles(preset), models.opened); diff != "" {
				t.Errorf("%s opened other models than it lists:\n%s", kind.Name, diff)
			}
			p := Pipeline{K: fact.MaxEvidence, Verifier: kind.Name}
			passages := p.Passages(roadIndex(t), statement, []retrieve.Hit{{}}, false)
			answer, err := verifier.Judge(t.Context(), statement, passages)
			if err != nil || len(answer.Stances) != 1 {
				t.Fatalf("%s: got %+v, %v", kind.Name, answer, err)
			}
			if diff := cmp.Diff(passages[0], answer.Stances[0].Passage); diff != "" {
				t.Errorf("%s changed the passage:\n%s", kind.Name, diff)
			}
			odds := &answer.Stances[0].Odds
			if kind.Trained {
				odds = answer.Together
			}
			if odds.Supports < judge.TakesSide {
				t.Errorf("%s finds no support in a passage that repeats the statement: %+v", kind.Name, odds)
			}
			if _, err := verifier.Judge(t.Context(), statement, nil); err != nil {
				t.Errorf("%s, without passages: %v", kind.Name, err)
			}
		}
	}
}
