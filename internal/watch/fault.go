package watch

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"
)

// Fault is something wrong with a watch that a person has to see to.
type Fault struct {
	// Label is its kind in a word or two.
	Label string `json:"label"`
	Text  string `json:"text"`
	// Since is when it began, if that is known.
	Since time.Time `json:"since,omitzero"`
	// Run is the one that lists what Text only counts.
	Run string `json:"run,omitempty"`
}

// Faults lists all that keeps the watch from ticking, from reading its sources or from reaching its receivers.
func (v View) Faults() (faults []Fault) {
	if v.Unreadable != "" {
		return []Fault{{Label: "Unreadable", Text: v.Unreadable}}
	}
	if v.Broken != "" {
		faults = append(faults, Fault{Label: "CHAIN BROKEN", Text: v.Broken})
	}
	if v.Overdue {
		const text = "A tick was due and has not ended, so changes go unseen."
		faults = append(faults, Fault{Label: "Overdue", Text: text, Since: v.OverdueSince})
	}
	if !v.Serving && !v.Paused {
		faults = append(faults, Fault{Label: "Not served", Text: "No worker is serving this watch, so it does not tick."})
	}
	for _, t := range v.Failing {
		text := fmt.Sprintf("%s, for %s: %s", cmp.Or(t.Source, "The check"), english.Plural(t.Ticks, "tick", ""), t.Reason)
		faults = append(faults, Fault{Label: "Failing", Text: text, Since: t.Since})
	}
	if t := v.HistoryLost; t != nil {
		faults = append(faults, Fault{Label: "History lost", Text: Event{Kind: HistoryLost, Trouble: t}.Headline(), Since: t.Since})
	}
	for _, group := range byRecipient(v.Refused) {
		text := fmt.Sprintf("%s, which %s not tried again: %s", alertsTo(group), english.PluralWord(len(group), "is", "are"), group[0].cause())
		faults = append(faults, Fault{Label: "Refused", Text: text, Since: group[len(group)-1].At})
	}
	for _, group := range byRecipient(v.Pending) {
		d := slices.MaxFunc(group, func(a, b Delivery) int { return a.Attempts - b.Attempts })
		text := fmt.Sprintf("%s, after %s: %s", alertsTo(group), english.Plural(d.Attempts, "attempt", ""), d.cause())
		faults = append(faults, Fault{Label: "Not delivered", Text: text})
	}
	for _, f := range v.Unread {
		faults = append(faults, Fault{Label: "Not read", Text: f.String()})
	}
	if more := v.UnreadCount - len(v.Unread); more > 0 {
		faults = append(faults, Fault{Label: "Not read", Text: fmt.Sprintf("%d more", more), Run: v.UnreadRun})
	}
	return faults
}

// byRecipient groups deliveries by whom they are for, and keeps their order.
func byRecipient(deliveries []Delivery) (groups [][]Delivery) {
	for _, d := range deliveries {
		i := slices.IndexFunc(groups, func(g []Delivery) bool { return g[0].Receiver == d.Receiver && g[0].Recipient == d.Recipient })
		if i < 0 {
			groups = append(groups, []Delivery{d})
		} else {
			groups[i] = append(groups[i], d)
		}
	}
	return groups
}

// alertsTo counts the deliveries of one group, and says whom they are for.
func alertsTo(group []Delivery) string {
	to := group[0].Receiver
	if group[0].Recipient != "" {
		to = group[0].Recipient + " at " + to
	}
	return english.Plural(len(group), "alert", "") + " to " + to
}

// cause says why a delivery has not arrived, without naming its receiver again.
func (d Delivery) cause() string {
	return cmp.Or(d.Cause(), "no answer yet")
}
