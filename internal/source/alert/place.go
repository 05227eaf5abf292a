package alert

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/text/state"
)

// A place is where an alert holds, in words.
type place struct {
	// short fits a title.
	short string
	// groups name every area, a few at a time, so that each sentence stays within a model's reach.
	groups []string
}

const areasInSentence = 6

var (
	withState = regexp.MustCompile(`^(.+), ([A-Z]{2})$`)
	hasKind   = regexp.MustCompile(`(?i)\b(?:county|parish|borough|city|area|district|island)\b`)
)

// locate adds the states, which the weather service's names for areas mostly leave out.
func locate(description string, zones []string) place {
	var states []string
	counties := true
	for code := range strings.FieldsSeq(strings.Join(zones, " ")) {
		if !zoneCode.MatchString(code) {
			continue
		}
		counties = counties && code[2] == 'C'
		if name := state.Name(code[:2]); name != "" && !slices.Contains(states, name) {
			states = append(states, name)
		}
	}
	counties = counties && len(states) > 0

	var areas []string
	for area := range strings.SplitSeq(description, ";") {
		area = oneLine(area)
		if area == "" {
			continue
		}
		in := ""
		if m := withState.FindStringSubmatch(area); m != nil && state.Name(m[2]) != "" {
			area, in = m[1], state.Name(m[2])
		} else if len(states) == 1 {
			in = states[0]
		}
		if counties && !hasKind.MatchString(area) {
			area += countyWord(in)
		}
		if len(states) != 1 {
			area += prefixed(", ", in)
		}
		areas = append(areas, area)
	}

	var p place
	for group := range slices.Chunk(areas, areasInSentence) {
		p.groups = append(p.groups, list(group)+prefixed(" in ", list(states)))
	}
	const longestShort = 100
	switch {
	case len(areas) == 0:
		p.short = list(states)
	case len(p.groups) == 1 && len(p.groups[0]) <= longestShort, len(areas) == 1:
		p.short = p.groups[0]
	case len(states) > 0:
		p.short = "parts of " + list(states)
	default:
		p.short = areas[0] + " and other areas"
	}
	return p
}

func countyWord(stateName string) string {
	switch code, _ := state.Code(stateName); code {
	case "LA":
		return " Parish"
	case "", "AK", "AS", "DC", "GU", "MP", "PR", "VI":
		return ""
	}
	return " County"
}

// list joins items with commas, or with semicolons if they have commas of their own.
func list(items []string) string {
	if last := len(items) - 1; last > 0 && strings.Contains(strings.Join(items, ""), ",") {
		return strings.Join(items[:last], "; ") + " and " + items[last]
	}
	return english.WordSeries(items, "and")
}
