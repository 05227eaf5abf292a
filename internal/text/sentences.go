package text

import "regexp"

// SentenceRules is what package sentence has to know of a language to find its sentences, headings and lists.
// Abbreviations are without their last dot. Any Set may be nil; the other fields are needed.
type SentenceRules struct {
	// Abbreviations in lower case. Titles and NameParts apply only to a capitalised word, so that "Ill." and
	// "Gov." are abbreviations while "ill." and ".gov." are not.
	Prefixes   Set // never end a sentence: "e.g."
	Titles     Set // never end a sentence: "Gov."
	Numberings Set // stand before a number: "No.", "Oct."
	NameParts  Set // stand inside or at the end of a name: "St.", "Calif.", "Inc."
	Suffixes   Set // close a phrase, and so often a sentence: "p.m.", "lbs."

	// Abbreviations as they are written.
	AfterNumbers  Set // are suffixes only after a number: "5 in."
	InCapitals    Set // are no codes in spite of their capitals: "EE. UU."
	StreetOrTitle Set // end a name only in an address: "Dr."

	// Words in lower case.
	TimeWords    Set // carry on a time of day, as months and weekdays do: "5 p.m. Eastern"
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
	// StartsClause reports whether one of TimeWords, as written, starts a clause with the word after it.
	// It tells "5 p.m. Local officials" from "5 p.m. Local time".
	StartsClause func(word, next string) bool

	// What a model learnt from a corpus, for the words that are listed nowhere above. These take words as written.
	Breaks    func(word, next string) bool // a sentence ends between word, which has its full stop, and next
	IsStarter func(word string) bool       // it often starts a sentence
	IsCommon  func(word string) bool       // it was met in lower case, so it is not only a name
}
