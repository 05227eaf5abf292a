package watch

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/text/statement"
	"factflow/storage"
)

// maxReviewBytes bounds a review's name and note together.
const maxReviewBytes = 10_000

// Review is a person's word on a verdict. It holds until the claim's timeline moves on.
type Review struct {
	// ClaimKey names the claim for good. ClaimID is the id that it had at the time, which may be its position.
	ClaimKey string    `json:"claim_key"`
	ClaimID  string    `json:"claim_id"`
	Claim    string    `json:"claim"`
	AsOf     fact.Date `json:"as_of,omitzero"`
	AsOfTime time.Time `json:"as_of_time,omitzero"`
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
	// Answer is what the public is told, and AnswerES is that in Spanish. A review with neither is never published.
	Answer   string `json:"answer,omitempty"`
	AnswerES string `json:"answer_es,omitempty"`
	// Rumor and RumorES stand for the claim on the public site, if they are set. Link is a public page that backs the answer.
	Rumor   string `json:"rumor,omitempty"`
	RumorES string `json:"rumor_es,omitempty"`
	Link    string `json:"link,omitempty"`
	// Sources are the public pages among the evidence that backed the answer.
	Sources []PublicSource `json:"public_sources,omitempty"`
}

const reviewLog store.Log[Review] = "reviews/1"

// Reviews returns a watch's reviews, oldest first.
func Reviews(ctx context.Context, s storage.Store, watchID string) ([]Review, error) {
	reviews, err := reviewLog.All(ctx, s, watchID)
	isOld := func(r Review) bool { return r.ClaimKey == "" }
	if err != nil || !slices.ContainsFunc(reviews, isOld) {
		return reviews, err
	}
	_, state, err := loadLatest(ctx, s, watchID)
	if err != nil {
		return nil, err
	}
	for i, r := range reviews {
		if isOld(r) {
			reviews[i].ClaimKey = state.keyOfOld(r)
		}
	}
	return reviews, nil
}

// CountReviews returns how many reviews a watch has had.
func CountReviews(ctx context.Context, s storage.Store, watchID string) (int, error) {
	return reviewLog.Count(ctx, s, watchID)
}

// byKey sorts reviews by the keys of their claims.
func byKey(reviews []Review) map[string][]Review {
	sorted := map[string][]Review{}
	for _, r := range reviews {
		sorted[r.ClaimKey] = append(sorted[r.ClaimKey], r)
	}
	return sorted
}

// holding returns the last of a claim's reviews if that is about the moment of the given tick, and else nil.
func holding(reviews []Review, tick int) *Review {
	if len(reviews) == 0 || reviews[len(reviews)-1].Tick != tick {
		return nil
	}
	return &reviews[len(reviews)-1]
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

// AddReview records r for the claim with the key, id or text r.ClaimID. Without a Verdict it confirms the model's.
// With a Tick, that must be the moment that still stands. One that repeats the holding review is not recorded again.
func AddReview(ctx context.Context, s storage.Store, w Watch, r Review) (Review, error) {
	r.By, r.Note = strings.TrimSpace(r.By), strings.TrimSpace(r.Note)
	if r.By == "" || r.Note == "" || len(r.By)+len(r.Note) > maxReviewBytes {
		return r, fact.BadInput("a review needs your name (--by) and your reason (--note), of at most %d bytes", maxReviewBytes)
	}
	if err := r.cleanAnswer(); err != nil {
		return r, err
	}
	_, state, err := loadLatest(ctx, s, w.ID)
	if err != nil {
		return r, err
	}
	line, err := findClaim(ctx, s, w, state, r.ClaimID)
	if err != nil {
		return r, err
	}
	standing := line.Standing()
	if r.Tick != 0 && r.Tick != standing.Tick {
		return r, fact.Conflict("the verdict or its evidence has changed since tick %d; read the new one before you review it", r.Tick)
	}
	if r.Verdict == fact.Answered && !slices.Contains(line.ReviewVerdicts(), r.Verdict) {
		return r, fact.BadInput("the verdict answered is for an open question, and %.80q is not one", line.Claim)
	}
	r.ClaimKey, r.ClaimID = line.Key(), line.ID
	r.Claim, r.AsOf, r.AsOfTime = line.Claim, line.AsOf, line.AsOfTime
	r.Tick, r.Run, r.ModelVerdict = standing.Tick, standing.Run, standing.Verdict
	reviews, err := Reviews(ctx, s, w.ID)
	if err != nil {
		return r, err
	}
	earlier := byKey(reviews)[r.ClaimKey]
	if err := r.checkPublicVerdict(earlier); err != nil {
		return r, err
	}
	r.Verdict = cmp.Or(r.Verdict, standing.Verdict)
	r.keepRumor(earlier)
	last := holding(earlier, r.Tick)
	if last != nil && r.repeats(*last) {
		return *last, nil
	}
	r.At = time.Now().UTC()
	return r, reviewLog.Append(ctx, s, w.ID, r)
}

// repeats reports whether the same person says the same in both reviews.
func (r Review) repeats(last Review) bool {
	return last.Verdict == r.Verdict && last.By == r.By && last.Actor == r.Actor && last.Note == r.Note && r.hasAnswerOf(last)
}
