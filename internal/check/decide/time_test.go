package decide

import (
	"testing"
	"time"

	"factflow/internal/fact"
)

// hour is one of 10 March 2025, in UTC.
func hour(h int) time.Time { return time.Date(2025, time.March, 10, h, 0, 0, 0, time.UTC) }

func issued(h int) func(*Finding) { return func(f *Finding) { f.Evidence.Issued = hour(h) } }

func TestTheLaterMomentOfADayDecides(t *testing.T) {
	const day = "2025-03-10"
	newToTheWatch := func(f *Finding) { f.Evidence.FirstSeen = hour(20) }
	onePage := func(f *Finding) { f.Evidence.Document = "log" }
	for name, test := range map[string]struct {
		yes, no Finding
		want    fact.Verdict
	}{
		"the evening corrects the morning": {found(fact.Supports, day, issued(7)), found(fact.Refutes, day, issued(18)), fact.Outdated},
		"the evening confirms":             {found(fact.Supports, day, issued(18)), found(fact.Refutes, day, issued(7)), fact.Supported},
		"two entries of one page":          {found(fact.Supports, day, issued(7), onePage), found(fact.Refutes, day, issued(18), onePage), fact.Outdated},
		"one has no time":                  {found(fact.Supports, day, issued(7)), found(fact.Refutes, day), fact.Conflicting},
		"both at once":                     {found(fact.Supports, day, issued(7)), found(fact.Refutes, day, issued(7)), fact.Conflicting},
		"undated, but found later":         {found(fact.Supports, ""), found(fact.Refutes, "", newToTheWatch), fact.Outdated},
	} {
		t.Run(name, func(t *testing.T) {
			r := decide(t, Rules{}, part("The bridge is open", test.yes, test.no))
			if r.Verdict != test.want {
				t.Errorf("got %s (%s), want %s", r.Verdict, r.Reason, test.want)
			}
		})
	}
}

func TestAnAlertIsInForceUntilTheMomentOfItsEnd(t *testing.T) {
	layer, err := BuiltInLayer()
	if err != nil {
		t.Fatal(err)
	}
	warning := found(fact.Supports, "2025-03-09", func(f *Finding) { f.Evidence.Expires = hour(3) })
	for name, test := range map[string]struct {
		asOf fact.When
		zone fact.Zone
		want fact.Verdict
	}{
		"an hour before":                   {fact.At(hour(2)), "", fact.Supported},
		"an hour after":                    {fact.At(hour(4)), "", fact.NotEnoughInfo},
		"the day on which it ends":         {fact.When{Date: "2025-03-10"}, "", fact.Supported},
		"a day that begins after it ended": {fact.When{Date: "2025-03-10"}, "America/Chicago", fact.NotEnoughInfo},
	} {
		t.Run(name, func(t *testing.T) {
			c := Case{Claim: fact.Claim{Text: "A flood warning is in effect"}}
			c.Claim.SetAsOf(test.asOf)
			c.Parts = []Part{part(c.Claim.Text, warning)}
			r := Decide(c, Rules{Layer: layer, Zone: test.zone})
			if r.Verdict != test.want {
				t.Errorf("got %s (%s), want %s", r.Verdict, r.Reason, test.want)
			}
			if !r.AsOfTime.Equal(test.asOf.Issued) {
				t.Errorf("the result is as of %s, want %s", r.AsOfTime, test.asOf.Issued)
			}
		})
	}
}

func TestAnAlertThatWasCancelledDuringTheDayIsOver(t *testing.T) {
	cancelled := found(fact.Supports, "2025-03-10", func(f *Finding) { f.Evidence.Expires, f.Ended = hour(15), true })
	if r := decide(t, Rules{}, part("A flood warning is in effect", cancelled)); r.Verdict != fact.NotEnoughInfo {
		t.Errorf("got %s (%s)", r.Verdict, r.Reason)
	}
}
