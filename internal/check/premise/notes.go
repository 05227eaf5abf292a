package premise

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/text/state"
)

// Notes say what a document is about, for a reader who sees too little of it to know. They use only the sources' own names.
type Notes struct {
	// Claim and Sentence are the scopes of the two sides. What they have in common is noted.
	Claim, Sentence scope.Scope
	// Disaster is a source's description of the sentence's disaster, since an amendment gives only a number.
	Disaster string
	// Day is the document's date if the claim speaks of that day. A verifier takes any other for a contradiction.
	Day fact.Date
}

func (n Notes) sentences() (notes []string) {
	if about := n.about(); about != "" {
		notes = append(notes, "This is about "+about+".")
	}
	if n.Disaster != "" {
		notes = append(notes, "The disaster is "+n.Disaster+".")
	}
	if day, err := time.Parse(time.DateOnly, string(n.Day)); err == nil {
		notes = append(notes, day.Format("As of January 2, 2006:"))
	}
	return notes
}

// about names the events and states of both sides. An event has the name that the document gives it, or else its bare name.
func (n Notes) about() string {
	if n.Sentence.General {
		return ""
	}
	var events, states []string
	for _, key := range n.Claim.Events {
		if slices.Contains(n.Sentence.Events, key) {
			events = append(events, cmp.Or(n.Sentence.Names[key], cases.Title(language.English).String(key)))
		}
	}
	for _, code := range n.Claim.States {
		if slices.Contains(n.Sentence.States, code) {
			states = append(states, state.Name(code))
		}
	}
	what, where := strings.Join(events, " and "), strings.Join(states, " and ")
	if what == "" || where == "" {
		return what + where
	}
	return what + " in " + where
}
