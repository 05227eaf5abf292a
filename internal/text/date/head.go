package date

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
)

// longestLine is how many bytes of a line are looked at. A longer line is a paragraph, which can only open with a dateline.
const longestLine = 240

var (
	markup   = strings.NewReplacer("*", "", "__", "", "`", "", "\u00a0", " ", "\u202f", " ")
	yearWord = regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)(?:\D|$)`)
	// timeField is a form's "Time: 1800", whose figures only the label tells from a year.
	timeField = regexp.MustCompile(`(?i)((?:^|\d[ \t,;|]+)time: *(?:[01]\d|2[0-3]))([0-5]\d)($|[^\d/.-])`)
)

// headDate is a date in a document's head.
type headDate struct {
	Mention
	text string
	role role
	// line is its line's index, and labelled says that only a label stands before it.
	line     int
	labelled bool
}

// Head returns the time that a document states in its first lines: in a header line, a byline, a dateline or its title.
// It is zero if they state none. The time of the last update is preferred to that of the first posting. A deadline, an
// expiry, the time of the next update and a date inside a sentence are never taken.
func (p Parser) Head(lines []string) fact.When {
	dates := headDates(lines)
	for _, d := range dates {
		p.shown |= orderShownBy(d.text)
	}
	// The whole dates come first, since they tell the year or the day of the others.
	best := p.bestOf(dates, func(d headDate) bool { return d.HasYear })
	if best.Date != "" {
		p.Near = best
	}
	if p.Near.Date == "" {
		p.Near = p.yearFrom(dates, lines)
	}
	best = p.bestOf(dates, func(d headDate) bool { return d.HasDay })
	if best.Date != "" {
		p.Near = best
	}
	return p.bestOf(dates, func(headDate) bool { return true })
}

// IsHeader reports whether a line gives a document's time and says nothing else, as "Issued: March 10, 2025" does.
func IsHeader(line string) bool {
	if len(line) > longestLine {
		return false
	}
	dates := headDates([]string{line})
	for _, d := range dates {
		if d.role < issued || !d.labelled {
			return false
		}
	}
	return len(dates) > 0 && labelWords(plainLine(line)[dates[len(dates)-1].End:]) == ""
}

// plainLine returns the start of a line without Markdown's marks, and with a colon in the time of a timeField.
func plainLine(line string) string {
	line = strings.ToValidUTF8(line[:min(len(line), longestLine)], "")
	line = strings.Trim(markup.Replace(line), "#>_ \t\r")
	if !strings.Contains(line, ":") {
		return line
	}
	return timeField.ReplaceAllString(line, "$1:$2$3")
}

func headDates(lines []string) []headDate {
	var dates []headDate
	above := ""
	for number, whole := range lines {
		line := plainLine(whole)
		if strings.Trim(line, "-=") == "" {
			continue
		}
		mentions := Find(line)
		for i, m := range mentions {
			s := setting{above: above, before: line[:m.Start], after: line[m.End:], first: i == 0, last: i == len(mentions)-1}
			if !s.first {
				s.before = line[mentions[i-1].End:m.Start]
			}
			if !s.last {
				s.after = line[m.End:mentions[i+1].Start]
			}
			d := headDate{Mention: m, text: m.In(line), line: number}
			d.role, d.labelled = s.role()
			if len(whole) > longestLine && (d.labelled || d.role != issued) || isStray(d, s, dates) {
				d.role = unrelated
			}
			dates = append(dates, d)
		}
		above = plainLine(whole[max(0, len(whole)-longestLine):])
	}
	return dates
}

// isStray reports whether d is only a part of a date, with no label and no header beside it: "March 15" or "6 p.m.".
func isStray(d headDate, s setting, earlier []headDate) bool {
	if d.HasYear || d.HasDay && d.HasTime || labelWords(s.before) != "" || roleOfLabel(labelWords(s.above)) != unrelated {
		return false
	}
	if d.HasDay || len(earlier) == 0 {
		return true
	}
	last := earlier[len(earlier)-1]
	return last.role == unrelated || last.line < d.line-1 || !d.labelled
}

// bestOf returns the document's time as the admitted dates give it.
func (p Parser) bestOf(dates []headDate, admit func(headDate) bool) fact.When {
	var best fact.When
	bestRole := unrelated
	for _, d := range dates {
		if d.role == unrelated || !admit(d) {
			continue
		}
		when, err := p.Parse(d.text)
		if err != nil {
			continue
		}
		if replaces(when, d.role, best, bestRole) {
			best, bestRole = when, max(d.role, bestRole)
		}
	}
	return best
}

// replaces reports whether a date further down a head is a better sign of the document's time than the best so far.
func replaces(when fact.When, r role, best fact.When, bestRole role) bool {
	sameDay := when.Date == best.Date
	switch {
	case bestRole == unrelated:
		return true
	case sameDay && best.Issued.IsZero():
		return r > effective || bestRole == effective
	case sameDay && when.Issued.IsZero():
		return bestRole == effective && r > effective
	case min(r, bestRole) >= issued && max(r, bestRole) == updated:
		return when.Compare(best) > 0 // figures "as of" an earlier time do not make a report older
	}
	return r > bestRole
}

// yearFrom returns a day close to the document's, for a head whose own date has no year: another whole date in it, or
// else its own date in a year that it names, if the weekday agrees.
func (p Parser) yearFrom(dates []headDate, lines []string) fact.When {
	for _, d := range dates {
		s := cut(d.text)
		if d.role == unrelated || !d.HasDay || d.HasYear {
			continue
		}
		for _, other := range dates {
			near, err := p.Parse(other.text)
			if err != nil {
				continue
			}
			// A date that is months away, such as that of an earlier flood, says nothing of this document's year.
			beside := Parser{Near: fact.When{Date: near.Date}, shown: p.shown}
			nearDay, _ := beside.nearDay()
			day, err := beside.dayOf(s)
			if err == nil && day.Sub(nearDay).Abs() <= 3*offsetDistance {
				return fact.When{Date: fact.DateOf(day)}
			}
		}
		for _, year := range yearWord.FindAllStringSubmatch(strings.Join(lines, "\n"), mostTries) {
			day, err := Parser{Near: fact.When{Date: fact.Date(year[1] + "-07-01")}, shown: p.shown}.dayOf(s)
			if err == nil && s.hasWeekday && day.Format("2006") == year[1] {
				return fact.When{Date: fact.DateOf(day)}
			}
		}
	}
	return fact.When{}
}
