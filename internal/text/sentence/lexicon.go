package sentence

import (
	"regexp"
	"strings"
	"unicode"

	"factflow/internal/text"
)

// A class says how the full stop after a word behaves.
type class int

const (
	ordinary  class = iota // not in the tables: the language's model decides
	prefix                 // never ends a sentence: "Gov.", "e.g."
	numbering              // stands before a number: "No.", "Oct."
	modifier               // mostly stands before a name: "U.S.", the "R." of a name
	namePart               // stands inside or at the end of a name: "St.", "Calif.", "Inc."
	suffix                 // closes a phrase, and so often a sentence: "p.m.", "lbs.", "Ph.D."
)

// A lexicon answers questions about words by the rules of one language.
type lexicon struct {
	*text.SentenceRules
	language *text.Language
}

var (
	dotted = regexp.MustCompile(`^(?:\pL\.)+\pL$`)
	roman  = regexp.MustCompile(`^[IVX]+$`)
)

// classify takes a word without its full stop.
func (x lexicon) classify(word string) class {
	// Only the end counts in "8a.m", "Monday-Fri" and "a.m.–7p.m".
	word = word[len(strings.TrimRightFunc(word, func(r rune) bool {
		return unicode.IsLetter(r) || r == '.' || r == '°'
	})):]
	lower := strings.ToLower(word)
	capital := text.IsCapitalized(word)
	switch {
	case capital && columns(word) == 1:
		return modifier
	case x.Prefixes[lower], capital && x.Titles[lower]:
		return prefix
	case capital && (x.NameParts[lower] || x.Qualifiers[lower]):
		return namePart
	case x.Suffixes[lower]:
		return suffix
	case x.Numberings[lower]:
		return numbering
	case dotted.MatchString(word):
		return modifier
	}
	return ordinary
}

// leadsOn reports whether word is an abbreviation, after which a sentence may well go on.
func (x lexicon) leadsOn(word string) bool {
	stem, ok := strings.CutSuffix(word, ".")
	return ok && x.classify(stem) != ordinary
}

func (x lexicon) isMonth(word string) bool { return x.language.Months[strings.ToLower(word)] != 0 }

// isDay reports whether label, which looks like the number of an item, completes a date.
func (x lexicon) isDay(before, label string) bool {
	return text.HasDigit(label) && x.isMonth(text.Bare(before))
}

// carriesOnTime reports whether word is a day, a month or a time zone, as in "5 p.m. Monday".
func (x lexicon) carriesOnTime(word string) bool {
	word = strings.ToLower(strings.ReplaceAll(word, ".", ""))
	word = strings.TrimSuffix(word, strings.TrimLeftFunc(word, unicode.IsLetter))
	_, weekday := x.language.Weekdays[word]
	return weekday || x.TimeWords[word] || x.isMonth(word)
}

// isMinor reports whether word is a small word, in lower case, that no line would end with.
func (x lexicon) isMinor(word string) bool {
	return x.Prepositions[word] || x.Determiners[word] || x.Connectives[word]
}

// isOpener reports whether the capital of word shows that a sentence starts there.
func (x lexicon) isOpener(word string) bool {
	if i := strings.IndexAny(word, "'’"); i > 0 {
		word = word[:i]
	}
	word = strings.ToLower(word)
	return x.Openers[word] || x.Prepositions[word] || x.Determiners[word]
}
