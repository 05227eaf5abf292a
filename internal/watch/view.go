package watch

import (
	"context"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/storage"
)

// View is a watch as it stands, for `watch list` and `watch show`.
type View struct {
	Watch
	Timing
	Ticks     int        `json:"ticks"`
	ChainHead string     `json:"chain_head,omitempty"`
	LastRun   string     `json:"last_run,omitempty"`
	LastTick  time.Time  `json:"last_tick,omitzero"`
	Status    run.Status `json:"last_status,omitempty"`
	// StaleSince is when the oldest copy that stands in for a failing source was last known to be good.
	StaleSince time.Time `json:"stale_since,omitzero"`
	Stale      bool      `json:"stale"`
	Failing    []Trouble `json:"failing,omitempty"`
	// Overdue says that a tick is well past its time and has not ended, whatever the cause. OverdueSince is when it was due.
	Overdue      bool      `json:"overdue"`
	OverdueSince time.Time `json:"overdue_since,omitzero"`
	// HistoryLost is set for three days of ticks after a change may have gone untold, or until every claim has been reviewed.
	HistoryLost *Trouble `json:"history_lost,omitempty"`
	// Unreadable names a record of the watch that cannot be read, and the remedy. Only a list sets it, and may then have no
	// more of the watch than its name.
	Unreadable string `json:"unreadable,omitempty"`
	// Unread has the first few pages, files and parts of them that the verdicts do without, though their source is not
	// failing. UnreadCount counts them, and the run UnreadRun lists them all.
	Unread      []fact.Failure `json:"unread,omitempty"`
	UnreadCount int            `json:"unread_count,omitempty"`
	UnreadRun   string         `json:"unread_run,omitempty"`
	// PartlyRead has the sources that they belong to.
	PartlyRead map[string]bool `json:"-"`
	// Verdicts counts those that stand, with reviews applied.
	Verdicts map[fact.Verdict]int `json:"verdicts"`
	// Changes has every claim whose timeline has moved, the newest first, and Overruled every claim that a person has overruled.
	Changes   []Change `json:"changes,omitempty"`
	Overruled []Change `json:"overruled,omitempty"`
	// Reports counts those of each claim that has any, by its key.
	Reports map[string]int `json:"reports,omitempty"`
	// Edit is set from the saving of an edit that bears on the verdicts until a tick has checked it.
	Edit *Edit `json:"pending_edit,omitempty"`
	// LeftOut has the sentences of a post that did not become claims. It is set only in the answer to the change that gave the post.
	LeftOut []string `json:"left_out,omitempty"`

	// Pending has the alerts that are still being tried. Refused has those that a recipient has refused for good, until it takes another.
	Pending []Delivery `json:"pending_alerts,omitempty"`
	Refused []Delivery `json:"refused_alerts,omitempty"`

	// Claims and Broken are left out of a list.
	Claims []Standing `json:"claims,omitempty"`
	// Broken says what is wrong with the chain, if anything.
	Broken string `json:"chain_broken,omitempty"`
}

// ChangedAt is when a claim's timeline last moved or a source began to fail, if ever.
func (v View) ChangedAt() (at time.Time) {
	if len(v.Changes) > 0 {
		at = v.Changes[0].At
	}
	for _, trouble := range v.Failing {
		if trouble.Since.After(at) {
			at = trouble.Since
		}
	}
	return at
}

// Timing is what Temporal's schedule knows of a watch.
type Timing struct {
	NextTick time.Time `json:"next_tick,omitzero"`
	// Missed counts the ticks that were due while nothing was serving, or while the one before still ran.
	Missed  int  `json:"missed_ticks"`
	Serving bool `json:"serving"`
	// Ticking says that a tick is under way.
	Ticking bool `json:"ticking,omitempty"`
}

// Outcome is a tick, with what its run found.
type Outcome struct {
	Tick
	ChainHead string               `json:"chain_head"`
	Verdicts  map[fact.Verdict]int `json:"verdicts"`
	Failing   []fact.Failure       `json:"failing,omitempty"`
	// Unread is what else could not be read.
	Unread []fact.Failure `json:"unread,omitempty"`
}

// Delivery is an alert on its way to one receiver.
type Delivery struct {
	Alert     string `json:"alert"`
	Receiver  string `json:"receiver"`
	Delivered bool   `json:"delivered"`
	Attempts  int    `json:"attempts,omitempty"`
	Error     string `json:"error,omitempty"`
	// Recipient is one of a receiver's mail addresses or chats.
	Recipient string `json:"recipient,omitempty"`
	// Refused says that the refusal is permanent, so the alert is not tried again. At is when it was taken or refused.
	Refused bool      `json:"refused,omitempty"`
	At      time.Time `json:"at,omitzero"`
}

// Standing is a claim's timeline with what people have said of it.
type Standing struct {
	Timeline
	// ClaimKey names the claim however the watch's claims are ordered.
	ClaimKey string `json:"key"`
	// Verdict is that of a review that holds, and else the model's.
	Verdict      fact.Verdict `json:"verdict"`
	ModelVerdict fact.Verdict `json:"model_verdict"`
	// Review is confirmed, overruled or reopened, if there was any.
	Review  string   `json:"review,omitempty"`
	Reviews []Review `json:"reviews,omitempty"`
	// Reports counts the times that it was heard. It is 0 until a check's claim has been added to it.
	Reports int `json:"reports,omitempty"`
	// Pending says that a removed claim is back in the watch, and that no tick has checked it since.
	Pending bool `json:"pending,omitempty"`
}

// Look returns what the store knows of w.
func Look(ctx context.Context, s storage.Store, w Watch) (View, error) {
	head, state, err := loadLatest(ctx, s, w.ID)
	if err != nil {
		return View{}, err
	}
	v := View{
		Watch: w, Ticks: head.Number, ChainHead: head.Ref.Digest, LastRun: head.Run, LastTick: head.FinishedAt, Status: head.Status,
		Failing: state.Failing, Verdicts: map[fact.Verdict]int{},
	}
	checked := 0
	if head.Basis != "" {
		basis, err := run.Load(ctx, s, head.Basis)
		if err != nil {
			return v, err
		}
		if err := v.addUnread(ctx, s, basis); err != nil {
			return v, err
		}
		checked = basis.Tick.Revision
		v.StaleSince = basis.StaleSince
		if head.Basis != head.Run && v.StaleSince.IsZero() {
			v.StaleSince = basis.StartedAt
		}
	}
	reviews, err := Reviews(ctx, s, w.ID)
	if err != nil {
		return v, err
	}
	byClaim := byKey(reviews)
	for _, line := range state.Claims {
		v.Claims = append(v.Claims, standingOf(line, byClaim[line.Key()]))
	}
	if err := v.addEdit(ctx, s, checked); err != nil {
		return v, err
	}
	if err := v.addReports(ctx, s); err != nil {
		return v, err
	}
	v.sumUp()
	v.addLoss(state.Lost)
	if err := v.addLapse(ctx, s, head); err != nil {
		return v, err
	}
	v.Stale = !v.StaleSince.IsZero() || len(v.Failing) > 0
	return v, nil
}

// standingOf applies the last of a claim's reviews to its timeline.
func standingOf(line Timeline, reviews []Review) Standing {
	now := line.Standing()
	c := Standing{Timeline: line, ClaimKey: line.Key(), Verdict: now.Verdict, ModelVerdict: now.Verdict, Reviews: reviews}
	if len(reviews) == 0 {
		return c
	}
	switch last := reviews[len(reviews)-1]; {
	case last.Tick != now.Tick:
		c.Review = "reopened"
	case last.Verdict == now.Verdict:
		c.Review = "confirmed"
	default:
		c.Review, c.Verdict = "overruled", last.Verdict
	}
	return c
}
