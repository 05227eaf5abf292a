package language

import (
	"factflow/internal/text"
	"factflow/internal/text/english"
)

// supported has the languages that the program can read, by ISO 639-1 code. A further language is a
// folder beside english, and a line here.
var supported = map[string]*text.Language{
	"en": english.Language,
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
