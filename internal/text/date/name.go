package date

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
)

// inName has a day, year first, and maybe the hour, the minute and what follows them: am, pm or a zone.
var inName = regexp.MustCompile(`(?i)(?:^|\D)((?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d)` +
	`(?:(?:[-_ T]|[-_ ]at[-_ ])?(?:(\d\d?)[-_.:h]?(\d\d)(?:[-_.:]?[0-5]\d)?|(\d\d?))` +
	`(?:[-_ ]?([ap]m))?(?:[-_ ]?(z|utc|gmt|(?:[ecmph]|ak)[sd]t))?(?:[^\da-z]|$)|\D|$)`)

// InName returns the time in the name of a file, without its extension: "update-2025-03-10-0715", "20250310T071500Z" or
// "sitrep 10 March 2025". It is zero if the name has none.
func (p Parser) InName(name string) fact.When {
	when := p.inWords(name)
	m := inName.FindStringSubmatch(name)
	if when.Date != "" || m == nil {
		return when
	}
	day, hour, minute, half, zone := strings.ReplaceAll(m[1], "_", "-"), m[2], m[3], m[5], m[6]
	clock := ""
	switch {
	case len(hour) == 2, hour != "" && half != "":
		clock = hour + ":" + minute + " " + half + " " + zone
	case half != "":
		clock = m[4] + " " + half + " " + zone
	}
	when, _ = p.Parse(day + " " + clock) // digits that are no date leave it undated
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
