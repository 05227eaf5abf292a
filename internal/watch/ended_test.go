package watch

import (
	"testing"
	"time"

	"factflow/internal/fact"
)

func TestACancellationThatIsNotItselfEvidenceIsWorthAnAlert(t *testing.T) {
	noon := time.Date(2025, time.May, 9, 12, 0, 0, 0, time.UTC)
	order := fact.Document{URL: "order.xml", Text: "An order is in effect."}
	ended := order
	ended.Alert.Ended = noon.Add(-time.Minute)
	diff := newRunDiff([]fact.Document{order}, []fact.Document{ended}, "", noon)

	old := Moment{Verdict: fact.Supported, Evidence: []fact.Evidence{{URL: order.URL, Text: order.Text, Expires: noon.Add(time.Hour)}}}
	if kind, _ := diff.change(old, Moment{Verdict: fact.NotEnoughInfo}); kind != VerdictChanged {
		t.Errorf("got %q", kind)
	}
}
