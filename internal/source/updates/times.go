package updates

import (
	"cmp"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// readDays takes a missing year from the marker above, so that a long log may run into another year.
func (r *reading) readDays() {
	var column []string
	for _, m := range r.markers {
		column = append(column, m.written)
	}
	p := r.dates.WithOrderOf(column)
	p.Near = cmp.Or(r.around, r.When())
	for _, m := range r.markers {
		if p.Near.Date == "" && m.HasYear {
			p.Near, _ = p.Parse(m.written)
		}
	}
	for _, m := range r.markers {
		if !m.HasDay {
			continue
		}
		m.when, _ = p.Parse(m.written) // what cannot be read stays undated, and opens no update
		p.Near = near(m.when, p.Near)
	}
}

// near returns a time's day, with the moment that tells the offset: its own, or else the one known so far.
func near(when, known fact.When) fact.When {
	return fact.When{Date: cmp.Or(when.Date, known.Date), Issued: cmp.Or(when.Issued, known.Issued)}
}

// readTimes gives a day to the markers that have only a time.
func (r *reading) readTimes(chosen map[*marker]bool) {
	p := date.Parser{Zone: r.dates.Zone}
	section := r.When()
	inCalendar := false
	for i, m := range r.markers {
		if m.HasDay && m.alone {
			inCalendar = !chosen[m] && i > 0
			if chosen[m] {
				section = near(m.when, section)
			}
		}
		if m.HasDay || !m.HasTime || inCalendar && m.label == unlabelled {
			continue
		}
		p.Near = near(r.EntryAt(r.sentences[m.sentence].Start).When, section)
		m.when, _ = p.Parse(m.written)
		// An update in the small hours, to a notice of the evening, is of the next day.
		const evening, dawn = 18, 6
		if m.label == added && m.when.Date == r.Date && r.Issued.Hour() >= evening && !m.when.Issued.IsZero() && m.when.Issued.Hour() < dawn {
			m.when = fact.At(m.when.Issued.AddDate(0, 0, 1))
		}
	}
}
