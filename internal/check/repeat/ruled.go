package repeat

import (
	"cmp"
	"context"
	"time"

	"factflow/internal/fact"
	"factflow/internal/text/language"
)

// Ruled is a ruling with the time in which it stood. A run keeps a list of them, so that it can be reproduced.
type Ruled struct {
	// Ruling is as it was made, so not in doubt, and has the English answer.
	fact.Ruling
	AnswerES string `json:"answer_es,omitempty"`
	// Rumors has the claim's public wordings, if it has any.
	Rumors []string `json:"rumors,omitempty"`
	// ReopenedAt is when new evidence put it in doubt, and ReplacedAt when the next ruling was made.
	ReopenedAt time.Time `json:"reopened_at,omitzero"`
	ReplacedAt time.Time `json:"replaced_at,omitzero"`
	// SharesSources says that its watch reads a source that the run reads too.
	SharesSources bool `json:"shares_sources,omitempty"`
}

// Rulings returns for each claim the ruling on it, or nil. A claim has the day or moment as of which it is judged, and its day
// ends in zone. Of several rulings, one that shares the run's sources wins, then that on the closest wording, then the first listed.
func (m Matcher) Rulings(ctx context.Context, claims []fact.Claim, all []Ruled, zone *time.Location) ([]*fact.Ruling, error) {
	var known []string
	var owners []Ruled
	for _, ruled := range all {
		for _, wording := range append([]string{ruled.Claim}, ruled.Rumors...) {
			known, owners = append(known, wording), append(owners, ruled)
		}
	}
	found, err := m.Find(ctx, Texts(claims), known)
	if err != nil {
		return nil, err
	}
	rulings := make([]*fact.Ruling, len(claims))
	for i, claim := range claims {
		for _, place := range found[i] {
			ruling := owners[place].seenBy(claim, zone)
			if ruling != nil && owners[place].SharesSources {
				rulings[i] = ruling
				break
			}
			rulings[i] = cmp.Or(rulings[i], ruling)
		}
	}
	return rulings, nil
}

// Texts returns those of the claims.
func Texts(claims []fact.Claim) []string {
	texts := make([]string, len(claims))
	for i, claim := range claims {
		texts[i] = claim.Text
	}
	return texts
}

// seenBy returns the ruling as it stood at the claim's time, or nil if it did not stand then.
func (r Ruled) seenBy(claim fact.Claim, zone *time.Location) *fact.Ruling {
	hasHappened := func(t time.Time) bool {
		if !claim.AsOfTime.IsZero() {
			return !t.IsZero() && !t.After(claim.AsOfTime)
		}
		return !t.IsZero() && fact.DateOf(t.In(zone)) <= claim.AsOf
	}
	if !hasHappened(r.At) || hasHappened(r.ReplacedAt) {
		return nil
	}
	ruling := r.Ruling
	ruling.InDoubt = hasHappened(r.ReopenedAt)
	if r.AnswerES != "" && (r.Answer == "" || language.OfClaim(claim.Text) == "es") {
		ruling.Answer = r.AnswerES
	}
	return &ruling
}
