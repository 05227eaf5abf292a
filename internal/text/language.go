package text

import (
	"iter"
	"regexp"
	"time"
)

// Language is what code has to know of a language. Its tables and functions take words in the form that
// Lower gives, and abbreviations without their dot. Nothing changes a Language once it is made.
type Language struct {
	// Code is the ISO 639-1 code.
	Code string
	// CommonWords are words of grammar that show a text to be in the language, and Knows reports whether a word is in its vocabulary.
	CommonWords Set
	Knows       func(word string) bool
	// ToEnglish and FromEnglish let words be found across languages. English has neither.
	ToEnglish, FromEnglish func() *Glossary

	// Pieces yields every word, phrase and mark of a text, with its English for a Text, which may be empty. Literal joins them.
	// WordFigure is the way back, for a figure with its bound and unit. Fit returns words that replace old in a sentence, followed
	// by the text after them, with any contraction that they need. English has none of the three.
	Pieces     func(s string) iter.Seq[Word]
	WordFigure func(english string) string
	Fit        func(before, old, words, after string) string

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
	Reports   ReportRules
	// Posts is nil for English, whose rules are those of package statement.
	Posts *PostRules
}

// PostRules is what package statement has to know of a language to turn its posts into statements.
type PostRules struct {
	// Plain returns a post, which has no emoji, links or tags, as a statement or an open question.
	Plain          func(post string) string
	IsOpenQuestion func(statement string) bool
	// Clauses returns the clauses of a sentence, each able to stand alone, or none if the sentence is not.
	Clauses func(sentence string) []string
	// HasSubject reports whether a sentence says what it is about, or needs not.
	HasSubject func(sentence string) bool
	// AssertsNothing reports whether a plain sentence is only a greeting, thanks or a feeling.
	AssertsNothing func(sentence string) bool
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

// SentenceRules is what package sentence has to know of a language to find its sentences, headings and lists.
// Abbreviations are without their last dot. Any Set may be nil; the other fields are needed.
type SentenceRules struct {
	// Abbreviations in lower case. Titles, NameParts and Qualifiers apply only to a capitalised word, so that
	// "Ill." and "Gov." are abbreviations while "ill." and ".gov." are not.
	Prefixes   Set // never end a sentence: "e.g."
	Titles     Set // never end a sentence: "Gov."
	Numberings Set // stand before a number: "No.", "Oct."
	NameParts  Set // stand inside or at the end of a name: "St.", "Calif.", "Inc."
	Qualifiers Set // like NameParts, but mostly have more of the name after them: "Jr.", "Co.", "Natl."
	Suffixes   Set // close a phrase, and so often a sentence: "p.m.", "lbs."

	// Abbreviations as they are written.
	AfterNumbers  Set // are suffixes only after a number: "5 in."
	InCapitals    Set // are no codes in spite of their capitals: "EE. UU."
	StreetOrTitle Set // end a name only in an address: "Dr."

	// Words in lower case.
	TimeWords    Set // carry on a time of day, as months and weekdays do: "5 p.m. Eastern"
	NameNouns    Set // carry on the name of a place, a body or a holiday: "Elm St. Bridge"
	Labels       Set // are followed by a letter that is no initial: "Category B."
	Instructions Set // start the items of a list of things to do
	Openers      Set // are seldom capitalised except at the start of a sentence
	Prepositions Set
	Determiners  Set
	Connectives  Set // like the two above, stay in lower case in a title and end no line
	BeforeLast   Set // end the last item but one of a list: "and"

	Hours      *regexp.Regexp // a line of opening hours
	Referral   *regexp.Regexp // a line that points elsewhere: "For more information, …"
	ListOpener *regexp.Regexp // a sentence that opens a list without a colon: "… the following counties."

	// IsGerund reports whether a word looks like a verb that is used as a noun, as in a list of activities.
	IsGerund func(word string) bool
	// IsPlural reports whether a word looks like a noun in the plural, which can open a sentence without an article.
	IsPlural func(word string) bool
	// StartsClause reports whether one of TimeWords, as written, starts a clause with the word after it.
	// It tells "5 p.m. Local officials" from "5 p.m. Local time".
	StartsClause func(word, next string) bool

	// What a model learnt from a corpus, for the words that are listed nowhere above. These take words as written.
	Breaks    func(word, next string) bool // a sentence ends between word, which has its full stop, and next
	IsStarter func(word string) bool       // it often starts a sentence
	IsCommon  func(word string) bool       // it was met in lower case, so it is not only a name
}
