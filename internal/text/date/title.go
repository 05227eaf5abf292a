package date

import (
	"regexp"

	"factflow/internal/fact"
)

var (
	// eventTitle has a word that makes the date in a title that of an event, or ends with one that leads to such a date.
	eventTitle = regexp.MustCompile(`\b(?:planned|plans?|schedules?|calendar|agenda|upcoming|forecast|outlook|expected|projected|proposed|` +
		`effective|starting|beginning|ending|opening|reopening|closing|deadlines|events|meetings|hearings|clinics|workshops)\b|` +
		`\b(?:for|on|of|by|from|since|to|before|after)$`)
	statusFor = regexp.MustCompile(`\bstatus (?:for|on)$`)
)

// Title returns the time that ends the title of a table, as in "Shelter status – April 14, 2026". It is zero if there is
// none, or if it is that of an event: "Closures planned for April 14".
func (p Parser) Title(title string) fact.When {
	line := plainLine(title)
	mentions := Find(line)
	if len(title) > longestLine || len(mentions) != 1 || !mentions[0].HasDay {
		return fact.When{}
	}
	m := mentions[0]
	before := statusFor.ReplaceAllString(labelWords(line[:m.Start]), "status")
	isFraction := !m.HasYear && !m.HasTime && cut(m.In(line)).shape == "NN" // as in "Shelters 1/2"
	if labelWords(line[m.End:]) != "" || isFraction || otherTime.MatchString(before) || eventTitle.MatchString(before) {
		return fact.When{}
	}
	when, _ := p.Parse(m.In(line)) // what cannot be read leaves it undated
	return when
}
