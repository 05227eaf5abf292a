package watch

import (
	"cmp"
	"context"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Selection chooses among a check's claims: by their ids, their groups' numbers, or their places counted from 1.
// The zero Selection chooses all.
type Selection struct {
	IDs            []string
	Groups, Places []int
}

// Rumor is the chosen claims of a check that say the same.
type Rumor struct {
	// Reports have no ClaimKey yet.
	Reports []Report
	// Rulings are those that the check found for them.
	Rulings []fact.Ruling
	// Fault says why the rumor cannot be checked, if it cannot.
	Fault string
}

// Text is the rumor in the words of its first report.
func (r Rumor) Text() string { return r.Reports[0].Text }

// Rumors returns the chosen claims of a completed check by their groups, the most reported first.
func Rumors(ctx context.Context, s storage.Store, m run.Manifest, chosen Selection) (rumors []Rumor, err error) {
	if m.Tick.Number > 0 {
		return nil, fact.BadInput("the run %s is a watch's tick, and its claims are no reports; add those of a check", m.ID)
	}
	var claims []fact.Claim
	var groups []int
	rulings := map[int]fact.Ruling{}
	err = store.Each(ctx, s, run.ResultsFormat, m.Results, func(r fact.Result) error {
		if r.Ruling != nil {
			rulings[len(claims)] = *r.Ruling
		}
		claims = append(claims, fact.Claim{ID: r.ID, Text: r.Claim, Columns: r.Columns})
		groups = append(groups, cmp.Or(r.Group.Number, len(claims)))
		return nil
	})
	if err != nil {
		return nil, err
	}
	places, err := chosen.among(claims, groups)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(places, func(a, b int) int { return groups[a] - groups[b] })
	ids := reportIDs(cmp.Or(m.Reproduces, m.ID), claims)
	for i, place := range places {
		if i == 0 || groups[place] != groups[places[i-1]] {
			rumors = append(rumors, Rumor{Fault: claims[place].Fault()})
		}
		rumor := &rumors[len(rumors)-1]
		rumor.Reports = append(rumor.Reports, Report{ID: ids[place], Text: claims[place].Text, Columns: claims[place].Columns, Run: m.ID})
		if ruling, found := rulings[place]; found {
			rumor.Rulings = append(rumor.Rulings, ruling)
		}
	}
	return rumors, nil
}

// among returns the places of the chosen claims, counted from 0. It refuses a choice of what is not there.
func (s Selection) among(claims []fact.Claim, groups []int) (places []int, err error) {
	for _, id := range s.IDs {
		if !slices.ContainsFunc(claims, func(c fact.Claim) bool { return c.ID == id }) {
			return nil, fact.NotFound("the run has no claim with the id %.80q", id)
		}
	}
	for _, group := range s.Groups {
		if !slices.Contains(groups, group) {
			return nil, fact.NotFound("the run has no group %d", group)
		}
	}
	if slices.ContainsFunc(s.Places, func(place int) bool { return place < 1 || place > len(claims) }) {
		return nil, fact.NotFound("the run has no claim with that number")
	}
	all := len(s.IDs)+len(s.Groups)+len(s.Places) == 0
	for i, c := range claims {
		if all || slices.Contains(s.IDs, c.ID) || slices.Contains(s.Groups, groups[i]) || slices.Contains(s.Places, i+1) {
			places = append(places, i)
		}
	}
	return places, nil
}

// FirstReports returns a check's claims without those that repeat an earlier one. A claim with a date of its own is always kept.
func FirstReports(ctx context.Context, s storage.Store, m run.Manifest) (first []fact.Claim, err error) {
	claims, err := store.All(ctx, s, run.ClaimsFormat, m.Claims)
	if err != nil {
		return nil, err
	}
	place, seen := 0, map[int]bool{}
	isRepeat := make([]bool, len(claims))
	err = store.Each(ctx, s, run.ResultsFormat, m.Results, func(r fact.Result) error {
		if r.Group.Count > 1 && claims[place].AsOf == "" {
			isRepeat[place] = seen[r.Group.Number]
			seen[r.Group.Number] = true
		}
		place++
		return nil
	})
	for i, c := range claims {
		if !isRepeat[i] {
			first = append(first, c)
		}
	}
	return first, err
}
