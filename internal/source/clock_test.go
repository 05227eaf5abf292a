package source

import (
	"slices"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/storage"
)

func pageSaying(text string) Versions {
	digest := storage.Digest([]byte(text))
	docs := []fact.Document{{URL: "page", Text: text, Snapshot: digest}}
	return Versions{docs, []Snapshot{{Name: "page", Content: storage.Ref{Digest: digest}}}}
}

func TestAClockThatMovesOnIsNoEdit(t *testing.T) {
	last, now := pageSaying("As of 9:55, the road is open."), pageSaying("As of 10:25, the road is open.")
	now.MarkSeen(last, time.Now())
	if hasLaterSentences(&now.Documents[0]) {
		t.Error("the sentence counts as newly seen")
	}
	versions := now.WithEarlier(last).Documents
	if len(versions) != 1 {
		t.Errorf("%d versions are kept", len(versions))
	}
}

func TestWhatALogSaysOnceMoreIsNewlySeen(t *testing.T) {
	const (
		opened   = "The road is open (updated 8:00 am)."
		closed   = "The road is closed (updated 10:00 am)."
		reopened = "The road is open (updated 11:30 am)."
		stillSo  = "The road is open (updated 11:45 am)."
	)
	last := pageSaying(opened)
	for i, tick := range []struct {
		sentences []string
		// want has the day on which each was first seen, which is 1 for those of the first tick.
		want []int
	}{
		{[]string{closed, opened}, []int{2, 1}},
		{[]string{reopened, closed, opened}, []int{3, 2, 1}},
		{[]string{reopened, closed, opened}, []int{3, 2, 1}},
		{[]string{stillSo, closed, opened}, []int{3, 2, 1}},
	} {
		now := pageSaying(strings.Join(tick.sentences, " "))
		now.MarkSeen(last, time.Date(2025, time.March, i+2, 0, 0, 0, 0, time.UTC))
		var got []int
		for _, s := range now.Documents[0].Sentences {
			got = append(got, s.Seen.Day())
		}
		if !slices.Equal(got, tick.want) {
			t.Errorf("at tick %d they were first seen on the days %v, want %v", i+2, got, tick.want)
		}
		last = now.WithEarlier(last)
	}
}
