package watch

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/storage"
)

// FindClaim returns the timeline of the watched claim that a person names by its key, its id or its text.
func FindClaim(ctx context.Context, s storage.Store, w Watch, name string) (Timeline, error) {
	_, state, err := loadLatest(ctx, s, w.ID)
	if err != nil {
		return Timeline{}, err
	}
	return findClaim(ctx, s, w, state, name)
}

// findClaim returns the watched claim that a person names by its key, its id or its text. A name that could mean
// two claims is refused.
func findClaim(ctx context.Context, s storage.Store, w Watch, state State, name string) (Timeline, error) {
	name = strings.TrimSpace(name)
	for _, isNamed := range []func(Timeline) bool{
		func(t Timeline) bool { return t.Key() == name },
		func(t Timeline) bool { return t.ID == name },
		func(t Timeline) bool { return t.Claim == name },
		func(t Timeline) bool { return strings.EqualFold(t.Claim, name) },
	} {
		found := slices.DeleteFunc(slices.Clone(state.Claims), func(t Timeline) bool { return t.Removed || !isNamed(t) })
		switch {
		case len(found) == 0:
			continue
		case len(found) > 1:
			return Timeline{}, fact.Conflict("%.80q names several claims; give the key of one: %s", name, listKeys(found))
		case found[0].ID == name && isNumber(name):
			return found[0], refuseMovedNumber(ctx, s, w, state, found[0])
		}
		return found[0], nil
	}
	return Timeline{}, fact.NotFound("the watch %s has no verdict on a claim %.80q; `factflow watch show %[1]s` gives the keys", w.Name, name)
}

// isNumber reports whether an id may be a claim's position, and not a name that its user gave it.
func isNumber(id string) bool { return strings.Trim(id, "0123456789") == "" }

// refuseMovedNumber refuses the id of line if another claim once had it, or gets it at the next tick. Whoever gives
// that number may have read it before or after the change.
func refuseMovedNumber(ctx context.Context, s storage.Store, w Watch, state State, line Timeline) error {
	saved, err := store.All(ctx, s, run.ClaimsFormat, w.ClaimShards)
	if err != nil {
		return err
	}
	holders := []Timeline{line}
	add := func(other Timeline) {
		if !slices.ContainsFunc(holders, func(have Timeline) bool { return have.Key() == other.Key() }) {
			holders = append(holders, other)
		}
	}
	for _, other := range state.Claims {
		if other.ID == line.ID || slices.Contains(other.FormerIDs, line.ID) {
			add(other)
		}
	}
	for _, c := range saved {
		if c.ID == line.ID {
			add(Timeline{Claim: c.Text, AsOf: c.AsOf, AsOfTime: c.AsOfTime})
		}
	}
	if len(holders) == 1 {
		return nil
	}
	return fact.Conflict("the number %s has stood for several claims of this watch; give the claim's text or its key: %s",
		line.ID, listKeys(holders))
}

func listKeys(lines []Timeline) string {
	names := make([]string, len(lines))
	for i, line := range lines {
		names[i] = fmt.Sprintf("%s for %.80q", line.Key(), line.Claim)
		if line.AsOf != "" {
			names[i] += " as of " + fact.When{Date: line.AsOf, Issued: line.AsOfTime}.String()
		}
	}
	return source.Few(names)
}

// keyOfOld returns the key of the claim of a review that version 0.1.0 stored, which has only its text and an id. Of claims
// with that text it takes one that had the reviewed verdict, by preference the one with that id.
func (s State) keyOfOld(r Review) string {
	key := claimKey(r.Claim, r.AsOf, r.AsOfTime)
	isReviewed := func(m Moment) bool { return m.Tick == r.Tick && m.Verdict == r.ModelVerdict }
	for _, line := range slices.Backward(s.Claims) {
		if line.Claim != r.Claim || !slices.ContainsFunc(line.Moments, isReviewed) {
			continue
		}
		key = line.Key()
		firstID := line.ID
		if len(line.FormerIDs) > 0 {
			firstID = line.FormerIDs[0]
		}
		if firstID == r.ClaimID {
			break
		}
	}
	return key
}

// Keys tells which timeline each result of a tick belongs to. It holds the id and key of each claim with a date of its own,
// since in a result every claim has a date.
type Keys map[[2]string]bool

// LoadKeys returns the Keys of a tick's run.
func LoadKeys(ctx context.Context, s storage.Store, m run.Manifest) (Keys, error) {
	keys := Keys{}
	err := store.Each(ctx, s, run.ClaimsFormat, m.Claims, func(c fact.Claim) error {
		if c.AsOf != "" {
			keys[[2]string{c.ID, claimKey(c.Text, c.AsOf, c.AsOfTime)}] = true
		}
		return nil
	})
	return keys, err
}

// Of returns the key of a result's claim.
func (k Keys) Of(r fact.Result) string {
	dated := claimKey(r.Claim, r.AsOf, r.AsOfTime)
	if k[[2]string{r.ID, dated}] {
		return dated
	}
	return Timeline{Claim: r.Claim}.Key()
}
