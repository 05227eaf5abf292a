package watch_test

import (
	"encoding/json"
	"strings"
	"testing"

	"factflow/internal/check/repeat"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
)

func (f *fixture) rulings(sources ...string) []repeat.Ruled {
	f.t.Helper()
	all, unreadable, err := watch.Rulings(f.t.Context(), f.store, sources, "")
	if err != nil || len(unreadable) > 0 {
		f.t.Fatal(err, unreadable)
	}
	return all
}

func TestARulingHasThePublicAnswerAndNeitherTheNoteNorTheAccount(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	equal(t, "before any review", len(f.rulings()), 0)
	r := must(watch.AddReview(t.Context(), f.store, f.watch, watch.Review{
		ClaimID: claim, Verdict: fact.Refuted, By: "Bob", Actor: "bob@field", Note: "I called them.",
		Answer: "It is closed.", AnswerES: "Está cerrado.", RumorES: "El refugio está abierto.",
	}))

	all := f.rulings(f.file)
	equal(t, "rulings", all, []repeat.Ruled{{
		Ruling: fact.Ruling{
			Verdict: fact.Refuted, Answer: "It is closed.", By: "Bob", At: r.At, Watch: "helene", Claim: claim, ClaimKey: keyOf(claim),
		},
		AnswerES: "Está cerrado.", Rumors: []string{"El refugio está abierto."}, SharesSources: true,
	}})
	stored := string(must(json.Marshal(all)))
	equal(t, "leaks", strings.Contains(stored, "called") || strings.Contains(stored, "@field"), false)
	equal(t, "shares other sources", f.rulings("fema:4827")[0].SharesSources, false)
}

func TestARulingKnowsWhenItWasReopenedAndReplaced(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.review(fact.Supported)
	f.write(opened, closed)
	f.tick(says(fact.Refuted, closed))
	second := f.review(fact.Refuted)

	all := f.rulings()
	equal(t, "the latest first", all[0].Verdict, fact.Refuted)
	equal(t, "the latest stands", all[0].ReopenedAt.IsZero() && all[0].ReplacedAt.IsZero(), true)
	equal(t, "reopened", all[1].ReopenedAt, f.view().Claims[0].Standing().At)
	equal(t, "replaced", all[1].ReplacedAt, second.At)
}

func TestARulingEndsWithItsClaimOrItsWatch(t *testing.T) {
	for name, end := range map[string]func(*fixture){
		"the claim is removed": func(f *fixture) {
			f.setClaims("The road is closed.")
			f.tick(says(fact.NotEnoughInfo))
		},
		"the watch is deleted": func(f *fixture) {
			f.watch.Deleted = true
			f.setClaims(claim)
		},
	} {
		f := newFixture(t)
		f.tick(says(fact.Supported, opened))
		f.review(fact.Refuted)
		end(f)
		equal(t, name, len(f.rulings()), 0)
	}
}

func TestATickIsGivenTheRulingsOfOtherWatchesOnly(t *testing.T) {
	f := newFixture(t)
	f.tick(says(fact.Supported, opened))
	f.review(fact.Refuted)
	equal(t, "its own watch's tick matches", f.begin().Matching.IsWanted(), false)

	f.watch.Name, f.watch.ID, f.watch.Revision = "milton", "W2", 0
	f.setClaims("The shelter has opened.")
	pinned := f.begin().Matching.Rulings
	equal(t, "the ruling's watch", must(run.RulingsFormat.Get(t.Context(), f.store, pinned))[0].Watch, "helene")
	equal(t, "the next tick's rulings", f.begin().Matching.Rulings, pinned)
}
