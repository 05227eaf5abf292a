package date

import (
	"regexp"
	"strings"
	"unicode"

	"factflow/internal/fact"
)

// clockInName follows a day. It may have the hour, the minute and what follows them: am, pm or a zone.
const clockInName = `(?:(?:[-_ T]|[-_ ]at[-_ ])?(?:(\d\d?)[-_.:h]?(\d\d)(?:[-_.:]?[0-5]\d)?|(\d\d?))` +
	`(?:[-_ ]?([ap]m))?(?:[-_ ]?(z|utc|gmt|(?:[ecmph]|ak)[sd]t))?(?:[^\da-z]|$)|\D|$)`

// The first group of each form is the day, and the others are those of clockInName.
var (
	yearFirst = regexp.MustCompile(`(?i)(?:^|\D)((?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d)` + clockInName)
	yearLast  = regexp.MustCompile(`(?i)(?:^|\D)(\d\d?[-_.]\d\d?[-_.](?:19|20)\d\d)` + clockInName)
	// shortYear takes no year before 2020 after a full stop, where a low number is more likely a version's.
	shortYear = regexp.MustCompile(`(?i)(?:^|\D)(\d\d?[-_]\d\d?[-_]\d\d|\d\d?\.\d\d?\.[23]\d)` + clockInName)
)

var (
	versionLabel = regexp.MustCompile(`(?i)(?:(?:^|[^a-z])v|(?:^|[^a-z])(?:ver|version|build)[-_. ]?|\d\.)$`)
	// numberBefore and numberAfter make three short numbers a part of a longer run.
	numberBefore = regexp.MustCompile(`\d[-_.]$`)
	numberAfter  = regexp.MustCompile(`^(?:\d|[-_.]\d{1,3}(?:[-_. ]|$))`)
	dashed       = strings.NewReplacer("_", "-", ".", "-")
)

// InName returns the time in the name of a file, without its extension: "update-2025-03-10-0715", "20250310T071500Z",
// "sitrep 10 March 2025" or "update 03-14-2025". It is zero if the name has none, or one with two readings.
func (p Parser) InName(name string) fact.When {
	when := p.inWords(name)
	if when.Date != "" {
		return when
	}
	first, last := yearFirst.FindStringSubmatch(name), yearLastIn(name)
	// In 04-15-2026_1015, what looks like a month and a day after the year is the time.
	if first != nil && (last == nil || len(first[1]) != len("2026_1015")) {
		when = p.inFigures("", first)
	}
	if when.Date != "" || last == nil {
		return when
	}
	return p.inFigures(weekdayIn(name), last)
}

// yearLastIn returns the groups of a date that ends with its year, or nil. The number of a version is none.
func yearLastIn(name string) []string {
	for _, form := range []*regexp.Regexp{yearLast, shortYear} {
		at := form.FindStringSubmatchIndex(name)
		if at == nil {
			continue
		}
		before, after := name[:at[2]], name[at[3]:]
		inRun := form == shortYear && (numberBefore.MatchString(before) || numberAfter.MatchString(after))
		if !inRun && !versionLabel.MatchString(before) {
			return form.FindStringSubmatch(name)
		}
	}
	return nil
}

func weekdayIn(name string) string {
	for _, word := range strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		_, isWeekday := weekdays[word]
		if isWeekday {
			return word
		}
	}
	return ""
}

// inFigures reads the groups of one of the forms. weekday may be empty.
func (p Parser) inFigures(weekday string, m []string) fact.When {
	day, hour, minute, half, zone := dashed.Replace(m[1]), m[2], m[3], m[5], m[6]
	clock := ""
	switch {
	case len(hour) == 2, hour != "" && half != "":
		clock = hour + ":" + minute + " " + half + " " + zone
	case half != "":
		clock = m[4] + " " + half + " " + zone
	}
	when, _ := p.Parse(day + " " + weekday + " " + clock) // digits that are no date leave it undated
	return when
}

func (p Parser) inWords(name string) fact.When {
	name = strings.NewReplacer("_", " ", "-", " ").Replace(name)
	for _, m := range Find(name) {
		shape := cut(m.In(name)).shape
		if shape == "MNY" || shape == "NMY" {
			when, _ := p.Parse(m.In(name))
			return when
		}
	}
	return fact.When{}
}
