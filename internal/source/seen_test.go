package source

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/storage"
)

func TestASentenceIsAsLateAsTheTickThatFirstSawIt(t *testing.T) {
	page := func(text string) Versions {
		digest := storage.Digest([]byte(text))
		docs := []fact.Document{{URL: "page", Text: text, Snapshot: digest}}
		return Versions{docs, []Snapshot{{Name: "page", Content: storage.Ref{Digest: digest}}}}
	}
	last := page("The road is open.")
	for i, tick := range []struct {
		text string
		// want has the tick of each sentence that came after the first.
		want map[string]int
	}{
		{"The road is open.", map[string]int{}},
		{"The road is closed. The road is open.", map[string]int{"The road is closed.": 3}},
		{"The road is closed. The road is open.", map[string]int{"The road is closed.": 3}},
		{"Use the ferry. The road is closed.", map[string]int{"The road is closed.": 3, "Use the ferry.": 5}},
		{"The road is open.", map[string]int{"The road is open.": 6}},
	} {
		now := page(tick.text)
		now.MarkSeen(last, time.Date(2025, time.March, i+2, 0, 0, 0, 0, time.UTC))
		got := map[string]int{}
		for _, s := range now.Documents[0].Sentences {
			if !s.Seen.IsZero() {
				got[s.In(tick.text)] = s.Seen.Day()
			}
		}
		if diff := cmp.Diff(tick.want, got); diff != "" {
			t.Errorf("at tick %d (-want +got):\n%s", i+2, diff)
		}
		last = now.WithEarlier(last)
	}
}
