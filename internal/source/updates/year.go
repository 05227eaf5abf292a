package updates

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

const (
	// farthest is how far from an update a whole date may be to tell its year. One of an earlier flood tells nothing.
	farthest = 93 * 24 * time.Hour
	// mostDates bounds how many of a text's whole dates are tried.
	mostDates = 20
	// The years from cycleStart to cycleEnd have every calendar.
	cycleStart, cycleEnd = 2000, 2027
)

var errNoYear = errors.New("the updates' times have no year; write it in one of their headings, or put a date in the file's name")

// findYear sets around for an undated document whose markers have days and no year. The error says that it has updates
// which cannot be placed.
func (r *reading) findYear(copyright int) error {
	days := slices.DeleteFunc(slices.Clone(r.markers), func(m *marker) bool { return !m.HasDay })
	if r.Date != "" || len(days) == 0 || slices.ContainsFunc(days, func(m *marker) bool { return m.HasYear }) {
		return nil
	}
	whole := r.wholeDates()
	if slices.ContainsFunc(whole, func(day time.Time) bool { return r.placeNear(day, days) }) {
		return nil
	}
	if r.placeIn(max(copyright, date.CopyrightYear(r.Text)), days) {
		return nil
	}
	hasWeekday := slices.ContainsFunc(days, func(m *marker) bool { return m.HasWeekday })
	if hasWeekday && slices.ContainsFunc(whole, func(day time.Time) bool { return r.placeIn(day.Year(), days) }) {
		return nil
	}
	return r.refuseUpdates(days)
}

// refuseUpdates returns an error if the markers would open updates in a year that fits them. A calendar loses nothing.
func (r *reading) refuseUpdates(days []*marker) error {
	for year := cycleStart; year <= cycleEnd; year++ {
		if r.placeIn(year, days) {
			r.chooseUpdates()
			break
		}
	}
	if slices.ContainsFunc(r.updates, func(m *marker) bool { return m.HasDay }) {
		return errNoYear
	}
	r.around, r.updates = fact.When{}, nil
	for _, m := range r.markers {
		m.when = fact.When{}
	}
	return nil
}

// wholeDates returns the day in the document's name or address, and then those in its text, the latest first.
func (r *reading) wholeDates() []time.Time {
	var found []time.Time
	for _, line := range append(r.sentenceTexts(), r.Title) {
		for _, m := range date.Find(line) {
			when, err := r.dates.Parse(m.In(line))
			if err == nil && m.HasYear {
				found = append(found, dayOf(when))
			}
		}
	}
	slices.SortFunc(found, func(a, b time.Time) int { return b.Compare(a) })
	found = slices.Compact(found)
	found = found[:min(len(found), mostDates)]

	name := strings.TrimSuffix(filepath.Base(r.URL), filepath.Ext(r.URL))
	if strings.Contains(r.URL, "://") {
		name = strings.ReplaceAll(r.URL, "/", "-")
	}
	named := r.dates.InName(name)
	if named.Date == "" {
		return found
	}
	return slices.Insert(found, 0, dayOf(named))
}

func (r *reading) sentenceTexts() (texts []string) {
	for _, s := range r.sentences {
		texts = append(texts, s.In(r.Text))
	}
	return texts
}

// placeNear reports whether the markers can be read so that one of them is close to a day.
func (r *reading) placeNear(day time.Time, days []*marker) bool {
	placed := r.place(fact.When{Date: fact.DateOf(day)}, days)
	return slices.ContainsFunc(placed, func(other time.Time) bool { return other.Sub(day).Abs() <= farthest })
}

// placeIn reports whether the markers can be read so that the newest is in a year. The first may be in the year before.
func (r *reading) placeIn(year int, days []*marker) bool {
	for _, first := range []int{year, year - 1} {
		placed := r.place(fact.When{Date: fact.Date(fmt.Sprintf("%d-07-02", first))}, days)
		if placed != nil && slices.MaxFunc(placed, time.Time.Compare).Year() == year {
			return true
		}
	}
	return false
}

// place reads the markers from a day onwards, and returns their days if most can be read, which takes a weekday that agrees.
func (r *reading) place(around fact.When, days []*marker) (placed []time.Time) {
	r.around = around
	r.readDays()
	for _, m := range days {
		if m.when.Date != "" {
			placed = append(placed, dayOf(m.when))
		}
	}
	if 2*len(placed) <= len(days) {
		return nil
	}
	return placed
}

func dayOf(when fact.When) time.Time {
	day, _ := time.Parse(time.DateOnly, string(when.Date))
	return day
}
