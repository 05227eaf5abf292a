package scope

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
)

// fullNames returns the first way in which a text writes out each event, such as "Tropical Storm Zelda".
func fullNames(t wordList, m mentions) map[string]string {
	names := map[string]string{}
	for _, n := range m.names {
		from, to := n.from, n.to
		switch {
		case n.bare || names[n.key] != "":
			continue
		case n.kind == namedFire && t.key(to) == "fire":
			to++
		case n.kind != namedStorm || !stormBefore(t, from) || strings.HasSuffix(t.key(from-1), "s"):
			continue // "Hurricanes Ana and Bob" writes out neither
		case storms[t.key(from-1)]:
			from--
		case t.key(from-3) == "post" || t.key(from-3) == "potential":
			from -= 3
		default:
			from -= 2
		}
		names[n.key] = t[from].raw
		for _, w := range t[from+1 : to] {
			names[n.key] += w.gap + w.raw
		}
	}
	return names
}

// cause is how a declaration or a release says what happened, and when.
var cause = regexp.MustCompile(`\b(?:resulting from|affected by|as a result of) ((?:the )?[\pL ,'’-]{4,120}? (?:from|on|during the period of|beginning on) \p{Lu}[\pL\d .,–-]{3,50}?\d{4})`)

// description is what a numbered disaster was, according to a document of that date.
type description struct {
	Text string    `json:"text"`
	Date fact.Date `json:"date"`
}

func (g *Gazetteer) keepEarliest(number int, d description) {
	if have, ok := g.Described[number]; !ok || have.Date > d.Date {
		g.Described[number] = d
	}
}

// Description says what the one disaster of a scope was, as far as was known on the day asOf. An
// amendment to a declaration gives only its number.
func (g *Gazetteer) Description(s Scope, asOf fact.Date) string {
	if len(s.Disasters) == 1 {
		if d, ok := g.Described[s.Disasters[0]]; ok && d.Date <= asOf {
			return d.Text
		}
	}
	return ""
}
