package file

import (
	"cmp"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
)

// recordTimes reads each field of dates as a column, so that some rows can settle whether others put the day or the month first.
type recordTimes struct {
	zone    *time.Location
	columns map[string]func(string) (fact.When, error)
}

func newRecordTimes(rows []textfile.Row, dates date.Parser) recordTimes {
	t := recordTimes{zone: cmp.Or(dates.Zone, time.UTC), columns: map[string]func(string) (fact.When, error){}}
	for _, f := range fields {
		if !f.Date {
			continue
		}
		values := make([]string, len(rows))
		for i, row := range rows {
			values[i] = row.Fields[f.Key]
		}
		dates.Strict = f.Key == "expires"
		t.columns[f.Key] = dates.Column(values)
	}
	return t
}

func (t recordTimes) read(row textfile.Row, key string) (fact.When, error) {
	value := strings.TrimSpace(row.Fields[key])
	if textfile.Missing(value) {
		return fact.When{}, nil
	}
	// Under "date", programs write midnight for a day without a time. In the other fields it is meant.
	moment, err := time.Parse(time.RFC3339, value)
	if err == nil && key != "date" {
		return fact.At(moment), nil
	}
	return t.columns[key](value)
}

// when is the record's date, made exact by "issued" and replaced by a later "updated". Those two may hold other things, such as
// "yes", and then count for nothing.
func (t recordTimes) when(row textfile.Row) (fact.When, error) {
	when, err := t.read(row, "date")
	if err != nil {
		return when, row.Errorf("date: %w", err)
	}
	issued, _ := t.read(row, "issued")
	if when.Date == "" || issued.Date == when.Date && !issued.Issued.IsZero() {
		when = issued
	}
	updated, _ := t.read(row, "updated")
	if updated.Compare(when) > 0 || updated.Date == when.Date && when.Issued.IsZero() {
		when = updated
	}
	return when, nil
}

// expiry reads a moment. A day alone lasts to its end.
func (t recordTimes) expiry(row textfile.Row) (time.Time, error) {
	when, err := t.read(row, "expires")
	if err != nil || when.Date == "" || !when.Issued.IsZero() {
		return when.Issued, err
	}
	day, err := time.ParseInLocation(time.DateOnly, string(when.Date), t.zone)
	if strings.Contains(row.Fields["expires"], ":") {
		return day, err // midnight, which package date takes for no time
	}
	return day.AddDate(0, 0, 1).Add(-time.Second), err
}
