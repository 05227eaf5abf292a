package fact_test

import (
	"testing"

	"factflow/internal/fact"
)

func TestQuoteGivesThePageOnWhichASpanStarts(t *testing.T) {
	doc := fact.Document{Text: "One. Two.", Pages: []int{0, 5}, Sentences: make([]fact.Sentence, 1)}
	for start, want := range map[int]int{0: 1, 4: 1, 5: 2} {
		if got := doc.Quote(0, fact.Span{Start: start, End: 9}); got.Page != want || got.Text != doc.Text[start:] {
			t.Errorf("from %d: got %q on page %d, want page %d", start, got.Text, got.Page, want)
		}
	}
}
