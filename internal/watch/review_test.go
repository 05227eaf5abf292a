package watch_test

import (
	"errors"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/watch"
)

func (f *fixture) review(verdict fact.Verdict) watch.Review {
	r := watch.Review{ClaimID: claim, Verdict: verdict, By: " Bob ", Actor: "bob@field", Note: "I called them.\n"}
	return must(watch.AddReview(f.t.Context(), f.store, f.watch, r))
}

func TestAReviewRecordsTheMomentThatItIsAbout(t *testing.T) {
	f := newFixture(t)
	first := f.tick(says(fact.Supported, opened))
	f.tick(says(fact.Supported, opened))

	r := f.review(fact.Refuted)
	equal(t, "has a time", r.At.IsZero(), false)
	equal(t, "the stored reviews", must(watch.Reviews(t.Context(), f.store, f.watch.ID)), []watch.Review{{
		ClaimKey: keyOf(claim), ClaimID: "1", Claim: claim, Tick: 1, Run: first.Run, ModelVerdict: fact.Supported, Verdict: fact.Refuted,
		By: "Bob", Actor: "bob@field", Note: "I called them.", At: r.At,
	}})
}

func TestTheLastReviewHoldsAndTheModelsVerdictStaysOnRecord(t *testing.T) {
	for name, c := range map[string]struct {
		reviews []fact.Verdict
		status  string
		verdict fact.Verdict
	}{
		"no review":                  {nil, "", fact.Supported},
		"a review without a verdict": {[]fact.Verdict{""}, "confirmed", fact.Supported},
		"another verdict":            {[]fact.Verdict{fact.Refuted}, "overruled", fact.Refuted},
		"a ruling taken back":        {[]fact.Verdict{fact.Refuted, fact.Supported}, "confirmed", fact.Supported},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.tick(says(fact.Supported, opened))
			for _, verdict := range c.reviews {
				f.review(verdict)
			}
			f.tick(says(fact.Supported, opened))

			v := f.view()
			equal(t, "review", v.Claims[0].Review, c.status)
			equal(t, "verdict", v.Claims[0].Verdict, c.verdict)
			equal(t, "the model's verdict", v.Claims[0].ModelVerdict, fact.Supported)
			equal(t, "counts", v.Verdicts, map[fact.Verdict]int{c.verdict: 1})
		})
	}
}

func TestTheClaimsNextAlertReopensItsReviewOnce(t *testing.T) {
	f := newFixture(t)
	f.setClaims(claim, "The shelter takes people in.")
	f.tick(says(fact.Supported, opened), says(fact.Supported, opened))
	review := f.review(fact.Refuted)

	f.write(staysOpen)
	events := f.tick(says(fact.Supported, staysOpen), says(fact.Supported, staysOpen)).Events
	equal(t, "the review that is reopened", events[0].Reopens, &review)
	equal(t, "that of the other claim", events[1].Reopens, nil)
	standing := f.view().Claims[0]
	equal(t, "review", standing.Review, "reopened")
	equal(t, "verdict", standing.Verdict, fact.Supported)

	f.write(closed)
	events = f.tick(says(fact.Refuted, closed), says(fact.Refuted, closed)).Events
	equal(t, "the review that the alert after it reopens", events[0].Reopens, nil)
}

func TestABadReviewIsNotRecorded(t *testing.T) {
	const removed = "The bridge is out."
	f := newFixture(t)
	f.setClaims(claim, removed)
	f.tick(says(fact.Supported, opened), says(fact.NotEnoughInfo))
	f.setClaims(claim)
	f.write(closed)
	f.tick(says(fact.Refuted, closed))

	for name, c := range map[string]struct {
		review watch.Review
		want   string
		kind   error
	}{
		"no name":          {watch.Review{ClaimID: claim, By: " ", Note: "why"}, "needs your name", nil},
		"no note":          {watch.Review{ClaimID: claim, By: "Bob"}, "needs your name", nil},
		"too long a note":  {watch.Review{ClaimID: claim, By: "Bob", Note: strings.Repeat("a", 10_000)}, "at most 10000 bytes", nil},
		"an unknown claim": {watch.Review{ClaimID: "9", By: "Bob", Note: "why"}, "no verdict", fact.ErrNotFound},
		"a removed claim":  {watch.Review{ClaimID: removed, By: "Bob", Note: "why"}, "no verdict", fact.ErrNotFound},
		"an old moment":    {watch.Review{ClaimID: claim, By: "Bob", Note: "why", Tick: 1}, "changed since tick 1", fact.ErrConflict},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := watch.AddReview(t.Context(), f.store, f.watch, c.review)
			refused(t, err, c.want)
			if c.kind != nil && !errors.Is(err, c.kind) {
				t.Errorf("got %v, want %v", err, c.kind)
			}
			equal(t, "reviews", len(must(watch.Reviews(t.Context(), f.store, f.watch.ID))), 0)
		})
	}
}

func TestOnlyAQuestionCanBeJudgedAnswered(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	r := watch.Review{ClaimID: claim, Verdict: fact.Answered, By: "Desk", Note: "Read it."}
	_, err := watch.AddReview(t.Context(), f.store, f.watch, r)
	equal(t, "a claim is refused", err != nil && strings.Contains(err.Error(), "open question"), true)

	question := watch.Timeline{Claim: "when does curfew start", Moments: []watch.Moment{{Verdict: fact.NotEnoughInfo}}}
	equal(t, "the verdicts for a question", question.ReviewVerdicts(), watch.ReviewVerdicts())
}
