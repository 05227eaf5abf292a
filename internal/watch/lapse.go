package watch

import (
	"context"
	"fmt"
	"slices"
	"time"

	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// The kinds of event about a watch that has stopped ticking. No tick sends them.
const (
	WatchOverdue   Kind = "watch_overdue"
	WatchRecovered Kind = "watch_recovered"
)

// Lapse is what has gone wrong with a watch outside its chain, where no tick can record it. The zero Lapse is a sound watch's.
type Lapse struct {
	// Overdue is when the tick was due that the last alert called overdue, until a tick has completed.
	Overdue time.Time `json:"overdue,omitzero"`
	// Lost counts the ticks that have failed and left no link since the run Basis completed. The last of them started at LastLost.
	Lost     Trouble   `json:"lost,omitzero"`
	Basis    string    `json:"basis,omitempty"`
	LastLost time.Time `json:"last_lost,omitzero"`
}

// lapseLog is keyed by the watch's id. Only its newest record is read.
const lapseLog store.Log[Lapse] = "lapses/1"

// LoadLapse returns a watch's Lapse. If the record of that is unreadable, the count starts again.
func LoadLapse(ctx context.Context, s storage.Store, watchID string) (Lapse, error) {
	l, _, err := lapseLog.Last(ctx, s, watchID)
	if IsUnreadable(err) {
		return Lapse{}, nil
	}
	return l, err
}

// Save makes l the Lapse of the watch with that id.
func (l Lapse) Save(ctx context.Context, s storage.Store, watchID string) error {
	return lapseLog.Append(ctx, s, watchID, l)
}

// CountedUntil returns the time up to which no tick's failure is news: it is counted, or a tick has completed since.
func (l Lapse) CountedUntil(ctx context.Context, s storage.Store, head Head) (time.Time, error) {
	completed := head.FinishedAt
	if head.Basis != head.Run {
		basis, err := run.Load(ctx, s, head.Basis)
		if err != nil && !IsUnreadable(err) {
			return time.Time{}, err
		}
		completed = basis.FinishedAt
	}
	return slices.MaxFunc([]time.Time{l.LastLost, completed}, time.Time.Compare), nil
}

// InChain reports whether a run has its link in the chain of the watch with that id, as far as can be read.
func InChain(ctx context.Context, s storage.Store, watchID, runID string) (bool, error) {
	var link Head
	m, err := run.Load(ctx, s, runID)
	if err == nil {
		link, err = LoadTick(ctx, s, watchID, m.Tick.Number)
	}
	if IsUnreadable(err) {
		return false, nil
	}
	return link.Run == runID, err
}

// LostTick is one that failed and left no link in the chain.
type LostTick struct {
	StartedAt time.Time
	Reason    string
}

// Pulse is how a watch's ticking looks from outside, at one moment.
type Pulse struct {
	Now  time.Time
	Head Head
	// Lost are the ticks that are not counted yet, oldest first.
	Lost             []LostTick
	Ticking, Serving bool
}

// After returns the Lapse that follows from l and a pulse, and the alerts that tell of the difference. Whoever sees the same
// gives an alert the same id.
func (l Lapse) After(ctx context.Context, s storage.Store, w Watch, p Pulse) (Lapse, []Alert, error) {
	var alerts []Alert
	tell := func(kind Kind, t Trouble) {
		e := Event{Kind: kind, Trouble: &t}
		id := fmt.Sprintf("alert-%s-%s-%d", w.ID, kind, t.Since.UnixMilli())
		alert := Alert{ID: id, Watch: w.Name, At: p.Now.UTC(), ChainHead: p.Head.Ref.Digest, Summary: e.Headline(), Events: []Event{e}}
		alerts = append(alerts, alert)
	}

	if !l.Overdue.IsZero() && p.Head.Status == run.Completed && p.Head.FinishedAt.After(l.Overdue) {
		tell(WatchRecovered, Trouble{Since: l.Overdue, Reason: "a tick completed at " + w.Time(p.Head.FinishedAt), Told: true})
		l.Overdue = time.Time{}
	}
	if due := w.OverdueAt(p.Now, p.Head.Tick); !due.IsZero() && !due.Equal(l.Overdue) {
		tell(WatchOverdue, Trouble{Since: due, Reason: fmt.Sprintf("the tick that was due at %s %s", w.Time(due), p.delay()), Told: true})
		l.Overdue = due
	}

	if l.Lost.Ticks > 0 && !l.isLosing(p.Head) {
		if l.Lost.Told {
			tell(CheckRecovered, l.Lost)
		}
		l.Lost, l.Basis = Trouble{}, ""
	}
	for _, tick := range p.Lost {
		if l.Lost.Ticks == 0 {
			l.Lost.Since, l.Basis = tick.StartedAt, p.Head.Basis
		}
		l.Lost.Ticks++
		l.Lost.Reason, l.LastLost = tick.Reason, tick.StartedAt
	}
	if l.Lost.Ticks == 0 || l.Lost.Told {
		return l, alerts, nil
	}
	state, err := p.Head.LoadState(ctx, s)
	if err != nil && !IsUnreadable(err) {
		return l, nil, err
	}
	if all := l.withChained(state.Failing); all.Ticks >= w.FailAfter && !all.Told {
		all.Told, l.Lost.Told = true, true
		tell(CheckFailed, all)
	}
	return l, alerts, nil
}

// delay says what has become of an overdue tick.
func (p Pulse) delay() string {
	switch {
	case !p.Serving:
		return "had no worker to serve it"
	case p.Ticking:
		return "has not ended"
	}
	return "has left no record"
}

// isLosing reports whether ticks were lost, and none has completed since.
func (l Lapse) isLosing(head Head) bool {
	return l.Lost.Ticks > 0 && (head.Basis == l.Basis || !head.FinishedAt.After(l.LastLost))
}

// withChained adds to the lost ticks the failures of the check that the chain has counted.
func (l Lapse) withChained(failing []Trouble) Trouble {
	all := l.Lost
	if i := slices.IndexFunc(failing, Trouble.isOfCheck); i >= 0 {
		all.Ticks += failing[i].Ticks
		all.Told = all.Told || failing[i].Told
		all.Since = slices.MinFunc([]time.Time{all.Since, failing[i].Since}, time.Time.Compare)
	}
	return all
}

func (t Trouble) isOfCheck() bool { return t.Source == "" }

// addLapse marks a watch whose next tick is overdue, or whose last ones were lost. Its verdicts, if it has any, are then stale.
func (v *View) addLapse(ctx context.Context, s storage.Store, head Head) error {
	l, err := LoadLapse(ctx, s, v.ID)
	if err != nil {
		return err
	}
	if l.isLosing(head) {
		all := l.withChained(v.Failing)
		v.Failing = append(slices.DeleteFunc(slices.Clone(v.Failing), Trouble.isOfCheck), all)
	}
	v.OverdueSince = v.OverdueAt(time.Now(), head.Tick)
	v.Overdue = !v.OverdueSince.IsZero()
	if (v.Overdue || l.isLosing(head)) && v.StaleSince.IsZero() {
		v.StaleSince = head.StartedAt
	}
	return nil
}
