package quantity

import (
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

var functionWords = text.NewSet(`a an the this that these those of in on at to for from by with within without into onto over under about
	around as than and or but nor so if because while when where which who whom whose what is are was were be been being has have had
	do does did will would can could may might must shall should not no it its they their them he she his her we our you your i u there
	here also only just more less fewer least most up down out off per each all any some both after before since until till through during
	between now still yet already nearly almost approximately roughly s`)

// synonyms maps the things that disaster reports count to one word for each.
var synonyms = text.NewTable(map[string]string{
	"people":    "people, person, persons, individuals, residents, survivors, victims, applicants",
	"death":     "death, deaths, dead, died, die, killed, kills, fatalities, fatality, toll",
	"injury":    "injury, injuries, injured, hurt, wounded",
	"home":      "home, homes, house, houses, residences, dwellings",
	"household": "household, households, family, families",
	"worker":    "worker, workers, staff, personnel, employees, responders",
	"troop":     "troop, troops, soldiers, guardsmen",
	"center":    "center, centers, centre, centres, sites, locations",
	"rescue":    "rescue, rescued, rescues, saved",
	"power":     "power, electricity, outage, outages",
	"aid":       "aid, assistance, help, relief",
	"peak":      "peak, peaked, height, worst",
	"case":      "case, cases, infections, infected, positive",
	"recover":   "recover, recovered, recoveries, recovery",
	"review":    "review, reviews, reviewers, critics",
})

func (t *reading) isContent(i int) bool { return isLetter(t.word(i)) && !functionWords[t.word(i)] }

// stem is crude, since it only has to make two forms of a word equal.
func stem(word string) string {
	word = strings.TrimSuffix(word, "'s")
	if synonym, ok := synonyms[word]; ok {
		return synonym
	}
	if day, ok := english.Language.Weekdays[strings.TrimSuffix(word, "s")]; ok {
		return day.String()
	}
	for _, ending := range []string{"ies", "ing", "es", "ed", "s", "e", "y"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 3 {
			word = rest
			break
		}
	}
	return word[:min(len(word), 7)]
}

// setting is what a text says around a figure.
type setting struct {
	weekdays uint8              // on which a clock time holds
	definite bool               // "the $5 million package" takes its figure for granted
	nouns    []string           // what a count counts
	near     map[string]float64 // stems, weighted up to 1 by how closely they belong to the figure
}

// settingReach is in tokens on each side.
const settingReach = 20

func (t *reading) setting(f Figure) setting {
	s := setting{near: map[string]float64{}, definite: t.describes(f) && !t.is(f.core-1, "a", "an")}
	if f.Kind == Clock {
		s.weekdays = t.weekdaysOf(f)
	}
	for i := f.next; f.Kind == Count && i < f.next+6 && (t.isContent(i) || t.is(i, "-", "more")); i++ {
		if t.isContent(i) {
			s.nouns = append(s.nouns, stem(t.word(i)))
			if strings.HasSuffix(t.word(i), "s") {
				break
			}
		}
	}
	for _, side := range []struct{ from, step int }{{f.first - 1, -1}, {f.next, 1}} {
		weight := 1.0
		for n := range settingReach {
			switch i := side.from + n*side.step; {
			case t.isContent(i):
				word := stem(t.word(i))
				s.near[word] = max(s.near[word], weight)
				weight *= 0.88
			case isDigit(t.word(i)):
				weight *= 0.5
			case t.is(i, ",", ";", "and", "but", "while", "(", ")", "|"):
				weight *= 0.55
			}
		}
	}
	return s
}

// settings lets a count without a noun borrow one, as in "2 million homes, down from 4 million".
func (t *reading) settings(figures []Figure) []setting {
	all := make([]setting, len(figures))
	var counted []string
	for i, f := range figures {
		all[i] = t.setting(f)
		if f.Kind != Count {
			continue
		}
		if all[i].nouns == nil && t.is(f.first-1, "of", "to", "from") {
			all[i].nouns = counted
		}
		counted = all[i].nouns
	}
	return all
}
