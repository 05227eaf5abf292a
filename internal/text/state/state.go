// Package state knows the postal codes of the US states, the District of Columbia, the territories
// and the freely associated states, all of which FEMA and the weather service name by code.
package state

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"factflow/internal/text"
)

// names has the name for each postal code.
var names = map[string]string{
	"AK": "Alaska", "AL": "Alabama", "AR": "Arkansas", "AZ": "Arizona", "CA": "California",
	"CO": "Colorado", "CT": "Connecticut", "DE": "Delaware", "FL": "Florida", "GA": "Georgia",
	"HI": "Hawaii", "IA": "Iowa", "ID": "Idaho", "IL": "Illinois", "IN": "Indiana",
	"KS": "Kansas", "KY": "Kentucky", "LA": "Louisiana", "MA": "Massachusetts", "MD": "Maryland",
	"ME": "Maine", "MI": "Michigan", "MN": "Minnesota", "MO": "Missouri", "MS": "Mississippi",
	"MT": "Montana", "NC": "North Carolina", "ND": "North Dakota", "NE": "Nebraska", "NH": "New Hampshire",
	"NJ": "New Jersey", "NM": "New Mexico", "NV": "Nevada", "NY": "New York", "OH": "Ohio",
	"OK": "Oklahoma", "OR": "Oregon", "PA": "Pennsylvania", "RI": "Rhode Island", "SC": "South Carolina",
	"SD": "South Dakota", "TN": "Tennessee", "TX": "Texas", "UT": "Utah", "VA": "Virginia",
	"VT": "Vermont", "WA": "Washington", "WI": "Wisconsin", "WV": "West Virginia", "WY": "Wyoming",

	"DC": "District of Columbia",
	"AS": "American Samoa", "GU": "Guam", "MP": "Northern Mariana Islands", "PR": "Puerto Rico", "VI": "U.S. Virgin Islands",
	"FM": "Federated States of Micronesia", "MH": "Marshall Islands", "PW": "Palau",
}

// codes is keyed by the letters of a code, a name or another usual name.
var codes = func() map[string]string {
	all := map[string]string{
		"washingtondc": "DC", "virginislands": "VI", "usvi": "VI", "unitedstatesvirginislands": "VI", "micronesia": "FM",
		"cnmi": "MP", "commonwealthofthenorthernmarianaislands": "MP", "republicofthemarshallislands": "MH", "republicofpalau": "PW",
	}
	for code, name := range names {
		all[letters(code)] = code
		all[letters(name)] = code
	}
	return all
}()

// Code returns the postal code for a name or a code, whatever its case, spacing and punctuation.
func Code(nameOrCode string) (string, bool) {
	code, ok := codes[letters(nameOrCode)]
	return code, ok
}

// Name returns the name for a postal code, or "" if there is no such code.
func Name(code string) string { return names[strings.ToUpper(code)] }

// notStates are the places that have a postal code without being one of the fifty states.
var notStates = text.NewSet("DC AS GU MP PR VI FM MH PW")

// Fifty returns the names of the states proper, in the order of their postal codes.
func Fifty() []string {
	var states []string
	for _, code := range slices.Sorted(maps.Keys(names)) {
		if !notStates[code] {
			states = append(states, names[code])
		}
	}
	return states
}

// letters is a name in lower case, without its spaces and punctuation.
func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || r == 'ʻ' {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}
