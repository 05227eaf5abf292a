package quantity

import (
	"maps"
	"math"
	"slices"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// likeness scores how likely a pair speaks of one thing, and says whether it is worth considering at
// all. A word that stands right beside both figures is worth 1. A source's figure that is the only one
// of its kind needs less.
func likeness(c Figure, p pair, claim, source setting, only bool) (score float64, plausible bool) {
	e := p.given
	for _, word := range slices.Sorted(maps.Keys(claim.near)) { // in one order, so that sums repeat
		score += claim.near[word] * source.near[word]
	}
	same := p.relation == Agrees && (c.Bound <= Nearly || c.Low == e.Low || c.Bound > After)
	if claim.weekdays != 0 && source.weekdays != 0 && claim.weekdays&source.weekdays == 0 {
		return 0, false
	}
	if c.temporal() {
		return timeLikeness(c, e, score, same, only)
	}
	ratio := 0.0
	if c.Low > 0 && e.Low > 0 {
		ratio = min(c.Low, e.Low) / max(c.Low, e.Low)
	}
	switch c.Kind {
	case Count:
		shared := slices.ContainsFunc(claim.nouns, func(noun string) bool { return slices.Contains(source.nouns, noun) })
		crossed := claim.countsWordOf(source) || source.countsWordOf(claim)
		unnamed := len(claim.nouns) == 0 || len(source.nouns) == 0
		plausible = shared || ratio > 0.05 && (crossed || unnamed && (score > 0.3 || only)) || same && (score > 0 || c.Low > 10)
		plausible = plausible && (e.Kind == Count || same || len(claim.nouns) == 0)
		if shared {
			score++
		}
	case Rank:
		plausible = score > 0.3 || only
	default:
		plausible = true
	}
	if c.size == e.size {
		score += 0.4
	}
	if claim.definite && !source.definite && !same {
		score -= 0.8
	}
	if c.Low == e.Low {
		score += 0.4
	}
	// Of two amounts, the one of the claim's size is more likely meant.
	return score + math.Pow(ratio, 4), plausible
}

func timeLikeness(c, e Figure, score float64, same, only bool) (float64, bool) {
	switch {
	case c.deadline && e.deadline:
		score += firmScore + 0.6
	case c.deadline && e.role == closing: // perhaps only the end of the event
		score += firmScore / 2
	case c.role != 0 && c.role == e.role, c.Bound == AsOf && e.Bound == AsOf:
		score += firmScore
	}
	// "At 4:48 p.m., crews reported…" tells when something was seen, and is no start or end.
	if c.Kind == Clock && c.role != 0 && e.role == 0 && e.core <= 1 {
		return score, false
	}
	plausible := same || score > 0.15 || c.Kind != Date && c.Kind == e.Kind || only && !e.relative && e.Bound != AsOf
	switch {
	case same && c.Kind == Clock: // a table of hours has most hours somewhere
		score += 0.1
	case same:
		score += 0.9
	case c.Kind == Date:
		score += 0.6 / (1 + math.Abs(c.Low-e.Low)/60)
	}
	return score, plausible
}

// countsWordOf reports whether what one figure counts stands close to the other.
func (s setting) countsWordOf(other setting) bool {
	return slices.ContainsFunc(s.nouns, func(noun string) bool { return other.near[noun] > 0.6 })
}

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
