package language

import (
	"maps"
	"slices"
	"strings"

	"github.com/RadhiFadlillah/whatlanggo"
	humanize "github.com/dustin/go-humanize/english"
	"golang.org/x/text/language"

	"factflow/internal/text"
	"factflow/internal/text/english"
	"factflow/internal/text/spanish"
)

// English is the code of the language that a text is taken to be in, unless it is clearly in another.
const English = "en"

// supported has the languages that the program can read, by ISO 639-1 code. A further language is a
// folder beside english, and a line here.
var supported = map[string]*text.Language{
	English: english.Language,
	"es":    spanish.Language,
}

// Codes lists the languages that the program can read. It is part of the cache's key for all that depends on them.
func Codes() []string { return slices.Sorted(maps.Keys(supported)) }

// Names lists those languages for users: "English and Spanish".
func Names() string {
	var names []string
	for _, code := range Codes() {
		names = append(names, Name(code))
	}
	return humanize.WordSeries(names, "and")
}

// Find returns the language with an ISO 639-1 code, and whether the program can read it. For any other
// code, and for none, it returns English, by whose rules such text is read.
func Find(code string) (*text.Language, bool) {
	if found, ok := supported[code]; ok {
		return found, true
	}
	return english.Language, false
}

// Unsupported reports whether a code, such as Detect gives, names a language that the program cannot read.
func Unsupported(code string) bool { return code != "" && supported[code] == nil }

// chinese is the usual name for what the library calls Mandarin.
const chinese = "Chinese"

// Name returns a language's name in English, or the code itself if it is unknown.
func Name(code string) string {
	switch code {
	case "":
		return ""
	case undetermined:
		return "another language"
	case "zh":
		return chinese
	}
	for lang, name := range whatlanggo.Langs {
		if isoCode(lang) == code {
			return name
		}
	}
	return code
}

// Code returns the ISO 639-1 code for what a user wrote, such as "ES", "es-MX", "spa" or "Spanish", or
// "" if that is no language.
func Code(written string) string {
	for lang, name := range whatlanggo.Langs {
		if strings.EqualFold(written, name) || lang == whatlanggo.Cmn && strings.EqualFold(written, chinese) {
			return isoCode(lang)
		}
	}
	base, confidence := language.Make(written).Base()
	if code := base.String(); confidence == language.Exact && len(code) == 2 {
		return code
	}
	return ""
}

func isoCode(lang whatlanggo.Lang) string {
	if lang == whatlanggo.Pes {
		return "fa" // the library has no code for it
	}
	return lang.Iso6391()
}

// Literal puts a text into English by the rules of the language with that code.
func Literal(s, code string) text.Literal {
	lang, _ := Find(code)
	return lang.Literal(s)
}

// InEnglish returns the English of the Literal of a claim or a sentence whose language is not known.
func InEnglish(s string) string { return Literal(s, OfClaim(s)).English }
