package claimgen

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"
)

// comparison holds a claim against its source by their words alone.
type comparison struct {
	claim, sentence string
	claimed, stated []word
	// inSentence and inTitle have stems.
	inSentence, inTitle wordSet
}

func compare(claim string, source Seed) comparison {
	sentence := tidy(source.Sentence)
	c := comparison{claim: claim, sentence: sentence, claimed: wordsOf(claim), stated: wordsOf(sentence)}
	c.inSentence, c.inTitle = stemsOf(c.stated), stemsOf(wordsOf(source.Title))
	return c
}

// sameAs maps words to the commoner ones that a restatement may use for them.
var sameAs = map[string]string{
	"assistance": "aid", "funding": "money", "funds": "money", "individuals": "people", "impacted": "affected",
	"beginning": "starting", "began": "starting", "appointed": "chosen", "named": "chosen", "name": "chosen", "parishes": "parish",
	"raised": "increased", "given": "provide", "offered": "available",
}

func stem(w word) string {
	text := strings.TrimSuffix(w.lower, "'s")
	if month := monthOf(w.text); month != 0 {
		return month.String()
	}
	if same, known := sameAs[text]; known {
		text = same
	} else if form, known := verbForms[text]; known {
		text = form.base
	}
	return english.Stem(text, true)
}

func stemsOf(words []word) wordSet {
	stems := wordSet{}
	for _, w := range words {
		stems[stem(w)] = true
	}
	return stems
}

func (c comparison) asSupported() Reason {
	switch {
	case c.hasNewNumber():
		return NewNumber
	case len(c.newNames()) > 0:
		return NewName
	case c.flipped() || denials(c.claimed) > denials(c.stated) || c.hasOpposite():
		return OtherPolarity
	case c.strays(2):
		return Unrelated
	case c.hasOtherSubject():
		return OtherSubject
	case hasProviso(c.sentence) && !hasProviso(c.claim):
		return LostCondition
	}
	return Kept
}

var proviso = regexp.MustCompile(`\b([Ii]f|[Uu]nless|may|might|could|can|long as|provided that)\b`)

func hasProviso(text string) bool { return proviso.MatchString(text) }

// hasOtherSubject reports a subject made of the sentence's own words that means something else: "Hurricane
// X" for "survivors of Hurricane X", or "the President of Ohio".
func (c comparison) hasOtherSubject() bool {
	verb := mainVerb(c.claimed)
	if verb < 0 {
		return false
	}
	stated := key(c.sentence)
	for i, w := range c.claimed[:verb] {
		if w.capitalised() && c.claimed[i+1].lower == "of" && c.inSentence[stem(w)] && !strings.Contains(stated, w.lower+" of") {
			return true
		}
	}
	opening := key(c.claim[:c.claimed[verb].end])
	return strings.Contains(stated, " of "+opening) && !strings.Contains(stated, "that "+opening)
}

func (c comparison) asRefuted() Reason {
	flipped, altered := c.flipped(), c.hasOtherNumber() || c.hasOtherDate() || c.hasOtherName() || c.hasOpposite()
	switch {
	// Both at once cancel out: "is not unavailable", "was not on May 9".
	case flipped == altered:
		return NoContradiction
	case c.hasOtherSubject():
		return OtherSubject
	case altered && c.strays(2):
		return Unrelated
	case altered:
		return Kept
	// To deny what the source never said is no contradiction.
	case c.strays(1) || c.hasNewNumber() || len(c.newNames()) > 0:
		return Unrelated
	case !c.deniesWhatIsStated():
		return NoContradiction
	}
	return Kept
}

// fillers carry no content of their own.
var fillers = setOf("any anyone anything yet longer need more less fewer than about because state government")

// strays reports whether more than the allowed content words are new, or too few are the sentence's own.
// Names and numbers have tests of their own.
func (c comparison) strays(allowed int) bool {
	var shared, added int
	for i, w := range c.claimed {
		switch {
		case isFunctionWord(w) || fillers[w.lower] || strings.HasSuffix(w.lower, "n't"):
		case c.inSentence[stem(w)]:
			shared++
		case !w.numeric() && (i == 0 || !w.capitalised()):
			added++
		}
	}
	return added > allowed || shared < 3 || added*4 > shared
}

// newNames lets the title supply a state, or the rest of a name ("the President"). Its other names are
// new: a model puts them in the place of the sentence's.
func (c comparison) newNames() []word {
	var names []word
	for i, w := range c.claimed {
		if !w.capitalised() || isFunctionWord(w) || fillers[w.lower] || c.inSentence[stem(w)] {
			continue
		}
		inState := slices.ContainsFunc(statePattern.FindAllString(c.claim, -1), func(s string) bool { return strings.Contains(s, w.text) })
		before := wordAt(c.claimed, i-1)
		completes := before.capitalised() && c.inSentence[stem(before)]
		onlyOpens := i == 0 && w.text != strings.ToUpper(w.text) && !inState && !wordAt(c.claimed, 1).capitalised()
		if fromTitle := c.inTitle[stem(w)] && (inState || completes); !fromTitle && !onlyOpens {
			names = append(names, w)
		}
	}
	return names
}

// hasOtherName reports a new name in the place of one that the source has: after the same word, or a
// state for a state.
func (c comparison) hasOtherName() bool {
	stated := statePattern.FindAllString(c.sentence, -1)
	for _, name := range statePattern.FindAllString(c.claim, -1) {
		if len(stated) == 1 && name != stated[0] && !strings.Contains(c.claim, stated[0]) {
			return true
		}
	}
	kept, names := stemsOf(c.claimed), c.newNames()
	for i, w := range c.claimed {
		for j, old := range c.stated {
			if i > 0 && j > 0 && old.capitalised() && !kept[stem(old)] && monthOf(w.text) == 0 && slices.Contains(names, w) &&
				c.claimed[i-1].lower == c.stated[j-1].lower && wordAt(c.claimed, i+1).lower == wordAt(c.stated, j+1).lower {
				return true
			}
		}
	}
	return false
}

func (c comparison) hasNewNumber() bool {
	stated := quantitiesOf(c.sentence)
	return c.hasOtherDate() ||
		slices.ContainsFunc(c.claimed, func(w word) bool { return numerals[w.lower] && !c.inSentence[stem(w)] }) ||
		slices.ContainsFunc(quantitiesOf(c.claim), func(q quantity) bool {
			return !slices.ContainsFunc(stated, func(s quantity) bool { return s.implies(q) })
		})
}

// hasOtherNumber reports an amount that is ruled out by one that the source has before the same word.
func (c comparison) hasOtherNumber() bool {
	stated := amountsOf(c.sentence)
	for _, q := range amountsOf(c.claim) {
		var excluded, implied bool
		for _, s := range stated {
			if stem(wordAt(wordsOf(c.claim[q.end:]), 0)) == stem(wordAt(wordsOf(c.sentence[s.end:]), 0)) || len(stated) == 1 && q.currency+q.percent != "" {
				excluded, implied = excluded || s.excludes(q), implied || s.implies(q)
			}
		}
		if excluded && !implied {
			return true
		}
	}
	return false
}

func (c comparison) hasOtherDate() bool {
	stated := datesOf(c.sentence)
	return len(stated) > 0 && slices.ContainsFunc(datesOf(c.claim), func(d date) bool { return !slices.ContainsFunc(stated, d.agrees) })
}

func (c comparison) hasOpposite() bool {
	has := func(words []word, text string) bool {
		return slices.ContainsFunc(words, func(w word) bool { return w.lower == text })
	}
	return slices.ContainsFunc(c.claimed, func(w word) bool {
		return !has(c.stated, w.lower) && slices.ContainsFunc(opposites[w.lower], func(opposite string) bool {
			return has(c.stated, opposite) && !has(c.claimed, opposite)
		})
	})
}

// flipped reports whether one text denies what the other does not. A denial that went with its whole
// clause flips nothing.
func (c comparison) flipped() bool {
	claimed, stated := denied(c.claimed), denied(c.stated)
	if len(claimed) != 0 {
		return len(claimed) > len(stated)
	}
	kept := stemsOf(c.claimed)
	return slices.ContainsFunc(stated, func(w word) bool { return kept[stem(w)] })
}

// denied returns the first content word after each negation.
func denied(words []word) []word {
	var all []word
	for i := range words {
		if denials(words[i:]) > denials(words[i+1:]) {
			rest := words[i+1:]
			all = append(all, wordAt(rest, slices.IndexFunc(rest, func(w word) bool { return !isFunctionWord(w) && !fillers[w.lower] })))
		}
	}
	return all
}

var copulas = setOf("is are was were")

// deniesWhatIsStated reports whether the claim and the source cannot both hold. What may be so may also
// not be, and what is so of some is not so of others.
func (c comparison) deniesWhatIsStated() bool {
	verb := mainVerb(c.claimed)
	if verb < 0 || hedges.anyOf(c.claimed) || isPartial(c.claimed[:verb]) || conditions.anyOf(c.stated) && !conditions.anyOf(c.claimed) {
		return false
	}
	// "Smith is not the agency" has every word from "Smith of the agency was named", and denies none of it.
	if next := wordAt(c.claimed, verb+2); copulas[c.claimed[verb].lower] && determiners[next.lower] &&
		!strings.Contains(key(c.sentence), c.claimed[verb].lower+" "+next.lower) {
		return false
	}
	return !slices.ContainsFunc(denied(c.claimed), func(w word) bool { return !c.inSentence[stem(w)] })
}
