// Package scope tells which disaster and place a text is about, so that evidence about another one
// is not taken to support or refute a claim.
//
// Only the states are built in. Storms, fires, counties and towns are recognised by the words around
// them (name.go), and a Gazetteer remembers those of a corpus so as to find them bare or in lower case.
// The rules are for English, and read a text in another language as its text.Literal.
package scope

import (
	"cmp"
	"slices"
)

// Scope is what a text names. Each list is sorted, has no repeats and may be shared with other scopes.
type Scope struct {
	// States are postal codes.
	States []string
	// Events are the names of storms and fires, in lower case and without "Hurricane" or "Fire".
	Events []string
	// Names has, for a document, the Events as it writes them out.
	Names map[string]string `json:",omitempty"`
	// Reach has the states in which the corpus knows of the Events.
	Reach []string
	// Disasters are FEMA's numbers.
	Disasters []int
	// Places are counties, cities and the like, in lower case and without "County".
	Places  []string
	Hazards []string
	// Years has, for a document, its own and all that it mentions. For a claim it has only those that
	// pick out a disaster ("the 2019 floods"), since any other year is a fact to be checked.
	Years []int
	// General marks a document about no disaster at all, such as a biography. There another state is
	// a different answer to the same question, not a different matter.
	General bool
}

// Relation is how evidence stands to a claim in one respect.
type Relation int

// The relations.
const (
	Unasked Relation = iota // the claim names none
	Same                    // both name one
	Unknown                 // the evidence names none
	Other                   // the evidence names only others
)

// Fit is how well the scope of evidence fits that of a claim.
type Fit struct {
	State, Event, Place, Hazard, Year Relation
	// General says that the evidence is about no disaster.
	General bool
}

// Match compares the scopes of a claim and of a piece of evidence.
func Match(claim, evidence Scope) Fit {
	f := Fit{
		State:   relate(claim.States, evidence.States),
		Event:   relate(claim.Events, evidence.Events),
		Place:   relate(claim.Places, evidence.Places),
		Hazard:  relate(claim.Hazards, evidence.Hazards),
		Year:    relate(claim.Years, evidence.Years),
		General: evidence.General,
	}
	if number := relate(claim.Disasters, evidence.Disasters); number == Same || f.Event == Unasked || f.Event == Unknown && number == Other {
		f.Event = number
	}
	// A storm and a state that it never reached are two disasters, though each side names only one.
	if f.Event == Unknown && f.State != Same && relate(claim.Reach, evidence.States) == Other {
		f.Event = Other
	}
	if f.State == Unknown && f.Event != Same && relate(claim.States, evidence.Reach) == Other {
		f.State = Other
	}
	if f.Hazard == Other && comeTogether(claim.Hazards, evidence.Hazards) {
		f.Hazard = Unknown
	}
	// Recovery runs into the next year, whose releases may not repeat the disaster's.
	if f.Year == Other && slices.Contains(evidence.Years, slices.Max(claim.Years)+1) {
		f.Year = Unknown
	}
	return f
}

// Elsewhere reports whether the evidence is clearly about another disaster or state. Another county
// is not enough, because a list of others can refute.
func (f Fit) Elsewhere() bool {
	if f.General {
		return false
	}
	return f.State == Other || f.Event == Other ||
		f.Event != Same && (f.Year == Other || f.Hazard == Other && f.State != Same && f.Place != Same)
}

// InAnotherState reports whether the evidence is about another state. Unlike events and hazards, states are known for certain.
func (f Fit) InAnotherState() bool { return !f.General && f.State == Other }

func relate[T cmp.Ordered](claim, evidence []T) Relation {
	switch {
	case len(claim) == 0:
		return Unasked
	case len(evidence) == 0:
		return Unknown
	}
	for _, named := range claim {
		if _, ok := slices.BinarySearch(evidence, named); ok {
			return Same
		}
	}
	return Other
}

func union[T cmp.Ordered](lists ...[]T) []T {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}

// first returns the first list that is not empty.
func first[T any](lists ...[]T) []T {
	for _, list := range lists {
		if len(list) > 0 {
			return list
		}
	}
	return nil
}
