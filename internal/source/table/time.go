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

// dayCount matches a spreadsheet's date that has lost its format.
var dayCount = regexp.MustCompile(`^4\d{4}(?:[.,]\d+)?$`)

// militaryTime matches a time of day such as 0915.
var militaryTime = regexp.MustCompile(`(?i)^([012]?\d)([0-5]\d)(?: ?h(?:rs|ours)?)?$`)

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
	head := dates.Head(titles)
	for _, title := range titles {
		head = cmp.Or(head, dates.Title(title))
	}
	if head.Date != "" {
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
// The error is that of a date with two readings or without its format, where nothing else dates the row.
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
		mendable := errors.Is(err, date.ErrOrder) || dayCount.MatchString(c.text(l))
		if mendable && !c.strict && t.above.Date == "" {
			unclear = err
		}
	}
	return t.above, unclear
}

func (c timeColumn) text(l line) string {
	var texts []string
	for _, column := range c.columns {
		text := l.time(column)
		if len(texts) > 0 {
			text = militaryTime.ReplaceAllString(text, "$1:$2")
		}
		texts = append(texts, text)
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
