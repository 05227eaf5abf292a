package compare

import (
	"cmp"
	"fmt"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// Claim is one that only one run has, or that the two label differently.
type Claim struct {
	ID    string `json:"id"`
	Claim string `json:"claim"`
	// AsOf is the claim's own day or moment, if it has one.
	AsOf string `json:"as_of,omitempty"`
}

// Relabelled is a claim whose label in B is not that in A.
type Relabelled struct {
	Claim
	A fact.Verdict `json:"a"`
	B fact.Verdict `json:"b"`
}

func claimOf(e dataset.Example) Claim { return Claim{e.ID, e.Text, ownDate(e)} }

func ownDate(e dataset.Example) string {
	if e.AsOf == "" {
		return ""
	}
	return e.When().String()
}

// identity is what a claim is known by. A way of pairing leaves empty the fields that it ignores.
type identity struct{ id, text, date, evidence string }

// identityOf writes a moment in UTC, since one moment has many spellings.
func identityOf(e dataset.Example, runDate fact.When) identity {
	when := e.When()
	if e.AsOf == "" {
		when = runDate
	}
	date := string(when.Date)
	if !when.Issued.IsZero() {
		date = when.Issued.UTC().String()
	}
	return identity{e.ID, e.Text, date, fmt.Sprintf("%q %q", e.Own, dataset.Premise(e.Given))}
}

// pairing is one way to find a claim in the other run.
type pairing struct {
	byID, byEvidence bool
	// byRunDate gives its run's date to a claim that has none. Without it, such claims match whatever their runs' dates are.
	byRunDate bool
}

// pairings are tried in this order. The words always have to agree: an id is often no more than a line's number.
var pairings = []pairing{
	{byID: true, byEvidence: true}, {byEvidence: true}, {byID: true}, {}, {byID: true, byRunDate: true}, {byRunDate: true},
}

// group returns the places of a run's claims that are not taken, by their identity.
func (p pairing) group(a answers, taken map[int]bool) map[identity][]int {
	var runDate fact.When
	if p.byRunDate {
		runDate = a.asOf
	}
	places := map[identity][]int{}
	for i, e := range a.examples {
		if taken[i] {
			continue
		}
		key := identityOf(e, runDate)
		if !p.byID {
			key.id = ""
		}
		if !p.byEvidence {
			key.evidence = ""
		}
		places[key] = append(places[key], i)
	}
	return places
}

// pairClaims returns the places in x and in y of the claims that both have, in x's order, and the claims that only one has.
// Repeats that share their date and their evidence are the same question, so any of them will do. Others are never guessed at.
func pairClaims(x, y answers) (pairs [][2]int, onlyX, onlyY []Claim) {
	takenX, takenY := map[int]bool{}, map[int]bool{}
	for _, p := range pairings {
		others := p.group(y, takenY)
		for key, own := range p.group(x, takenX) {
			if !p.byEvidence && (len(own) > 1 || len(others[key]) > 1) {
				continue
			}
			for n := range min(len(own), len(others[key])) {
				i, j := own[n], others[key][n]
				pairs = append(pairs, [2]int{i, j})
				takenX[i], takenY[j] = true, true
			}
		}
	}
	slices.SortFunc(pairs, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	return pairs, claimsLeft(x, takenX), claimsLeft(y, takenY)
}

func claimsLeft(a answers, taken map[int]bool) (left []Claim) {
	for i, e := range a.examples {
		if !taken[i] {
			left = append(left, claimOf(e))
		}
	}
	return left
}

// relabelled returns the paired claims that both runs label, but differently.
func relabelled(x, y answers, claims [][2]int) (changed []Relabelled) {
	for _, at := range claims {
		a, b := x.examples[at[0]], y.examples[at[1]]
		if a.Label != b.Label && a.Label != "" && b.Label != "" {
			changed = append(changed, Relabelled{claimOf(a), a.Label, b.Label})
		}
	}
	return changed
}
