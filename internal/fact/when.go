package fact

import (
	"cmp"
	"time"
)

// When is the time at which something was said, as exactly as its source tells. The zero When is "undated".
type When struct {
	// Date is the day in the source's own zone.
	Date Date `json:"date,omitzero"`
	// Issued is the moment, with the source's own offset. It is zero if the source gives no time of day.
	Issued time.Time `json:"issued,omitzero"`
	// Before is set on a text that has only its day and was updated on that day. It is the moment of the first update.
	Before time.Time `json:"before,omitzero"`
	// Seen is when a watch first found it. It is zero outside a watch, and for what the first tick found.
	Seen time.Time `json:"seen,omitzero"`
	// Banner marks what a site shows for as long as it holds. Without a date it may be of any age, and is older than nothing.
	Banner bool `json:"banner,omitempty"`
}

// At returns the When of a moment.
func At(t time.Time) When { return When{Date: DateOf(t), Issued: t} }

// String is for people: "2025-03-10 07:15 -04:00", "2025-03-10" or "undated".
func (w When) String() string {
	switch {
	case !w.Issued.IsZero():
		return MomentText(w.Issued)
	case w.Date != "":
		return string(w.Date)
	case !w.Seen.IsZero():
		return "first seen " + MomentText(w.Seen)
	}
	return "undated"
}

// MomentText writes a moment for people, to the minute and with its own offset.
func MomentText(t time.Time) string {
	if _, offset := t.Zone(); offset == 0 {
		return t.Format("2006-01-02 15:04 UTC")
	}
	return t.Format("2006-01-02 15:04 -07:00")
}

// Compare returns a positive number if w is later than other, a negative one if it is earlier, and 0 if they cannot be
// ordered. The sources' own times come first. Where those do not tell, what a watch found later is later, and after that
// a dated statement is later than an undated one. A day without a time is not ordered against a moment of that day,
// unless Before tells.
func (w When) Compare(other When) int {
	bySeen := w.Seen.Compare(other.Seen)
	byDate := cmp.Compare(w.Date, other.Date)
	switch {
	case !w.Issued.IsZero() && !other.Issued.IsZero():
		return cmp.Or(w.Issued.Compare(other.Issued), bySeen)
	case w.isBefore(other):
		return -1
	case other.isBefore(w):
		return 1
	case w.Banner && w.Date == "" || other.Banner && other.Date == "":
		return bySeen
	case w.Date == "" || other.Date == "":
		return cmp.Or(bySeen, byDate)
	}
	return cmp.Or(byDate, bySeen)
}

func (w When) isBefore(other When) bool { return !w.Before.IsZero() && !other.Issued.Before(w.Before) }

// Follows reports whether w is known to be later than other. That other is merely undated is not enough.
func (w When) Follows(other When) bool {
	return w.Compare(other) > 0 && (other.Date != "" || w.Seen.After(other.Seen))
}

// Same reports whether w and other tell the same time.
func (w When) Same(other When) bool {
	return w.Date == other.Date && w.Issued.Equal(other.Issued) && w.Seen.Equal(other.Seen)
}
