package text

import "time"

// Language is what code has to know of a language. Its tables and functions take words in the form that
// Lower gives, and abbreviations without their dot. Nothing changes a Language once it is made.
type Language struct {
	// Months and Weekdays have every usual spelling. Some are other words too, such as "may" and "sat".
	Months   map[string]time.Month
	Weekdays map[string]time.Weekday

	// Cardinals are the numbers below a hundred that take one word: "seven", "forty".
	Cardinals map[string]float64
	// Scales multiply the number before them: "dozen", "million".
	Scales map[string]float64
	// Ordinals give a place in an order: 3 for "third".
	Ordinals map[string]float64
	// Denominators give the number of parts in a whole: 4 for "quarters".
	Denominators map[string]float64

	// IsNegation reports whether a word denies what follows: "never", "isn't".
	IsNegation func(word string) bool
	// IsStopWord reports whether a word is too common to search for. Most negations are.
	IsStopWord func(word string) bool
	// Stem returns what the inflected forms of a word have in common.
	Stem func(word string) string

	Sentences SentenceRules
}

// Term returns the index term for one of Words, in lower case: its stem, or "" for a stop word.
func (l *Language) Term(word string) string {
	if l.IsStopWord(word) {
		return ""
	}
	return l.Stem(word)
}

// Negations counts the negations in s.
func (l *Language) Negations(s string) int {
	n := 0
	for word := range (Splitter{Contractions: true}).Words(s) {
		if l.IsNegation(Lower(word.Text)) {
			n++
		}
	}
	return n
}
