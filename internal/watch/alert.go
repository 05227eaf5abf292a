package watch

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"factflow/internal/store"
)

// Alert is all that one tick has to tell. It is the body of a JSON POST.
type Alert struct {
	// ID is the same at every attempt and for every receiver.
	ID    string    `json:"id"`
	Watch string    `json:"watch"`
	At    time.Time `json:"at"`
	Tick  int       `json:"tick,omitempty"`
	Run   string    `json:"run,omitempty"`
	// ChainHead is the digest of the tick, which covers all ticks before it.
	ChainHead string  `json:"chain_head,omitempty"`
	Summary   string  `json:"summary"`
	Events    []Event `json:"events"`
}

// AlertFormat is that of an alert on its way.
const AlertFormat store.Format[Alert] = "alert/1"

// Alert words the tick's events.
func (h Head) Alert() Alert {
	a := Alert{
		ID: fmt.Sprintf("alert-%s-%d", h.WatchID, h.Number), Watch: h.Watch, At: h.FinishedAt, Tick: h.Number, Run: h.Run,
		ChainHead: h.Ref.Digest, Summary: h.Events[0].Headline(), Events: h.Events,
	}
	if len(a.Events) > 1 {
		a.Summary += fmt.Sprintf(" (and %d more)", len(a.Events)-1)
	}
	return a
}

// TestAlert returns one that tells of nothing.
func TestAlert(w Watch, head Head, at time.Time) Alert {
	e := Event{Kind: Test}
	return Alert{ID: fmt.Sprintf("alert-%s-test-%d", w.ID, at.UnixMilli()), Watch: w.Name, At: at, ChainHead: head.Ref.Digest, Summary: e.Headline(), Events: []Event{e}}
}

// Headline says in a sentence what happened.
func (e Event) Headline() string {
	switch e.Kind {
	case VerdictChanged:
		return fmt.Sprintf("“%s” was %s and is now %s.", e.Claim, e.Old.Verdict, e.New.Verdict)
	case EvidenceChanged:
		return fmt.Sprintf("“%s” is still %s, on new evidence.", e.Claim, e.New.Verdict)
	case EvidenceWithdrawn:
		return fmt.Sprintf("“%s” is still %s, but the evidence that decided it was withdrawn.", e.Claim, e.New.Verdict)
	case SourceFailed:
		return fmt.Sprintf("The source %s has failed for %d ticks running, so verdicts are stale: %s", e.Trouble.Source, e.Trouble.Ticks, e.Trouble.Reason)
	case SourceRecovered:
		return fmt.Sprintf("The source %s has recovered after %d ticks.", e.Trouble.Source, e.Trouble.Ticks)
	case CheckFailed:
		return fmt.Sprintf("The check has failed for %d ticks running, so verdicts are stale: %s", e.Trouble.Ticks, e.Trouble.Reason)
	case CheckRecovered:
		return fmt.Sprintf("The check works again after %d ticks.", e.Trouble.Ticks)
	}
	return "This is a test of the watch's alerts. No verdict has changed."
}

// Lines words the event for a person.
func (e Event) Lines() []string {
	lines := []string{e.Headline()}
	if e.New == nil {
		return lines
	}
	lines = append(lines, e.New.Reason)
	if e.New.Cause != "" {
		lines = append(lines, "Cause: "+e.New.Cause+".")
	}
	for i, m := range []*Moment{e.Old, e.New} {
		if len(m.Evidence) > 0 && !(i == 1 && m.Evidence[0].Replaced) {
			q := m.Evidence[0]
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: “%s” (%s, %s) %s", []string{"Before", "Now"}[i], q.Text, cmp.Or(q.Date, "undated"), q.URL, q.Notice)))
		}
	}
	if e.Reopens != nil {
		lines = append(lines, fmt.Sprintf("This reopens the review by %s, who judged it %s.", e.Reopens.By, e.Reopens.Verdict))
	}
	return lines
}

// Lines words the alert for a chat or a mail, within the room that those give.
func (a Alert) Lines() (lines []string) {
	const room, longestLine = 2500, 600 // bytes, characters
	size := 0
	for i, e := range a.Events {
		if size > room {
			lines = append(lines, fmt.Sprintf("And %d more: see factflow watch show %s", len(a.Events)-i, a.Watch), "")
			break
		}
		for _, line := range e.Lines() {
			line = fmt.Sprintf("%.*s", longestLine, line)
			lines, size = append(lines, line), size+len(line)
		}
		lines = append(lines, "")
	}
	return append(lines, fmt.Sprintf("%s, chain head %s", a.ID, cmp.Or(a.ChainHead, "none yet")))
}
