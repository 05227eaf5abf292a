// Package updates finds the parts of a document that were written at a time of their own: the entries of a log, and
// the updates that were pasted into a page.
//
// It finds the lines that open with a time (marker.go), completes those times (times.go, year.go), tells a log from a
// calendar (log.go), gives each update its stretch of the text (extent.go), and dates the text that they were
// added to (original.go).
package updates

import (
	"cmp"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/text/date"
	"factflow/internal/text/sentence"
)

// reading is a document whose updates are being looked for.
type reading struct {
	*fact.Document
	dates     date.Parser
	sentences []fact.Sentence
	// markers are all that were found, in order, and updates those that open an update.
	markers, updates []*marker
	// around is a day near the first marker, if neither the document nor a marker has a year.
	around fact.When
}

// Date adds an entry to doc for each of its updates. The entries that it has keep their own time; a table's row that has
// none takes that of the update in which it stands. A log that states no time of its own gets that of its newest entry.
// The time taken is linear in the text.
//
// copyright is the year of a notice outside the text, or 0. The error says that there are updates whose year nothing tells.
func Date(doc *fact.Document, dates date.Parser, copyright int) error {
	if !mayHaveUpdates(doc) {
		return nil
	}
	r := reading{Document: doc, dates: dates, sentences: sentence.SplitAll(*doc)}
	r.findMarkers()
	err := r.findYear(copyright)
	if err != nil {
		return err
	}
	r.chooseUpdates()
	if len(r.updates) == 0 {
		return nil
	}
	own := r.ownTime()
	sections, notes := r.extents()
	var posts, rows []fact.Entry
	for _, e := range doc.Entries {
		if isRow(e) {
			rows = append(rows, e)
		} else {
			posts = append(posts, e)
		}
	}
	entries := overlay(overlay(r.originalText(own), posts), overlay(sections, notes))
	r.putBeforeUpdates(entries)
	for i, row := range rows {
		if row.Date == "" {
			around := (&fact.Document{Entries: entries}).EntryAt(row.Start)
			rows[i].When, rows[i].Undated = around.When, around.Undated
		}
	}
	doc.SetWhen(own)
	doc.Entries = slices.DeleteFunc(overlay(entries, rows), func(e fact.Entry) bool { return e == fact.Entry{Span: e.Span} })
	return nil
}

func isRow(e fact.Entry) bool { return e.Row != 0 || e.Statement != "" }

// ownTime returns the time of the document as a whole: the one that it states, or else that of a log's newest entry.
func (r *reading) ownTime() fact.When {
	if len(r.updates) < 2 || r.Date != "" && !r.datedBy(r.updates[0]) {
		return r.When()
	}
	return r.newest().when
}

// datedBy reports whether the document seems to have its time only from m, which was taken for its header.
func (r *reading) datedBy(m *marker) bool {
	return m == r.markers[0] && m.alone && m.when.Date == r.Date && m.when.Issued.Equal(r.Issued)
}

func (r *reading) newest() *marker { return slices.MaxFunc(r.updates, byTime) }

// byTime orders markers, with a whole day before its moments.
func byTime(a, b *marker) int {
	return cmp.Or(a.when.Compare(b.when), a.when.Issued.Compare(b.when.Issued))
}

// overlay returns over, and the parts of under that it leaves free. Both lists are in order and without overlaps.
func overlay(under, over []fact.Entry) []fact.Entry {
	var all []fact.Entry
	covered := 0
	for _, e := range under {
		for len(over) > 0 && over[0].Start < e.End {
			before := e
			before.Span = fact.Span{Start: max(e.Start, covered), End: over[0].Start}
			all = append(all, before, over[0])
			covered, over = over[0].End, over[1:]
		}
		e.Start = max(e.Start, covered)
		all = append(all, e)
	}
	return slices.DeleteFunc(append(all, over...), func(e fact.Entry) bool { return e.Empty() })
}
