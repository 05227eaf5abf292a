package watch

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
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
	// Digest is set if the one event is of the kind DigestDue.
	Digest *Digest `json:"digest,omitempty"`
}

// Paragraphs words the alert for a person. Each starts with its headline.
func (a Alert) Paragraphs() [][]string {
	if a.Digest != nil {
		return a.Digest.paragraphs()
	}
	return wordEach(a.Events, Event.Lines)
}

// AlertFormat is the format of an alert that is stored for delivery.
const AlertFormat store.Format[Alert] = "alert/1"

// Alert returns the alert for the tick's events, of which there must be at least one.
func (h Head) Alert() Alert {
	a := Alert{
		ID: fmt.Sprintf("alert-%s-%d", h.WatchID, h.Number), Watch: h.Watch, At: h.FinishedAt, Tick: h.Number, Run: h.Run,
		ChainHead: h.Ref.Digest, Summary: h.Events[0].Headline(), Events: slices.Clone(h.Events),
	}
	for i, e := range a.Events {
		if e.Reopens != nil {
			a.Events[i].Reopens = e.Reopens.withoutNote()
		}
	}
	if len(a.Events) > 1 {
		a.Summary += fmt.Sprintf(" (and %d more)", len(a.Events)-1)
	}
	return a
}

// SiteAlert returns the alert that a published folder could not be brought up to date with the tick.
func (h Head) SiteAlert(fault error) Alert {
	e := Event{Kind: PublishFailed, Trouble: &Trouble{Reason: fault.Error(), Ticks: 1, Since: h.FinishedAt}}
	return Alert{
		ID: fmt.Sprintf("alert-%s-%d-site", h.WatchID, h.Number), Watch: h.Watch, At: h.FinishedAt, Tick: h.Number, Run: h.Run,
		ChainHead: h.Ref.Digest, Summary: e.Headline(), Events: []Event{e},
	}
}

// TestAlert returns the alert that tries out a watch's receivers.
func TestAlert(w Watch, head Head, at time.Time) Alert {
	e := Event{Kind: Test}
	id := fmt.Sprintf("alert-%s-test-%d", w.ID, at.UnixMilli())
	return Alert{ID: id, Watch: w.Name, At: at, ChainHead: head.Ref.Digest, Summary: e.Headline(), Events: []Event{e}}
}

// Alert returns the alert that tells a watch's receivers of the review. head is the watch's last tick.
func (r Review) Alert(w Watch, head Head) Alert {
	e := Event{Kind: ReviewAdded, ClaimKey: r.ClaimKey, ClaimID: r.ClaimID, Claim: r.Claim, Review: r.withoutNote()}
	return Alert{
		ID: fmt.Sprintf("alert-%s-review-%d", w.ID, r.At.UnixMicro()), Watch: w.Name, At: r.At, Tick: head.Number, Run: r.Run,
		ChainHead: head.Ref.Digest, Summary: e.Headline(), Events: []Event{e},
	}
}

// withoutNote returns the review as a receiver gets it. The note is for those who can see the watch.
func (r Review) withoutNote() *Review {
	r.Note = ""
	return &r
}

// Headline says in a sentence what happened.
func (e Event) Headline() string {
	t := e.Trouble
	switch e.Kind {
	case VerdictChanged:
		return fmt.Sprintf("“%s” was %s and is now %s.", e.Claim, e.Old.Verdict, e.New.Verdict)
	case NewEvidence:
		return fmt.Sprintf("“%s” is still %s, but a source has since said more on the matter.", e.Claim, e.New.Verdict)
	case EvidenceChanged:
		if e.New.Verdict == fact.Answered {
			return fmt.Sprintf("“%s” has a new answer.", e.Claim)
		}
		return fmt.Sprintf("“%s” is still %s, on new evidence.", e.Claim, e.New.Verdict)
	case EvidenceWithdrawn:
		return fmt.Sprintf("“%s” is still %s, but the evidence that decided it was withdrawn.", e.Claim, e.New.Verdict)
	case ReviewAdded:
		r := e.Review
		if r.Verdict == r.ModelVerdict {
			return fmt.Sprintf("“%s” is %s, as %s has confirmed.", e.Claim, r.Verdict, r.By)
		}
		return fmt.Sprintf("“%s” is %s, as %s has ruled. The model says %s.", e.Claim, r.Verdict, r.By, r.ModelVerdict)
	case PublishFailed:
		return fmt.Sprintf("The public may still be shown an answer that is withdrawn: %s.", t.Reason)
	case SourceFailed:
		return fmt.Sprintf("The source %s has failed for %s, so verdicts are stale: %s", t.Source, t.streak(), t.Reason)
	case SourceRecovered:
		return fmt.Sprintf("The source %s has recovered after %s.", t.Source, english.Plural(t.Ticks, "tick", ""))
	case FileUnread:
		return fmt.Sprintf("Not read, so the verdicts do without it: %s: %s", t.Source, t.Reason)
	case CheckFailed:
		return fmt.Sprintf("The check has failed for %s, so verdicts are stale: %s", t.streak(), t.Reason)
	case WatchOverdue:
		return fmt.Sprintf("The watch is overdue, so verdicts are stale and silence says nothing: %s.", t.Reason)
	case WatchRecovered:
		return fmt.Sprintf("The watch is no longer overdue: %s.", t.Reason)
	case HistoryLost:
		return fmt.Sprintf("A change may have gone untold, so read the verdicts afresh: %s.", t.Reason)
	case CheckRecovered:
		return fmt.Sprintf("The check works again after %s.", english.Plural(t.Ticks, "tick", ""))
	}
	return "This is a test of the watch's alerts. No verdict has changed."
}

func (t Trouble) streak() string { return english.Plural(t.Ticks, "tick", "ticks running") }

// Lines words the event for a person.
func (e Event) Lines() []string {
	lines := []string{e.Headline()}
	if e.Review != nil {
		return append(lines, e.Review.answerLines()...)
	}
	if e.New == nil {
		return lines
	}
	lines = append(lines, e.New.Reason)
	if e.New.Cause != "" {
		lines = append(lines, "Cause: "+e.New.Cause+".")
	}
	if before, ok := e.Old.decider(); ok {
		lines = append(lines, quoteLine("Before", before))
	}
	now, decided := e.New.decider()
	isQuoted := decided && !now.Replaced && e.Kind != NewEvidence
	if isQuoted {
		lines = append(lines, quoteLine("Now", now))
	}
	var later []string
	for i, evidence := range e.New.Evidence {
		switch {
		case evidence.New && (i > 0 || !isQuoted):
			lines = append(lines, quoteLine("New", evidence))
		case evidence.Later:
			later = append(later, quoteLine("Later", evidence))
		}
	}
	lines = append(lines, later...)
	if e.NowSays != "" {
		lines = append(lines, "The source now begins: “"+e.NowSays+"”")
	}
	if e.Reopens != nil {
		lines = append(lines, fmt.Sprintf("This reopens the review by %s, who judged it %s.", e.Reopens.By, e.Reopens.Verdict))
	}
	if e.WithdrawsAnswer() {
		lines = append(lines, "Its public answer is withdrawn. Until you give a new one, the site says that it is being checked again.")
	}
	return lines
}

func quoteLine(label string, e fact.Evidence) string {
	const maxRunes = 400 // so that a long row leaves room on its line for its time and place
	wording := terminal.Shorten(e.Wording(), maxRunes)
	return strings.TrimSpace(fmt.Sprintf("%s: “%s” (%s) %s", label, wording, e.Citation(), e.Notice))
}
