package watch_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

const bridge = "The bridge is out."

func keyOf(text string) string { return watch.Timeline{Claim: text}.Key() }

func (f *fixture) reviewNamed(name string) (watch.Review, error) {
	return watch.AddReview(f.t.Context(), f.store, f.watch, watch.Review{ClaimID: name, Verdict: fact.Refuted, By: "Bob", Note: "why"})
}

// setFullClaims is setClaims for claims with ids and dates of their own.
func (f *fixture) setFullClaims(claims ...fact.Claim) {
	f.watch.ClaimShards = []storage.Ref{must(run.ClaimsFormat.Put(f.t.Context(), f.store, claims))}
	f.watch = must(watch.Save(f.t.Context(), f.store, f.watch, "ann@hq"))
}

// tickAll is a tick that finds support for each of n claims.
func (f *fixture) tickAll(n int) watch.Head {
	return f.tick(slices.Repeat([]answer{says(fact.Supported, opened)}, n)...)
}

// reviewStates returns how each claim's review stands, in the order of the claims.
func (f *fixture) reviewStates() (states []string) {
	for _, c := range f.view().Claims {
		states = append(states, c.Review)
	}
	return states
}

func TestANumberThatHasStoodForSeveralClaimsIsRefused(t *testing.T) {
	const other = "The ferry runs."
	for name, c := range map[string]struct {
		edits   [][]string
		pending bool
		number  string
	}{
		"reordered":                   {[][]string{{bridge, claim}}, false, "1"},
		"reordered, before the tick":  {[][]string{{bridge, claim}}, true, "1"},
		"the claim above was removed": {[][]string{{bridge}}, false, "1"},
		"freed and given again":       {[][]string{{bridge}, {bridge, other}}, false, "2"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.setClaims(claim, bridge)
			f.tickAll(2)
			for _, texts := range c.edits {
				f.setClaims(texts...)
				if !c.pending {
					f.tickAll(len(texts))
				}
			}
			_, err := f.reviewNamed(c.number)
			refused(t, err, keyOf(bridge))
			equal(t, "is a conflict", errors.Is(err, fact.ErrConflict), true)
			equal(t, "the claim of a review by key", must(f.reviewNamed(keyOf(bridge))).Claim, bridge)
		})
	}
}

func TestAnIDThatNoReorderingHasMovedNamesItsClaim(t *testing.T) {
	f := newFixture(t)
	f.setFullClaims(fact.Claim{ID: "1", Text: claim}, fact.Claim{ID: "span", Text: "The bridge is down."})
	f.tickAll(2)
	f.setFullClaims(fact.Claim{ID: "span", Text: bridge}, fact.Claim{ID: "1", Text: claim})
	f.tickAll(2)
	equal(t, "by number", must(f.reviewNamed("1")).Claim, claim)
	equal(t, "by a name of the user's", must(f.reviewNamed("span")).Claim, bridge)
}

func TestClaimsThatDifferInCaseAreReviewedApart(t *testing.T) {
	const shouted = "THE SHELTER IS OPEN."
	f := newFixture(t)
	f.setClaims(claim, shouted)
	f.tickAll(2)
	must(f.reviewNamed(shouted))
	equal(t, "reviews", f.reviewStates(), []string{"", "overruled"})
	_, err := f.reviewNamed("the shelter is open.")
	refused(t, err, "names several claims")
}

func TestClaimsThatDifferInDateAreReviewedApart(t *testing.T) {
	f := newFixture(t)
	f.setFullClaims(fact.Claim{ID: "a", Text: claim}, fact.Claim{ID: "b", Text: claim, AsOf: "2024-10-01"})
	head := f.tickAll(2)
	_, err := f.reviewNamed(claim)
	refused(t, err, "as of 2024-10-01")
	review := must(f.reviewNamed(f.view().Claims[1].ClaimKey))
	equal(t, "reviews", f.reviewStates(), []string{"", "overruled"})

	// On that day the results of both have the same date.
	columns := must(watch.LoadReviewed(t.Context(), f.store, must(run.Load(t.Context(), f.store, head.Run)))).Columns()
	equal(t, "header", columns.Header, []string{"review_verdict", "review_by", "review_note", "review_at"})
	equal(t, "the undated claim", columns.Cells(fact.Result{ID: "a", Claim: claim, AsOf: "2024-10-01"}), []string{"", "", "", ""})
	equal(t, "the dated claim", columns.Cells(fact.Result{ID: "b", Claim: claim, AsOf: "2024-10-01"}),
		[]string{"refuted", "Bob", "why", review.At.Format(time.RFC3339)})

	f.write(closed)
	events := f.tick(says(fact.Refuted, closed), says(fact.Refuted, closed)).Events
	equal(t, "what the undated claim's event reopens", events[0].Reopens, nil)
	equal(t, "what the dated claim's event reopens", events[1].Reopens, &review)
}

func TestAReviewWithoutAKeyStaysWithItsClaim(t *testing.T) {
	f := newFixture(t)
	undated, dated := fact.Claim{ID: "1", Text: claim}, fact.Claim{ID: "2", Text: claim, AsOf: "2024-09-30"}
	f.setFullClaims(undated, dated)
	f.tickAll(2)
	old := map[string]any{"claim_id": "2", "claim": claim, "tick": 1, "model_verdict": "supported", "verdict": "refuted"}
	must(0, store.Log[map[string]any]("reviews/1").Append(t.Context(), f.store, f.watch.ID, old))
	equal(t, "reviews", f.reviewStates(), []string{"", "overruled"})

	undated.ID, dated.ID = "2", "1"
	f.setFullClaims(dated, undated)
	f.tickAll(2)
	equal(t, "reviews after a reordering", f.reviewStates(), []string{"overruled", ""})
}

func TestARepeatedReviewIsOneReviewWithOneAlert(t *testing.T) {
	f := newFixture(t)
	head := f.tickAll(1)
	alert := f.review(fact.Refuted).Alert(f.watch, head)
	equal(t, "the alert of a repeat", f.review(fact.Refuted).Alert(f.watch, head), alert)
	equal(t, "reviews", len(f.view().Claims[0].Reviews), 1)
	equal(t, "lines", alert.Events[0].Lines(), []string{
		"“The shelter is open.” is refuted, as Bob has ruled. The model says supported.",
	})
	equal(t, "a confirmation", f.review("").Alert(f.watch, head).Summary, "“The shelter is open.” is supported, as Bob has confirmed.")
}
