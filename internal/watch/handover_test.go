package watch_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

// rule records Bob's review of the claim with that text.
func (f *fixture) rule(text string, verdict fact.Verdict) {
	must(watch.AddReview(f.t.Context(), f.store, f.watch, watch.Review{ClaimID: text, Verdict: verdict, By: "Bob", Note: "I called."}))
}

func claimsOf(changes []watch.Change) (texts []string) {
	for _, c := range changes {
		texts = append(texts, c.Claim)
	}
	return texts
}

func TestEveryChangeNeedsAPersonUntilOneRulesOnIt(t *testing.T) {
	var claims []string
	for i := range 7 {
		claims = append(claims, fmt.Sprintf("Shelter %d is open.", i))
	}
	f := newFixture(t)
	f.setClaims(claims...)
	f.tick(slices.Repeat([]answer{says(fact.Supported, opened)}, 7)...)
	f.write(closed)
	f.tick(slices.Repeat([]answer{says(fact.Refuted, closed)}, 7)...)
	equal(t, "open changes", claimsOf(f.view().OpenChanges()), claims)

	f.rule(claims[0], fact.Refuted)
	f.rule(claims[6], fact.Supported)
	v := f.view()
	equal(t, "changes", claimsOf(v.Changes), claims)
	equal(t, "open changes after two rulings", claimsOf(v.OpenChanges()), claims[1:6])
	equal(t, "overruled", claimsOf(v.Overruled), claims[6:])
	equal(t, "the ruling", v.Overruled[0].LastReview.Verdict, fact.Supported)

	f.write(staysOpen)
	f.tick(slices.Repeat([]answer{says(fact.Supported, staysOpen)}, 7)...)
	equal(t, "with the reopened first", claimsOf(f.view().OpenChanges()), slices.Concat(claims[:1], claims[6:], claims[1:6]))
}

func TestARewordingDoesNotHideAnEarlierFlip(t *testing.T) {
	const reworded = "Nobody can stay at the shelter any longer."
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.write(closed)
	flip := f.tick(says(fact.Refuted, closed))
	f.write(reworded)
	f.tick(says(fact.Refuted, reworded))

	v := f.view()
	equal(t, "earlier steps", v.Changes[0].Earlier, []watch.Step{
		{Kind: watch.VerdictChanged, At: flip.FinishedAt, From: fact.Supported, To: fact.Refuted, Evidence: flip.Events[0].New.Evidence},
	})
	needs, _, _ := strings.Cut(printed(watch.Print, v), "\nWatch ")
	testenv.Holds(t, needs, "1 change", "still refuted", reworded, "supported became refuted")
}

func TestASavedEditShowsBeforeTheNextTick(t *testing.T) {
	const added = "The bridge is out."
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	must(0, os.Remove(f.file))
	f.tick(says(fact.Supported, opened))
	f.watch.Paused = true
	f.setClaims(claim)
	equal(t, "the edit after a pause", f.view().Edit, nil)

	folder := testenv.Folder(t, map[string]string{"roads.txt": "Route 9 is closed."})
	f.watch.Sources, f.watch.Decision.MinConfidence = []string{folder}, 0.8
	f.setClaims(added)
	v := f.view()
	equal(t, "the edit", v.Edit, &watch.Edit{
		Checked: 1, NewClaims: []fact.Claim{{ID: "1", Text: added}}, Removed: 1,
		NewSources: []string{folder}, RemovedSources: []string{f.file}, Settings: true,
	})
	equal(t, "verdicts", v.Verdicts, map[fact.Verdict]int{})
	equal(t, "failing sources", len(v.Failing), 0)
	testenv.Holds(t, printed(watch.Print, v), "1 claim added, 1 claim removed", added, "no longer watched")

	f.tick(says(fact.NotEnoughInfo))
	equal(t, "the edit after a tick", f.view().Edit, nil)

	f.setClaims(added, claim)
	v = f.view()
	equal(t, "the edit that puts a claim back", v.Edit.String(), "1 claim added")
	equal(t, "that claim is pending", v.Claims[1].Pending, true)
}

func TestTheAlertsThatWaitForOneRecipientAreOneFault(t *testing.T) {
	v := watch.View{
		Timing: watch.Timing{Serving: true},
		Pending: []watch.Delivery{
			{Receiver: "hook", Attempts: 1, Error: "hook: it answered 500"}, {Receiver: "chat"},
			{Receiver: "hook", Attempts: 9, Error: "hook: it answered 503"},
		},
		Refused: []watch.Delivery{{Receiver: "mail", Recipient: "desk@example.org", Error: "550 no such user"}},
	}
	equal(t, "faults", v.Faults(), []watch.Fault{
		{Label: "Refused", Text: "1 alert to desk@example.org at mail, which is not tried again: 550 no such user"},
		{Label: "Not delivered", Text: "2 alerts to hook, after 9 attempts: it answered 503"},
		{Label: "Not delivered", Text: "1 alert to chat, after 0 attempts: no answer yet"},
	})
}
