package watch

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/tabular/export"
	"factflow/internal/text/statement"
	"factflow/storage"
)

// maxReviewBytes bounds a review's name and note together.
const maxReviewBytes = 10_000

// Review is a person's word on a verdict. It holds until the claim's timeline moves on.
type Review struct {
	ClaimID string `json:"claim_id"`
	Claim   string `json:"claim"`
	// Tick, Run and ModelVerdict are those of the moment that was reviewed.
	Tick         int          `json:"tick"`
	Run          string       `json:"run"`
	ModelVerdict fact.Verdict `json:"model_verdict"`
	Verdict      fact.Verdict `json:"verdict"`
	// By is the name that the person gave, and Actor the account that they used.
	By    string    `json:"by"`
	Actor string    `json:"actor"`
	Note  string    `json:"note"`
	At    time.Time `json:"at"`
}

const reviewLog store.Log[Review] = "reviews/1"

// Reviews returns a watch's reviews, oldest first.
func Reviews(ctx context.Context, s storage.Store, watchID string) ([]Review, error) {
	return reviewLog.All(ctx, s, watchID)
}

// ReviewVerdicts are those that a person can give.
func ReviewVerdicts() []fact.Verdict {
	return slices.DeleteFunc(fact.Verdicts(), func(v fact.Verdict) bool { return v == fact.Unchecked })
}

// ReviewVerdicts are those that a person can give on this claim. Only an open question can be answered.
func (t Timeline) ReviewVerdicts() []fact.Verdict {
	isQuestion := t.Standing().Verdict == fact.Answered || statement.IsOpenQuestion(statement.Plain(t.Claim))
	return slices.DeleteFunc(ReviewVerdicts(), func(v fact.Verdict) bool { return v == fact.Answered && !isQuestion })
}

// AddReview records r for the claim with the id or text r.ClaimID. Without a Verdict it confirms the model's.
// With a Tick, that must be the moment that still stands.
func AddReview(ctx context.Context, s storage.Store, w Watch, r Review) (Review, error) {
	r.By, r.Note = strings.TrimSpace(r.By), strings.TrimSpace(r.Note)
	if r.By == "" || r.Note == "" || len(r.By)+len(r.Note) > maxReviewBytes {
		return r, fact.BadInput("a review needs your name (--by) and your reason (--note), of at most %d bytes", maxReviewBytes)
	}
	_, state, err := loadLatest(ctx, s, w.ID)
	if err != nil {
		return r, err
	}
	i := slices.IndexFunc(state.Claims, func(t Timeline) bool {
		return !t.Removed && (t.ID == r.ClaimID || strings.EqualFold(t.Claim, r.ClaimID))
	})
	if i < 0 {
		return r, fact.NotFound("the watch %s has no verdict on a claim %.80q; `factflow watch show %[1]s` gives the ids",
			w.Name, r.ClaimID)
	}
	line, standing := state.Claims[i], state.Claims[i].Standing()
	if r.Tick != 0 && r.Tick != standing.Tick {
		return r, fact.Conflict("the verdict or its evidence has changed since tick %d; read the new one before you review it", r.Tick)
	}
	if r.Verdict == fact.Answered && !slices.Contains(line.ReviewVerdicts(), r.Verdict) {
		return r, fact.BadInput("the verdict answered is for an open question, and %.80q is not one", line.Claim)
	}
	r.ClaimID, r.Claim = line.ID, line.Claim
	r.Tick, r.Run, r.ModelVerdict = standing.Tick, standing.Run, standing.Verdict
	r.Verdict = cmp.Or(r.Verdict, standing.Verdict)
	r.At = time.Now().UTC()
	return r, reviewLog.Append(ctx, s, w.ID, r)
}

// ReviewColumns returns the columns that a table of a tick's results has for the reviews, which are keyed by claim.
func ReviewColumns(reviews map[string]*Review) export.Columns {
	cells := func(result fact.Result) []string {
		r := reviews[result.Claim]
		if r == nil {
			return make([]string, 4)
		}
		return []string{string(r.Verdict), r.By, r.Note, r.At.Format(time.RFC3339)}
	}
	return export.Columns{Header: []string{"review_verdict", "review_by", "review_note", "review_at"}, Cells: cells}
}
