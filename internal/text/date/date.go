// Package date reads days and moments as people and programs write them.
package date

import (
	"strings"
	"time"

	"factflow/internal/fact"
)

// Parser reads dates and times. The zero Parser reads them in UTC.
type Parser struct {
	// Zone is that of a time which names none.
	Zone *time.Location
	// Near is the time of the surrounding document, if it is known. It supplies the year, the day or the offset that a
	// text leaves out.
	Near fact.When
}

// Parse reads a text that is a day or a moment and nothing else. Blank text gives the zero When.
func (p Parser) Parse(text string) (fact.When, error) { return p.Column(nil)(text) }

// Column returns a Parse for the values of one column, some of which may settle whether others put the day or the month first.
func (p Parser) Column(values []string) func(string) (fact.When, error) {
	parseDay := fact.DateParser(values)
	return func(text string) (fact.When, error) {
		moment, err := time.Parse(time.RFC3339, strings.TrimSpace(text))
		if err == nil {
			return fact.At(moment), nil
		}
		day, err := parseDay(text)
		return fact.When{Date: day}, err
	}
}

// Head returns the time that a document states in its first lines: in a header line, a byline or a dateline.
// It is zero if they state none.
func (p Parser) Head(lines []string) fact.When {
	for _, line := range lines {
		when, err := p.Parse(line)
		if err == nil && when.Date != "" {
			return when
		}
	}
	return fact.When{}
}
