package watch_test

import (
	"encoding/json"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/watch"
)

func TestNoAlertHasAReviewsNote(t *testing.T) {
	f := newFixture(t)
	head := f.tickAll(1)
	review := f.review(fact.Refuted)
	head.Events = []watch.Event{{Kind: watch.VerdictChanged, Old: &watch.Moment{}, New: &watch.Moment{}, Reopens: &review}}
	for _, alert := range []watch.Alert{review.Alert(f.watch, head), head.Alert()} {
		sent := string(must(json.Marshal(alert))) + strings.Join(alert.Events[0].Lines(), "\n")
		if strings.Contains(sent, "I called") || !strings.Contains(sent, review.By) {
			t.Errorf("a receiver gets %s", sent)
		}
	}
	equal(t, "the note in the tick", head.Events[0].Reopens.Note, "I called them.")
}
