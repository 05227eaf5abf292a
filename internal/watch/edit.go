package watch

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Edit is what has been saved of a watch, and bears on its verdicts, since the last tick that completed.
type Edit struct {
	// Checked is the revision that the verdicts are of. It is 0 until a tick has completed.
	Checked int `json:"checked_revision"`
	// NewClaims have no verdict yet. Restored counts the claims that are back in the watch, and Removed those that have left it.
	NewClaims      []fact.Claim `json:"new_claims,omitempty"`
	Restored       int          `json:"restored_claims,omitempty"`
	Removed        int          `json:"removed_claims,omitempty"`
	NewSources     []string     `json:"new_sources,omitempty"`
	RemovedSources []string     `json:"removed_sources,omitempty"`
	// Settings says that the options of the crawl, the models or the decision differ.
	Settings bool `json:"settings,omitempty"`
}

// String words the edit, as in "2 claims added, 1 source removed". It is empty if nothing differs.
func (e Edit) String() string {
	var parts []string
	add := func(n int, thing, done string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%s %s", english.Plural(n, thing, ""), done))
		}
	}
	add(len(e.NewClaims)+e.Restored, "claim", "added")
	add(e.Removed, "claim", "removed")
	add(len(e.NewSources), "source", "added")
	add(len(e.RemovedSources), "source", "removed")
	if e.Settings {
		parts = append(parts, "settings changed")
	}
	return strings.Join(parts, ", ")
}

// addEdit sets the watch as it is saved against its revision checked, so that an edit shows before the next tick.
func (v *View) addEdit(ctx context.Context, s storage.Store, checked int) error {
	if checked == v.Revision {
		return nil
	}
	e := Edit{Checked: checked}
	var before Watch
	if checked > 0 {
		var err error
		before, err = Revision(ctx, s, v.Name, checked)
		if IsUnreadable(err) { // which costs only the word on what was edited
			return nil
		}
		if err != nil {
			return err
		}
		settings := func(w Watch) []any { return []any{w.Crawl, w.Models, w.Decision, w.Verifier, w.Head} }
		e.Settings = !reflect.DeepEqual(settings(before), settings(v.Watch))
	}
	if !slices.Equal(before.ClaimShards, v.ClaimShards) {
		claims, err := store.All(ctx, s, run.ClaimsFormat, v.ClaimShards)
		if err != nil {
			return err
		}
		e.compareClaims(v.Claims, claims)
	}
	e.NewSources = slices.DeleteFunc(slices.Clone(v.Sources), func(name string) bool { return slices.Contains(before.Sources, name) })
	e.RemovedSources = slices.DeleteFunc(before.Sources, func(name string) bool { return slices.Contains(v.Sources, name) })
	v.Failing = slices.DeleteFunc(v.Failing, func(t Trouble) bool { return slices.Contains(e.RemovedSources, t.Source) })
	if e.String() != "" {
		v.Edit = &e
	}
	return nil
}

// compareClaims marks the standings that leave the watch or come back to it, and notes those of claims that have none.
func (e *Edit) compareClaims(standings []Standing, claims []fact.Claim) {
	watched, known := map[string]bool{}, map[string]bool{}
	for _, c := range standings {
		known[c.Key()] = true
	}
	for _, claim := range claims {
		key := keyOf(claim)
		if !known[key] && !watched[key] {
			e.NewClaims = append(e.NewClaims, claim)
		}
		watched[key] = true
	}
	for i, c := range standings {
		switch isWatched := watched[c.Key()]; {
		case c.Removed && isWatched:
			standings[i].Pending = true
			e.Restored++
		case !c.Removed && !isWatched:
			standings[i].Removed = true
			e.Removed++
		}
	}
}
