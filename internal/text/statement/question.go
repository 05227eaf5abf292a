package statement

import (
	"slices"
	"strings"

	"factflow/internal/text"
)

var (
	questionWords = text.NewSet("who what when where why how which")
	// predicates can follow a form of "to be" but seldom end its subject.
	predicates = text.NewSet("open eligible free available safe taxable true real over closed able due out down back necessary mandatory legal ready enough")
	// unmarked open a question even without a question mark; "do", "have" and "will" may be an order or a name.
	unmarked = text.NewSet("is are was were does did can")
)

// declared turns a yes/no question into the statement that "yes" would affirm. It reports whether
// what it returns is still a question.
func declared(words []string, asked bool) (_ []string, question bool) {
	verb := key(words[0])
	if !auxiliaries[verb] || !asked && (!unmarked[verb] || isCapital(words[0])) {
		return words, asked && questionWords[strings.TrimSuffix(verb, "'s")]
	}
	end := subjectEnd(words, verb)
	if end < 0 {
		return words, asked
	}
	moved := []string{verb}
	if verb == "do" && key(words[end]) != "not" {
		moved = nil
	}
	return slices.Concat(words[1:end], moved, words[end:]), false
}

// subjectEnd returns where the predicate starts in a question that opens with an auxiliary, or -1.
func subjectEnd(words []string, verb string) int {
	if len(words) > 2 && pronouns[key(words[1])] {
		return 2
	}
	starts := func(i int) bool {
		k, before := key(words[i]), key(words[i-1])
		switch {
		case isCapital(words[i]) || determiners[before] || prepositions[before] || strings.HasSuffix(before, "'s"):
			return false
		case adverbs[k]:
			return true
		case forms[verb]:
			return predicates[k] || determiners[k] || isPast(k) || strings.HasSuffix(k, "ing") && !auxiliaries[k] && !predicates[keyAt(words, i+1)] && i+1 < len(words)
		case strings.HasPrefix(verb, "ha"): // the perfect tense
			return isPast(k)
		}
		return verbs[k] && (!verbs[keyAt(words, i+1)] || k == "get" || k == "be" || k == "stay" || k == "need" || keyAt(words, i+1) == "help")
	}
	for i := 2; i < len(words); i++ {
		if subordinators[key(words[i])] {
			return -1
		}
		if starts(i) {
			return i
		}
	}
	// What is left of "to be" is a place or a figure: "is the deadline on Friday", "is the grant $750".
	for i := len(words) - 1; forms[verb] && i > 1; i-- {
		k, before := key(words[i]), key(words[i-1])
		figure := isMonth(k) || isWeekday(k) || text.HasDigit(k) && !isMonth(before)
		if prepositions[k] && k != "of" || figure && !prepositions[before] && !determiners[before] {
			return i
		}
	}
	return -1
}
