package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/text/typed"
	"factflow/storage"
)

// DigestDue is the kind of the one event in an alert that has a digest.
const DigestDue Kind = "digest"

const (
	maxDigestsADay = 24
	// mostInAlert is how many entries of each of a digest's lists an alert has.
	mostInAlert = 100
	// digestDelay lets a review or a report that was made just before a period's end reach the store.
	digestDelay = 5 * time.Second
)

// DigestSchedule says when a watch's receivers get a digest. With the zero DigestSchedule they get none.
type DigestSchedule struct {
	// Times are in the watch's zone, and in order. SetAt is when they were chosen, and none before that is due.
	Times []typed.Clock `json:"times"`
	SetAt time.Time     `json:"set_at"`
	// OnSince is when the watch last went from no times to some.
	OnSince time.Time `json:"on_since,omitzero"`
}

var betweenTimes = regexp.MustCompile(`(?i)[,;]|\band\b`)

// With returns the schedule with other times. Each text may list several, or none.
func (s DigestSchedule) With(texts []string, now time.Time) (DigestSchedule, error) {
	var times []typed.Clock
	for _, text := range betweenTimes.Split(strings.Join(texts, ","), -1) {
		if strings.TrimSpace(text) == "" {
			continue
		}
		clock, err := typed.ParseClock(strings.TrimSpace(text))
		if err != nil {
			return s, fact.BadInput("the times of the digest, with commas between them: %w", err)
		}
		times = append(times, clock)
	}
	slices.Sort(times)
	times = slices.Compact(times)
	switch {
	case len(times) > maxDigestsADay:
		return s, fact.BadInput("a watch sends at most %d digests a day", maxDigestsADay)
	case len(times) == 0:
		return DigestSchedule{}, nil
	case slices.Equal(times, s.Times):
		return s, nil
	}
	return DigestSchedule{Times: times, SetAt: now.UTC(), OnSince: cmp.Or(s.OnSince, now.UTC())}, nil
}

// String lists the times, as in "07:00, 19:00".
func (s DigestSchedule) String() string {
	var texts []string
	for _, clock := range s.Times {
		texts = append(texts, string(clock))
	}
	return strings.Join(texts, ", ")
}

// DigestTimes words when the watch sends a digest, as in "07:00, 19:00 CDT". It is empty if it sends none.
func (w Watch) DigestTimes() string {
	if len(w.Digests.Times) == 0 {
		return ""
	}
	return w.Digests.String() + " " + time.Now().In(w.Location()).Format("MST")
}

// lastDigestTime returns the last of the schedule's times up to t.
func (w Watch) lastDigestTime(t time.Time) (last time.Time) {
	for _, clock := range w.Digests.Times {
		last = laterOf(last, clock.Last(t.In(w.Location())))
	}
	return last
}

// digestMark records how far a watch's digests have got. Each period has two. The first fixes its alert before any delivery
// starts, so that whoever takes over after a crash sends the same. The second says that all have started.
type digestMark struct {
	Until    time.Time `json:"until"`
	NextTick int       `json:"next_tick"`
	Unsent   *Alert    `json:"unsent,omitempty"`
}

const digestMarkFormat store.Format[digestMark] = "digest-mark/1"

func digestPrefix(watchID string) string { return "digests/" + watchID + "/" }

// name sorts by the period, and then has the first mark before the second.
func (m digestMark) name(watchID string) string {
	name := fmt.Sprintf("%s%012d", digestPrefix(watchID), m.Until.Unix())
	if m.Unsent == nil {
		return name + "-sent"
	}
	return name
}

// DigestSender sends a watch's digests as they fall due. Several may work at once, and any may be cut off.
type DigestSender struct {
	Store storage.Store
	Watch Watch
	// Look returns the watch as it stands.
	Look func() (View, error)
	// Send starts an alert's deliveries. It may be given an alert again, and must then go by its id.
	Send func(Alert) error
}

// SendDue sends the digest that is due, if one is. A period starts where the last one ended, so one that passed while nothing was
// serving, or while the watch was paused, becomes part of the next digest.
func (s DigestSender) SendDue(ctx context.Context, now time.Time) error {
	w := s.Watch
	if len(w.Digests.Times) == 0 || len(w.Receivers) == 0 || w.Paused {
		return nil
	}
	last, _, err := digestMarkFormat.Last(ctx, s.Store, digestPrefix(w.ID))
	if IsUnreadable(err) { // then the next digest repeats what earlier ones said, which is better than silence
		last = digestMark{}
	} else if err != nil {
		return err
	}
	if last.Unsent != nil {
		return s.send(ctx, last)
	}
	due := w.lastDigestTime(now.Add(-digestDelay))
	if !due.After(last.Until) || !due.After(w.Digests.SetAt) {
		return nil
	}
	mark, err := s.compose(ctx, last, due, now)
	if err != nil {
		return err
	}
	err = digestMarkFormat.Create(ctx, s.Store, mark.name(w.ID), mark)
	if errors.Is(err, fs.ErrExist) { // another sender came first
		return nil
	}
	if err != nil {
		return err
	}
	return s.send(ctx, mark)
}

// compose returns the first mark of the period from last until due.
func (s DigestSender) compose(ctx context.Context, last digestMark, due, now time.Time) (digestMark, error) {
	w := s.Watch
	if last.Until.Before(w.lastDigestTime(w.Digests.OnSince)) { // nobody wanted a digest of the time between
		last = digestMark{}
	}
	period := Period{Since: last.Until, Until: due, firstTick: last.NextTick}
	if last.Until.IsZero() {
		period.Since = w.lastDigestTime(w.Digests.SetAt)
	}
	view, err := s.Look()
	if IsUnreadable(err) {
		view = UnreadableError{Name: w.Name, Err: err}.View(w)
	} else if err != nil {
		return digestMark{}, err
	}
	d, err := view.Digest(ctx, s.Store, period, now)
	if err != nil {
		return digestMark{}, err
	}
	alert := Alert{
		ID: fmt.Sprintf("alert-%s-digest-%d", w.ID, due.Unix()), Watch: w.Name, At: now.UTC(), ChainHead: view.ChainHead,
		Summary: d.Summary, Events: []Event{{Kind: DigestDue}}, Digest: d.forReceivers(),
	}
	mark := digestMark{Until: due.UTC(), NextTick: last.NextTick, Unsent: &alert}
	if d.Ticks.last > 0 || view.Ticks == 0 && view.Unreadable == "" {
		mark.NextTick = d.Ticks.last + 1
	}
	return mark, nil
}

func (s DigestSender) send(ctx context.Context, mark digestMark) error {
	if err := s.Send(*mark.Unsent); err != nil {
		return err
	}
	mark.Unsent = nil
	return digestMarkFormat.Ensure(ctx, s.Store, mark.name(s.Watch.ID), mark)
}

// forReceivers returns the digest as an alert has it: shortened, and without the reviews' notes.
func (d Digest) forReceivers() *Digest {
	d = d.Shortened(mostInAlert)
	for i := range d.Rulings {
		d.Rulings[i].Note = ""
	}
	for i, c := range d.Waiting {
		if c.LastReview != nil {
			d.Waiting[i].LastReview = c.LastReview.withoutNote()
		}
	}
	for i := range d.Changes {
		steps := slices.Clone(d.Changes[i].Steps)
		for j, step := range steps {
			if step.Reopens != nil {
				steps[j].Reopens = step.Reopens.withoutNote()
			}
		}
		d.Changes[i].Steps = steps
	}
	return &d
}
