package console

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/watch"
	"factflow/server/app"
)

// showMerged answers a form that started from base, over which someone else has saved. The form that it shows has the
// edits of both and the new revision, so that saving it undoes nothing unseen.
func (v *visit) showMerged(base app.WatchDraft) error {
	latest, err := v.app.Watches.DraftOfRevision(v.Context(), base.Watch.Name, 0)
	if err != nil {
		return err
	}
	schedule, err := v.schedule(base.Watch.Schedule)
	if err != nil {
		return err
	}
	m := merge{base: v.watchValues(base), theirs: v.watchValues(latest), mine: maps.Clone(v.PostForm)}
	m.schedule(base.Watch.Schedule, latest.Watch.Schedule, schedule)
	m.fields()
	if latest.Watch.Paused != base.Watch.Paused {
		m.notes = append(m.notes, map[bool]string{true: "The watch was paused.", false: "The watch was resumed."}[latest.Watch.Paused])
	}
	f := v.watchForm(latest, m.mine)
	f.Meanwhile = m.notes
	conflict := fact.Conflict("nothing is saved yet, since %s has changed the watch meanwhile. "+
		"The form now has their edits as well as yours: look it over, and save it again", latest.Watch.Actor)
	return v.showAgain(conflict, "watchform", "Edit "+latest.Watch.Name, f)
}

// merge adds to mine, a form that started as base, the edits that led from base to theirs.
type merge struct {
	base, theirs, mine url.Values
	// notes word those edits.
	notes []string
}

// fields merges all but the schedule.
func (m *merge) fields() {
	m.mine.Set("revision", m.theirs.Get("revision"))
	m.value("time_zone", "The time zone")
	m.value("fail_after", "The failed ticks before an alert")
	m.value("digest_at", "The times of the digest")
	m.value("since", "The date of the oldest documents")
	m.value("state", "The state")
	m.value("min_confidence", "The least confidence")
	m.value("follow_links", "Fetching the pages behind a feed")

	claims := m.list("Claims", lines(m.base.Get("claims")), lines(m.theirs.Get("claims")), lines(m.mine.Get("claims")))
	m.mine.Set("claims", strings.Join(claims, "\n"))
	m.mine["source"] = m.list("Sources", m.base["source"], m.theirs["source"], m.mine["source"])
	if !slices.Equal(m.base["keep"], m.theirs["keep"]) { // whose names mean nothing to a person
		m.notes = append(m.notes, "The receivers, the secret or the monitor were changed.")
		m.mine["keep"] = mergeLists(m.base["keep"], m.theirs["keep"], m.mine["keep"])
	}
}

// schedule merges the interval and the cron expression as one value, since each replaces the other.
func (m *merge) schedule(base, theirs, mine watch.Schedule) {
	base.Zone, theirs.Zone, mine.Zone = "", "", ""
	setSchedule(m.mine, choose(m, "The schedule", strings.TrimSpace(theirs.String()), base, theirs, mine))
}

func (m *merge) value(name, label string) {
	theirs := m.theirs.Get(name)
	m.mine.Set(name, choose(m, label, cmp.Or(theirs, "none"), m.base.Get(name), theirs, strings.TrimSpace(m.mine.Get(name))))
}

// choose returns theirs if only they have changed a value, and else mine. It notes their change, whose wording it is given.
func choose[T comparable](m *merge, label, wording string, base, theirs, mine T) T {
	if theirs == base {
		return mine
	}
	if mine == base || mine == theirs {
		m.notes = append(m.notes, fmt.Sprintf("%s became “%s”.", label, wording))
		return theirs
	}
	m.notes = append(m.notes, fmt.Sprintf("%s became “%s”. You have changed that too, and saving replaces theirs.", label, wording))
	return mine
}

// list is mergeLists, and notes what they added and removed.
func (m *merge) list(label string, base, theirs, mine []string) []string {
	if added := without(theirs, base); len(added) > 0 {
		m.notes = append(m.notes, label+" added: "+source.Few(added))
	}
	if removed := without(base, theirs); len(removed) > 0 {
		m.notes = append(m.notes, label+" removed: "+source.Few(removed))
	}
	return mergeLists(base, theirs, mine)
}

// mergeLists takes from mine what they removed, and appends what they added.
func mergeLists(base, theirs, mine []string) []string {
	if slices.Equal(mine, base) {
		return theirs
	}
	removed, added := without(base, theirs), without(theirs, base)
	return append(without(mine, removed), without(added, mine)...)
}

// without returns those of all that are not among others.
func without(all, others []string) []string {
	among := map[string]bool{}
	for _, other := range others {
		among[other] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(item string) bool { return among[item] })
}
