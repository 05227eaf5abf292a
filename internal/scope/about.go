package scope

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"factflow/internal/fact"
	"factflow/internal/state"
)

// About words the storms, fires and states that a claim and a piece of evidence have in common, for a
// reader who sees too little of the document to know them. It is empty if there are none.
func (g *Gazetteer) About(claim, evidence Scope) string {
	var events, states []string
	for _, key := range claim.Events {
		name := cases.Title(language.English).String(key)
		switch known := g.Known[key]; {
		case !slices.Contains(evidence.Events, key):
		case known.Kind&namedFire != 0:
			events = append(events, "the "+name+" Fire")
		case known.Winter:
			events = append(events, "Winter Storm "+name)
		default:
			events = append(events, "Hurricane "+name)
		}
	}
	for _, code := range claim.States {
		if slices.Contains(evidence.States, code) {
			states = append(states, state.Name(code))
		}
	}
	switch what, where := strings.Join(events, " and "), strings.Join(states, " and "); {
	case evidence.General || what+where == "":
		return ""
	case what == "" || where == "":
		return "This is about " + what + where + "."
	default:
		return "This is about " + what + " in " + where + "."
	}
}

// cause is how a declaration or a release says what happened, and when.
var cause = regexp.MustCompile(`\b(?:resulting from|affected by|as a result of) ((?:the )?[\pL ,'’-]{4,120}? (?:from|on|during the period of|beginning on) \p{Lu}[\pL\d .,–-]{3,50}?\d{4})`)

// description is what a numbered disaster was, according to a document of that date.
type description struct {
	Text string    `json:"text"`
	Date fact.Date `json:"date"`
}

// describe returns a document's description of its disaster, if it has one, and keeps the earliest.
func (g *Gazetteer) describe(number int, doc *fact.Document) string {
	const farthest = 3000 // bytes
	m := cause.FindStringSubmatch(doc.Text[:min(len(doc.Text), farthest)])
	if m == nil {
		return ""
	}
	g.keepEarliest(number, description{m[1], doc.Date})
	return m[1]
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
			return fmt.Sprintf("The disaster is %s.", d.Text)
		}
	}
	return ""
}
