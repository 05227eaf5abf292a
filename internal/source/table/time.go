package table

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// updatedLine matches the end of a line that says when a table was brought up to date. Its group is the time.
var updatedLine = regexp.MustCompile(`(?i)[(\s,–—-]*\b(?:last )?(?:updated|revised|(?:current )?as (?:of|at)|last update)\b` +
	`(?: on| at)?:? ?((?:\w+\.?,? ){0,3}(?:\d|noon|midnight).{0,60}?)\)?$`)

// The words of a column that says when its row was written, best first, and those that may stand beside them. Any other word makes
// it another time, as in "Next update" or "Updated deadline".
var updatedWords = []string{
	" updated update lastupdated lastupdate modified edited edit revised changed refreshed actualizado ",
	" as asof timestamp stamp checked verified confirmed ",
	" reported report observed pub pubdate published posted ",
}

const (
	besideWords = " last latest most recent date day time datetime dt at on of when status info data record local "
	zoneWords   = " utc gmt et est edt ct cst cdt mt mst mdt pt pst pdt akst akdt hst ast "
	// logWords name a column that makes a table a log, whose plain "Date" and "Time" are those of its entries.
	logWords = " update message entry report status condition reading stage level "
)

// updatedRank returns the place of a column's name in updatedWords, or -1.
func updatedRank(name string) int {
	rank := -1
	for _, word := range words(name[:min(len(name), longestLabel)]) {
		own := slices.IndexFunc(updatedWords, func(list string) bool { return strings.Contains(list, " "+word+" ") })
		switch {
		case own >= 0:
			rank = own
		case !listed(besideWords+zoneWords, word):
			return -1
		}
	}
	return rank
}

// isStamp reports whether a line has only a name such as "Last updated" and its time.
func isStamp(l line) bool {
	return l.filled() == 2 && updatedRank(l.first().text) >= 0 && updatedLine.MatchString(pairs(l))
}

// times tells when each row of a part was written.
type times struct {
	dates date.Parser
	// above is the time of the last line that said "as of" or "updated".
	above fact.When
	// columns has the best first.
	columns []timeColumn
	parse   func(string) (fact.When, error)
}

// timeColumn is a column of days or moments, or two that hold the day and the time.
type timeColumn struct {
	columns []int
	// zone is the one that the column's name gives, as in "Updated (UTC)".
	zone string
	// strict says that the name leaves a doubt, so that only a whole moment, and none after the table's own, counts.
	strict bool
}

func (p part) times(dates date.Parser) times {
	var titles []string
	for _, l := range p.titles {
		titles = append(titles, pairs(l))
	}
	if head := dates.Head(titles); head.Date != "" {
		dates.Near = head
	}
	t := times{dates: dates}
	for _, l := range p.titles {
		t.read(l)
	}
	if at := slices.IndexFunc(p.body, isStamp); at >= 0 && p.header == nil {
		t.read(p.body[at])
	}
	t.columns = p.timeColumns()
	if t.columns == nil {
		return t
	}
	// A date in any column may tell whether the table puts the day or the month first.
	var days []string
	for _, l := range p.body {
		for _, c := range l.cells {
			if l.owns(c) && len(c.text) <= longestLabel && date.MayOpen(c.text) && dayPattern.MatchString(c.text) {
				days = append(days, c.text)
			}
		}
	}
	t.parse = t.dates.Column(days)
	return t
}

// read takes the time from a line such as "Shelters as of 4 p.m.".
func (t *times) read(l line) {
	text := pairs(l)
	if len(text) > longestRepeat {
		return
	}
	match := updatedLine.FindStringSubmatch(text)
	if match == nil || strings.Contains(strings.ToLower(text), "be updated") {
		return
	}
	stated := match[1]
	if stored := l.at(len(l.places) - 1); l.filled() == 2 && stored != nil {
		stated = cmp.Or(stored.time, stated)
	}
	when, err := t.dates.Parse(stated)
	if err == nil && when.Date != "" {
		t.above, t.dates.Near = when, when
	}
}

// of returns the time of a row. A cell that cannot be read stays in the statement as written, and gives none.
// The error is that of a date with two readings, where nothing else dates the row.
func (t times) of(l line) (fact.When, error) {
	var unclear error
	for _, c := range t.columns {
		when, err := t.parse(c.text(l))
		if err != nil && !c.strict {
			when, err = t.parse(l.time(c.columns[0]))
		}
		planned := c.strict && t.dates.Near.Date != "" && when.Date > t.dates.Near.Date
		if err == nil && when.Date != "" && !planned {
			return when, nil
		}
		if errors.Is(err, date.ErrOrder) && !c.strict && t.above.Date == "" {
			unclear = err
		}
	}
	return t.above, unclear
}

func (c timeColumn) text(l line) string {
	var texts []string
	for _, column := range c.columns {
		texts = append(texts, l.time(column))
	}
	text := strings.TrimSpace(strings.Join(texts, " "))
	if len(text) > longestLabel {
		return ""
	}
	if strings.Contains(text, ":") && c.zone != "" {
		return text + " " + c.zone
	}
	return text
}

// timeColumns finds the columns that date the rows.
func (p part) timeColumns() (found []timeColumn) {
	const most = 4
	names := p.names()
	is := func(column int, name string) bool {
		if column < 0 || column >= len(names) {
			return false
		}
		return slices.Equal(slices.DeleteFunc(words(names[column]), func(word string) bool { return listed(zoneWords, word) }), []string{name})
	}
	isLog := slices.ContainsFunc(names, func(name string) bool { return listed(logWords, strings.ToLower(name)) })
	hasUpdates := slices.ContainsFunc(names, func(name string) bool { return listed(" update ", strings.ToLower(name)) })
	for rank := range updatedWords {
		for column, name := range names {
			// Figures under "Reported" or "Confirmed" are counts.
			if len(found) == most || updatedRank(name) != rank || rank > 0 && !p.holds(column, day, clock, coded) {
				continue
			}
			c := timeColumn{columns: []int{column}}
			for _, other := range []int{column + 1, column - 1} {
				related := other >= 0 && other < len(names) && (updatedRank(names[other]) == rank || is(other, "time") || is(other, "date"))
				switch {
				case !related || len(c.columns) > 1:
				case p.holdsOnlyDays(column) && p.holds(other, clock, number):
					c.columns = []int{column, other}
				case p.holdsOnlyDays(other) && p.holds(column, clock, number):
					c.columns = []int{other, column}
				}
			}
			found = append(found, c)
		}
	}
	for column := 0; column < len(names) && found == nil; column++ {
		switch {
		case isLog && is(column, "date") && is(column+1, "time"):
			found = []timeColumn{{columns: []int{column, column + 1}, strict: true}}
		case hasUpdates && (is(column, "date") || is(column, "time")):
			found = []timeColumn{{columns: []int{column}, strict: true}}
		}
	}
	for i, c := range found {
		for _, column := range c.columns {
			found[i].zone = cmp.Or(zoneIn(names[column]), found[i].zone)
		}
	}
	return found
}

func zoneIn(name string) string {
	for _, word := range words(name) {
		if listed(zoneWords, word) {
			return strings.ToUpper(word)
		}
	}
	return ""
}

// holds reports whether some cell of a column has one of the shapes.
func (p part) holds(column int, shapes ...shape) bool {
	return slices.ContainsFunc(p.body, func(l line) bool { return l.at(column) != nil && slices.Contains(shapes, shapeOf(l.time(column))) })
}

// holdsOnlyDays reports whether a column has days, and no time of day with any.
func (p part) holdsOnlyDays(column int) bool {
	return p.holds(column, day) && !slices.ContainsFunc(p.body, func(l line) bool { return strings.Contains(l.time(column), ":") })
}
