package repeat

import (
	"context"
	"slices"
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
	// SharesSources says that its watch reads a source that the run reads too, and IsAsked that the run is a check against that watch.
	SharesSources bool `json:"shares_sources,omitempty"`
	IsAsked       bool `json:"is_asked,omitempty"`
}

// Rulings returns for each claim the ruling on it, or nil. A claim has the day or moment as of which it is judged, and its day
// ends in zone. Of several rulings, that of the watch which is asked wins, then one that shares the run's sources, then that on the
// closest wording, then the first listed.
func (m Matcher) Rulings(ctx context.Context, claims []fact.Claim, all []Ruled, zone *time.Location) ([]*fact.Ruling, error) {
	var asked, sharing, others []Ruled
	for _, ruled := range all {
		switch {
		case ruled.IsAsked:
			asked = append(asked, ruled)
		case ruled.SharesSources:
			sharing = append(sharing, ruled)
		default:
			others = append(others, ruled)
		}
	}
	rulings := make([]*fact.Ruling, len(claims))
	for _, some := range [][]Ruled{asked, sharing, others} {
		for _, inEnglish := range []bool{true, false} {
			if err := m.fillIn(ctx, rulings, claims, inEnglish, some, zone); err != nil {
				return nil, err
			}
		}
	}
	return rulings, nil
}

// fillIn looks for the rulings that are still missing, for either the English claims or the others. Those in among are all equally
// close to the run.
func (m Matcher) fillIn(
	ctx context.Context, rulings []*fact.Ruling, claims []fact.Claim, inEnglish bool, among []Ruled, zone *time.Location,
) error {
	if len(among) == 0 {
		return nil
	}
	var open []int
	var texts, known []string
	for i, claim := range claims {
		if rulings[i] == nil && isEnglish(claim.Text) == inEnglish {
			open, texts = append(open, i), append(texts, claim.Text)
		}
	}
	if len(open) == 0 {
		return nil
	}
	var owners []Ruled
	for _, ruled := range among {
		for _, wording := range ruled.wordings(inEnglish) {
			known, owners = append(known, wording), append(owners, ruled)
		}
	}
	m.needsWholeNames = !among[0].IsAsked && !among[0].SharesSources
	found, err := m.Find(ctx, texts, known)
	if err != nil {
		return err
	}
	for n, i := range open {
		for _, place := range found[n] {
			if rulings[i] == nil {
				rulings[i] = owners[place].seenBy(claims[i], zone)
			}
		}
	}
	return nil
}

// wordings returns those that a claim is set against. An English claim needs only the English ones, if there are any, which spares
// an English check the multilingual verifier.
func (r Ruled) wordings(forEnglish bool) []string {
	all := append([]string{r.Claim}, r.Rumors...)
	if forEnglish && slices.ContainsFunc(all, isEnglish) {
		return slices.DeleteFunc(all, func(wording string) bool { return !isEnglish(wording) })
	}
	return all
}

func isEnglish(claim string) bool { return language.OfClaim(claim) == language.English }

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
