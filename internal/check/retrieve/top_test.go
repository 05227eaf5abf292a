package retrieve

import (
	"slices"
	"strings"
	"testing"

	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

func TestASentenceIsReadThoughOnlyItsNeighbourHasTheClaimsWords(t *testing.T) {
	corpus := corpusOf("The hospital in Weller is running on its generator. It has put off elective surgery.")
	index, err := NewIndex(corpus, nil)
	if err != nil {
		t.Fatal(err)
	}
	hits := corpus.Top(index.Candidates(fact.Statement{Text: "The Weller hospital is delaying operations", AsOf: always}, nil))
	texts := corpus.Texts(hits, premise.Alone)
	if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, "surgery") }) {
		t.Errorf("got %q", texts)
	}
}
