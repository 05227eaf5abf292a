package claimgen

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/text/state"
)

// states leaves out the territories, which cannot follow "the State of".
var states = state.Fifty()

var (
	statePattern = regexp.MustCompile(`\b(?:` + strings.Join(states, "|") + `)\b`)
	placeOpening = regexp.MustCompile(`\b(?:((?:[Ss]tate|Commonwealth) of )|in |for )$`)
	// longerName follows a state that is a part of a name or a list: "Kansas City", "Ohio and Guam".
	longerName = regexp.MustCompile(`^(,? and|,? or|,)? \p{Lu}|^['’-]`)
)

// placeChanges moves an event to another state. The sentence must date the event in full and name no other
// state: without that, the claim would only be about something else, on which the source is silent.
func placeChanges(s string, chance uint64) []change {
	found := statePattern.FindAllStringIndex(s, -1)
	if len(found) != 1 || !slices.ContainsFunc(datesOf(s), func(d date) bool { return d.year != 0 }) {
		return nil
	}
	start, end := found[0][0], found[0][1]
	opening := placeOpening.FindStringSubmatch(s[:start])
	if opening == nil || longerName.MatchString(s[end:]) {
		return nil
	}
	name := s[start:end]
	other := oneOf(slices.DeleteFunc(slices.Clone(states), func(s string) bool {
		return strings.Contains(s, name) || strings.Contains(name, s)
	}), chance)
	if opening[1] == "Commonwealth of " {
		return []change{{"place", start - len(opening[1]), end, "State of " + other}}
	}
	return []change{{"place", start, end, other}}
}
