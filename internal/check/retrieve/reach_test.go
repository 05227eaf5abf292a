package retrieve

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

// crowded returns the index of the texts, behind an older document with too many sentences to embed them all.
func crowded(t *testing.T, texts ...string) *Index {
	t.Helper()
	var gauges strings.Builder
	for i := range reachedWhole {
		fmt.Fprintf(&gauges, "Gauge G%d stands at %d feet.\n", i, i)
	}
	index, err := NewIndex(corpusOf(append([]string{gauges.String()}, texts...)...), nil)
	if err != nil {
		t.Fatal(err)
	}
	return index
}

func TestAStatementReachesAllThatItSeesIfThatIsLittle(t *testing.T) {
	index := crowded(t, bridge+" "+shelter, loans)
	claim := fact.Statement{Text: "Nobody has these words", AsOf: "2024-01-02", Within: []string{"1", "2"}}
	if diff := cmp.Diff(Reach{{Document: 1, First: 0, Last: 1}}, index.Reach(claim)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestAStatementReachesLittleOfALargeCorpus(t *testing.T) {
	const update = "The last gauge was swept away."
	index := crowded(t, shelter, flyer, update)
	for name, c := range map[string]struct {
		claim fact.Statement
		want  string
	}{
		"by its words":       {fact.Statement{Text: "The school has a shelter"}, shelter},
		"what is later":      {fact.Statement{Text: "Gauge G7 stands at 7 feet"}, update},
		"Spanish in English": {fact.Statement{Text: "El albergue de la escuela abrió", Language: "es"}, shelter},
		"English in Spanish": {fact.Statement{Text: "Water must be boiled"}, flyer},
	} {
		t.Run(name, func(t *testing.T) {
			c.claim.AsOf = always
			texts := index.Corpus.Texts(index.Reach(c.claim).Hits(), premise.Alone)
			if !slices.Contains(texts, c.want) {
				t.Errorf("it does not reach %q", c.want)
			}
			if len(texts) > reachedWhole/4 {
				t.Errorf("it reaches %d sentences", len(texts))
			}
		})
	}
}

func TestMeaningDecidesAmongTheReachedSentences(t *testing.T) {
	texts := []string{"The shelter has cots.", "The shelter has soup."}
	index := crowded(t, strings.Join(texts, "\n"))
	claim := fact.Statement{Text: "The shelter offers something", AsOf: always}
	for i, want := range texts {
		vectors := slices.Repeat([][]float32{{0, 1}}, len(index.sentences))
		vectors[reachedWhole+i] = []float32{1, 0}
		best := index.Candidates(claim, meaningOf(index, claim, []float32{1, 0}, vectors))[0]
		if got := premise.Alone(&index.Corpus[best.Document], best.Sentence); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
