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

// residents are the singular demonyms, less those that mostly mean something else.
var residents = table(`alabamian AL alabaman AL alaskan AK arizonan AZ arkansan AR californian CA coloradan CO delawarean DE
	floridian FL georgian GA idahoan ID illinoisan IL hoosier IN iowan IA kansan KS kentuckian KY louisianan LA louisianian LA
	mainer ME marylander MD michigander MI minnesotan MN mississippian MS missourian MO montanan MT nebraskan NE nevadan NV
	newjerseyan NJ newmexican NM newyorker NY northcarolinian NC northdakotan ND ohioan OH oklahoman OK oregonian OR
	pennsylvanian PA rhodeislander RI southcarolinian SC southdakotan SD tennessean TN texan TX utahn UT vermonter VT virginian VA
	westvirginian WV wisconsinite WI wyomingite WY puertorican PR guamanian GU`)

// spanish are the Spanish names that differ from the English ones.
var spanish = table(`carolinadelnorte NC carolinadelsur SC dakotadelnorte ND dakotadelsur SD nuevoméxico NM nuevayork NY
	nuevajersey NJ virginiaoccidental WV luisiana LA misisipi MS misuri MO pensilvania PA hawái HI`)

// shortened are the Associated Press's abbreviations, without their dots.
var shortened = table(`Ala AL Ariz AZ Ark AR Calif CA Colo CO Conn CT Del DE Fla FL Ga GA Ill IL Ind IN Kan KS Ky KY La LA Md MD
	Mass MA Mich MI Minn MN Miss MS Mo MO Mont MT Neb NE Nev NV Okla OK Ore OR Pa PA Tenn TN Vt VT Va VA Wash WA WVa WV Wis WI Wyo WY`)

var distinct = text.NewSet("AZ FL GA IL KS KY MN NC ND NH NJ NM NV NY SC SD TN TX VT WI WV WY")

// Opening returns the state that the first n words name, by its English or Spanish name or by what its
// residents are called. The words may be in any case. If they name none, n is 0.
func Opening(words []string) (code string, n int) {
	if len(words) == 0 || !prefixes[prefix(words[0])] {
		return "", 0
	}
	var key string
	for i, word := range words[:min(len(words), LongestName)] {
		key += letters(word)
		for _, found := range []string{codes[key], spanish[key], residents[strings.TrimSuffix(key, "s")]} {
			if found != "" && len(word) > 2 {
				code, n = found, i+1
			}
		}
	}
	return code, n
}

// prefixes are the first letters of every name. They spare most words of a text the look-ups.
var prefixes = func() map[string]bool {
	all := map[string]bool{}
	for _, spellings := range []map[string]string{codes, spanish, residents} {
		for key := range spellings {
			all[prefix(key)] = len(key) > 2 // a code is not a name
		}
	}
	return all
}()

func prefix(word string) string { return strings.ToLower(word[:min(len(word), 3)]) }

// LongestName is the most words that Opening reads.
const LongestName = 4

// Abbreviated returns the state that a word such as "NC", "N.C." or "Fla." can stand for. Case matters.
func Abbreviated(word string) (string, bool) {
	word = strings.ReplaceAll(word, ".", "")
	if names[word] != "" {
		return word, true
	}
	code, ok := shortened[word]
	return code, ok
}

// Distinct reports whether a postal code, in any case, is neither a word ("in", "ok") nor a usual
// abbreviation of something else ("PA" for Public Assistance, "VA" for Veterans Affairs).
func Distinct(code string) bool { return distinct[strings.ToUpper(code)] }

// table reads a list in which each key is followed by its postal code.
func table(pairs string) map[string]string {
	all := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(pairs), 2) {
		all[pair[0]] = pair[1]
	}
	return all
}
