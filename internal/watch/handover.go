package watch

import (
	"cmp"
	"slices"
	"time"

	"factflow/internal/fact"
)

// maxEarlier is how many of a claim's earlier steps of each kind a Change has. Its timeline has all.
const maxEarlier = 2

// Step is one move of a claim's timeline.
type Step struct {
	Kind Kind         `json:"kind"`
	At   time.Time    `json:"at"`
	From fact.Verdict `json:"from"`
	To   fact.Verdict `json:"to"`
	// Cause is as in Moment, and Evidence is what the step has that the one before did not.
	Cause    string          `json:"cause,omitempty"`
	Evidence []fact.Evidence `json:"evidence,omitempty"`
}

// Change is the last step of a claim's timeline, with what led to it and what people have said of it.
type Change struct {
	ClaimKey string    `json:"claim_key"`
	ClaimID  string    `json:"claim_id"`
	Claim    string    `json:"claim"`
	AsOf     fact.Date `json:"as_of,omitzero"`
	AsOfTime time.Time `json:"as_of_time,omitzero"`
	Step
	// Earlier has the last few flips and pieces of new evidence before that step which nobody has reviewed, the newest first.
	// MoreEarlier counts the rest.
	Earlier     []Step `json:"earlier,omitempty"`
	MoreEarlier int    `json:"more_earlier,omitempty"`
	// Review is as in Standing, and LastReview is the one that it tells of.
	Review     string  `json:"review,omitempty"`
	LastReview *Review `json:"last_review,omitempty"`
}

// JudgedAsOf returns the claim's own day or moment, if it has one.
func (c Change) JudgedAsOf() fact.When { return fact.When{Date: c.AsOf, Issued: c.AsOfTime} }

// JudgedAsOf returns the claim's own day or moment, if it has one.
func (c Standing) JudgedAsOf() fact.When { return fact.When{Date: c.AsOf, Issued: c.AsOfTime} }

// IsOpen reports whether the change still needs a person, since no review of it holds.
func (c Change) IsOpen() bool { return c.Review == "" || c.Review == "reopened" }

// LastReview returns the claim's last review, whether it holds or not, or nil.
func (c Standing) LastReview() *Review {
	if len(c.Reviews) == 0 {
		return nil
	}
	return &c.Reviews[len(c.Reviews)-1]
}

// Ruling returns the review that holds, or nil.
func (c Standing) Ruling() *Review {
	if c.Review == "reopened" {
		return nil
	}
	return c.LastReview()
}

// lastChange returns the last step of the claim's timeline, which may be its first verdict.
func (c Standing) lastChange() Change {
	last := len(c.Moments) - 1
	change := Change{
		ClaimKey: c.ClaimKey, ClaimID: c.ID, Claim: c.Claim, AsOf: c.AsOf, AsOfTime: c.AsOfTime,
		Step: c.stepTo(last), Review: c.Review, LastReview: c.LastReview(),
	}
	reviewed := cmp.Or(change.LastReview, &Review{}).Tick
	listed := map[Kind]int{}
	for i := last - 1; i > 0 && c.Moments[i].Tick > reviewed; i-- {
		kind := c.Moments[i].Kind
		switch {
		case kind != NewEvidence && c.Moments[i].Verdict == c.Moments[i-1].Verdict:
		case listed[kind] < maxEarlier:
			change.Earlier = append(change.Earlier, c.stepTo(i))
			listed[kind]++
		default:
			change.MoreEarlier++
		}
	}
	return change
}

// stepTo returns the step that led to the claim's moment with that index.
func (c Standing) stepTo(index int) Step {
	now, before := c.Moments[index], c.Moments[max(index-1, 0)]
	step := Step{Kind: now.Kind, At: now.At, From: before.Verdict, To: now.Verdict, Cause: now.Cause}
	for _, e := range now.Evidence {
		isKnown := slices.ContainsFunc(before.Evidence, func(old fact.Evidence) bool { return old.Text == e.Text })
		if e.New || !isKnown && !e.Replaced {
			step.Evidence = append(step.Evidence, e)
		}
	}
	return step
}

// sumUp counts the verdicts of the claims that are watched, and lists those that have changed or are overruled.
func (v *View) sumUp() {
	for _, c := range v.Claims {
		if c.Removed {
			continue
		}
		v.Verdicts[c.Verdict]++
		if len(c.Moments) > 1 {
			v.Changes = append(v.Changes, c.lastChange())
		}
		if c.Review == "overruled" {
			v.Overruled = append(v.Overruled, c.lastChange())
		}
	}
	slices.SortStableFunc(v.Changes, func(a, b Change) int { return b.At.Compare(a.At) })
}

// OpenChanges returns the changes that need a person, in the order of CompareUrgency.
func (v View) OpenChanges() []Change {
	open := slices.DeleteFunc(slices.Clone(v.Changes), func(c Change) bool { return !c.IsOpen() })
	slices.SortStableFunc(open, CompareUrgency)
	return open
}

// CompareUrgency puts reopened reviews first, and then the newest. Among the changes of one tick, verdicts come before evidence.
func CompareUrgency(a, b Change) int {
	return cmp.Or(trueFirst(a.Review == "reopened", b.Review == "reopened"), b.At.Compare(a.At), trueFirst(a.From != a.To, b.From != b.To))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
