package claims

import (
	"time"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
)

// AsOfFields are the columns that say as of when a claim is judged. There is no "date" among their names: in a log of
// rumors that is when one was heard, and reading it so would hide the sources that answer it.
func AsOfFields() []textfile.Field {
	return []textfile.Field{
		{Key: "as_of", Names: []string{"as of", "as of date"}, Date: true},
		{Key: "as_of_time", Names: []string{"as of time"}, Date: true},
	}
}

// ParseAsOf reads a day or a moment that a user has typed. A time alone is today's.
func ParseAsOf(text string, zone fact.Zone) (fact.When, error) {
	location := zone.Location()
	today := fact.When{Date: fact.DateOf(time.Now().In(location))}
	return date.Parser{Zone: location, Near: today, Strict: true}.Parse(text)
}

// ReadAsOf returns each row's day or moment from its AsOfFields, or the zero When if it has none. A time alone belongs
// to the day beside it.
func ReadAsOf(rows []textfile.Row, zone fact.Zone) ([]fact.When, error) {
	dates := date.Parser{Zone: zone.Location(), Strict: true}
	column := make([]string, len(rows))
	for i, row := range rows {
		if !textfile.Missing(row.Fields["as_of"]) {
			column[i] = row.Fields["as_of"]
		}
	}
	parse := dates.Column(column)
	times := make([]fact.When, len(rows))
	for i, row := range rows {
		var err error
		times[i], err = parse(column[i])
		if err != nil {
			return nil, row.Errorf("as_of: %w", err)
		}
		if textfile.Missing(row.Fields["as_of_time"]) {
			continue
		}
		dates.Near = times[i]
		times[i], err = dates.Parse(row.Fields["as_of_time"])
		if err != nil {
			return nil, row.Errorf("as_of_time: %w", err)
		}
	}
	return times, nil
}
