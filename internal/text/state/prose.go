package state

import (
	"slices"
	"strings"

	"factflow/internal/text"
)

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
