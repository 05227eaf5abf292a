package updates

import (
	"slices"
	"time"

	"factflow/internal/fact"
)

// originalText returns entries for the whole text, which the updates are then laid over. Where updates were added to an
// earlier text, that text is older than they are, although the document as a whole may bear the newest time, own.
func (r *reading) originalText(own fact.When) []fact.Entry {
	whole := fact.Entry{Span: fact.Span{End: len(r.Text)}}
	at := slices.IndexFunc(r.markers, func(m *marker) bool { return m.label == original })
	if at < 0 && !slices.ContainsFunc(r.updates, isAddition) {
		return []fact.Entry{whole}
	}
	earliest, newest := slices.MinFunc(r.updates, byTime).when, r.newest().when
	first := r.firstPosted()
	switch {
	case first.Date == "":
		whole.Undated = own.Date != ""
	case first.Compare(earliest) < 0, first.Date == earliest.Date && first.Issued.IsZero() && !earliest.Issued.IsZero():
		whole.When = first
	case at < 0 && first.Date > newest.Date:
		// The document was issued anew on a later day, with an old note in it.
	case !earliest.Issued.IsZero() && (at < 0 || first.Date == earliest.Date):
		whole.When = fact.When{Date: earliest.Date} // at the latest
	default:
		whole.Undated = at >= 0 || first.Date > earliest.Date
	}
	// What stands above a log that runs backwards sums it up.
	top := r.updates[0]
	if len(r.updates) > 1 && top == r.newest() && own.Compare(newest) >= 0 {
		whole.Start = r.sentences[top.sentence].Start
	}
	return []fact.Entry{whole}
}

func isAddition(m *marker) bool { return m.label == added || m.label == revised }

// firstPosted returns the time in the document's header, which is older than the document's own if that is an update's.
func (r *reading) firstPosted() fact.When {
	header := r.markers[0]
	if header != r.updates[0] && header.alone && header.label <= posted && header.HasYear && !r.hasProseBefore(header) &&
		header.when.Date != "" && header.when.Date <= r.Date && header.when.Compare(r.When()) <= 0 {
		return header.when
	}
	return r.When()
}

// putBeforeUpdates orders what has only a day before the first update of that day.
func (r *reading) putBeforeUpdates(entries []fact.Entry) {
	first := map[fact.Date]time.Time{}
	hasOriginal := slices.ContainsFunc(r.markers, func(m *marker) bool { return m.label == original })
	for _, m := range r.updates {
		known := first[m.when.Date]
		if (isAddition(m) || hasOriginal) && !m.when.Issued.IsZero() && (known.IsZero() || m.when.Issued.Before(known)) {
			first[m.when.Date] = m.when.Issued
		}
	}
	// An update that gives only its day may be the last of that day.
	dayOnly := map[int]bool{}
	for _, m := range r.updates {
		dayOnly[r.sentences[m.sentence].Start] = isAddition(m)
	}
	for i, e := range entries {
		if e.Issued.IsZero() && !dayOnly[e.Start] {
			entries[i].Before = first[e.Date]
		}
	}
}
