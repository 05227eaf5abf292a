package source

import (
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/storage"
)

func TestAClockThatMovesOnIsNoEdit(t *testing.T) {
	page := func(text string) Versions {
		digest := storage.Digest([]byte(text))
		docs := []fact.Document{{URL: "page", Text: text, Snapshot: digest}}
		return Versions{docs, []Snapshot{{Name: "page", Content: storage.Ref{Digest: digest}}}}
	}
	last, now := page("As of 9:55, the road is open."), page("As of 10:25, the road is open.")
	now.MarkSeen(last, time.Now())
	if hasLaterSentences(&now.Documents[0]) {
		t.Error("the sentence counts as newly seen")
	}
	versions := now.WithEarlier(last).Documents
	if len(versions) != 1 {
		t.Errorf("%d versions are kept", len(versions))
	}
}
