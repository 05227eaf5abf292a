package watch

import (
	"context"
	"time"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/storage"
)

// State is what a watch knows after a tick. It changes only when there is something to tell.
type State struct {
	Claims  []Timeline `json:"claims"`
	Failing []Trouble  `json:"failing,omitempty"`
	// Lost is what the last event of the kind HistoryLost told.
	Lost *Trouble `json:"history_lost,omitempty"`
}

const stateFormat store.Format[State] = "watch-state/1"

// LoadState returns the state after a tick, which is empty before the first.
func (t Tick) LoadState(ctx context.Context, s storage.Store) (State, error) {
	if t.Number == 0 {
		return State{}, nil
	}
	return stateFormat.Get(ctx, s, t.State)
}

// loadLatest returns a watch's last tick and the state after it.
func loadLatest(ctx context.Context, s storage.Store, watchID string) (Head, State, error) {
	head, err := LoadHead(ctx, s, watchID)
	if err != nil {
		return head, State{}, err
	}
	state, err := head.LoadState(ctx, s)
	return head, state, err
}

// Timeline is the history of one claim. It goes by the claim's text, since ids shift when a file is edited.
type Timeline struct {
	ID    string `json:"id"`
	Claim string `json:"claim"`
	// FormerIDs are the other ids that the claim has had, oldest first.
	FormerIDs []string `json:"former_ids,omitempty"`
	// AsOf is set if the claim has a date of its own, and AsOfTime if that is a moment.
	AsOf     fact.Date `json:"as_of,omitzero"`
	AsOfTime time.Time `json:"as_of_time,omitzero"`
	// Moments has the first verdict and every change since. The last one stands.
	Moments []Moment `json:"timeline"`
	// Held is the model's latest verdict, if that differs and was too close to call a change.
	Held fact.Verdict `json:"held,omitempty"`
	// Removed says that the claim is no longer watched.
	Removed bool `json:"removed,omitempty"`
}

// Key tells a watch's timelines apart, and may stand in a link.
func (t Timeline) Key() string { return claimKey(t.Claim, t.AsOf, t.AsOfTime) }

func claimKey(text string, asOf fact.Date, asOfTime time.Time) string {
	when := string(asOf)
	if !asOfTime.IsZero() {
		when = asOfTime.UTC().Format(time.RFC3339)
	}
	return store.Name(text + "\n" + when)[:16]
}

// Standing returns the moment that holds now.
func (t Timeline) Standing() Moment { return t.Moments[len(t.Moments)-1] }

// Moment is a verdict from some tick on.
type Moment struct {
	Tick int       `json:"tick"`
	Run  string    `json:"run"`
	At   time.Time `json:"at"`
	Kind Kind      `json:"kind"`
	// Cause is empty if the sources changed, and else says what did.
	Cause      string       `json:"cause,omitempty"`
	Verdict    fact.Verdict `json:"verdict"`
	Confidence float64      `json:"confidence"`
	Reason     string       `json:"reason"`
	// Evidence is what decided it, the deciding piece first, and then any later word on the matter.
	Evidence []fact.Evidence `json:"evidence"`
}

// decider returns the piece of evidence that decided the verdict, if any did.
func (m Moment) decider() (fact.Evidence, bool) {
	if len(m.Evidence) == 0 || m.Evidence[0].Later {
		return fact.Evidence{}, false
	}
	return m.Evidence[0], true
}

// Trouble is a source that has failed for some ticks running. With an empty Source, the check itself has.
type Trouble struct {
	Source string    `json:"source"`
	Reason string    `json:"reason"`
	Ticks  int       `json:"ticks"`
	Since  time.Time `json:"since"`
	// Told says that an alert went out, so that another must tell of the recovery.
	Told bool `json:"told,omitempty"`
}

// Kind is what happened to a claim, a source or the check.
type Kind string

// The kinds of event. All but First are alerted.
const (
	First             Kind = "first_verdict"
	VerdictChanged    Kind = "verdict_changed"
	EvidenceChanged   Kind = "evidence_changed"
	EvidenceWithdrawn Kind = "evidence_withdrawn"
	NewEvidence       Kind = "new_evidence"
	ReviewAdded       Kind = "review_added"
	PublishFailed     Kind = "publish_failed"
	SourceFailed      Kind = "source_failed"
	SourceRecovered   Kind = "source_recovered"
	CheckFailed       Kind = "check_failed"
	CheckRecovered    Kind = "check_recovered"
	Test              Kind = "test"
)

// Event is one thing that an alert tells, of a claim or of a source.
type Event struct {
	Kind     Kind    `json:"kind"`
	ClaimKey string  `json:"claim_key,omitempty"`
	ClaimID  string  `json:"claim_id,omitempty"`
	Claim    string  `json:"claim,omitempty"`
	Old      *Moment `json:"old,omitempty"`
	New      *Moment `json:"new,omitempty"`
	// NowSays is the start of the page or file from which the sentence that decided Old was edited away, if the verdict changed.
	NowSays string `json:"now_says,omitempty"`
	// Review is the one that was added.
	Review *Review `json:"review,omitempty"`
	// Reopens is the review that no longer holds.
	Reopens *Review  `json:"reopens_review,omitempty"`
	Trouble *Trouble `json:"trouble,omitempty"`
}
