package claimgen

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// comparison holds a claim against its source by their words alone.
type comparison struct {
	claim, sentence string
	claimed, stated []word
	// inSentence and inTitle are the stems of the source's sentence and title.
	inSentence, inTitle text.Set
}

func compare(claim string, source Seed) comparison {
	sentence := tidy(source.Sentence)
	stated := wordsOf(sentence)
	return comparison{
		claim: claim, sentence: sentence, claimed: wordsOf(claim), stated: stated,
		inSentence: stemsOf(stated), inTitle: stemsOf(wordsOf(source.Title)),
	}
}

// sameAs maps words to the commoner ones that a restatement may use for them.
var sameAs = map[string]string{
	"assistance": "aid", "funding": "money", "funds": "money", "individuals": "people", "impacted": "affected",
	"beginning": "starting", "began": "starting", "appointed": "chosen", "named": "chosen", "name": "chosen", "parishes": "parish",
	"raised": "increased", "given": "provide", "offered": "available",
}

// stem is the same for a word's inflections, its abbreviation if it is a month, and its stand-ins in sameAs.
func stem(w word) string {
	s := strings.TrimSuffix(w.lower, "'s")
	if month := monthOf(w.Text); month != 0 {
		return month.String()
	}
	if same, known := sameAs[s]; known {
		s = same
	} else if form, known := verbForms[s]; known {
		s = form.base
	}
	return english.Language.Stem(s)
}

func stemsOf(words []word) text.Set {
	stems := text.Set{}
	for _, w := range words {
		stems[stem(w)] = true
	}
	return stems
}

// asSupported returns why the claim cannot be trusted as supported, or else Kept.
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
	case proviso.MatchString(c.sentence) && !proviso.MatchString(c.claim):
		return LostCondition
	}
	return Kept
}

// proviso makes what a sentence says depend on something.
var proviso = regexp.MustCompile(`\b([Ii]f|[Uu]nless|may|might|could|can|long as|provided that)\b`)

// hasOtherSubject reports a subject made of the sentence's own words that means something else: "Hurricane
// X" for "survivors of Hurricane X", or "the President of Ohio".
func (c comparison) hasOtherSubject() bool {
	verb := mainVerb(c.claimed)
	if verb < 0 {
		return false
	}
	stated := key(c.sentence)
	for i, w := range c.claimed[:verb] {
		if w.capitalized() && c.claimed[i+1].lower == "of" && c.inSentence[stem(w)] && !strings.Contains(stated, w.lower+" of") {
			return true
		}
	}
	opening := key(c.claim[:c.claimed[verb].End])
	return strings.Contains(stated, " of "+opening) && !strings.Contains(stated, "that "+opening)
}

// asRefuted returns why the claim cannot be trusted as refuted, or else Kept.
func (c comparison) asRefuted() Reason {
	flipped := c.flipped()
	altered := c.hasOtherNumber() || c.hasOtherDate() || c.hasOtherName() || c.hasOpposite()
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
var fillers = text.NewSet("any anyone anything yet longer need more less fewer than about because state government")

// strays reports whether more than the allowed content words are new, or too few are the sentence's own.
// Names and numbers have tests of their own.
func (c comparison) strays(allowed int) bool {
	var shared, added int
	for i, w := range c.claimed {
		switch {
		case isFunctionWord(w) || fillers[w.lower] || english.Language.IsNegation(w.lower):
		case c.inSentence[stem(w)]:
			shared++
		case !w.numeric() && (i == 0 || !w.capitalized()):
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
		if !w.capitalized() || isFunctionWord(w) || fillers[w.lower] || c.inSentence[stem(w)] {
			continue
		}
		inState := slices.ContainsFunc(statePattern.FindAllString(c.claim, -1), func(s string) bool { return strings.Contains(s, w.Text) })
		before := text.At(c.claimed, i-1)
		completes := before.capitalized() && c.inSentence[stem(before)]
		onlyOpens := i == 0 && w.Text != strings.ToUpper(w.Text) && !inState && !text.At(c.claimed, 1).capitalized()
		fromTitle := c.inTitle[stem(w)] && (inState || completes)
		if !fromTitle && !onlyOpens {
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
	kept := stemsOf(c.claimed)
	names := c.newNames()
	for i, w := range c.claimed {
		for j, old := range c.stated {
			if i > 0 && j > 0 && old.capitalized() && !kept[stem(old)] && monthOf(w.Text) == 0 && slices.Contains(names, w) &&
				c.claimed[i-1].lower == c.stated[j-1].lower && text.At(c.claimed, i+1).lower == text.At(c.stated, j+1).lower {
				return true
			}
		}
	}
	return false
}

func (c comparison) hasNewNumber() bool {
	stated := quantitiesOf(c.sentence)
	return c.hasOtherDate() ||
		slices.ContainsFunc(c.claimed, func(w word) bool { return isNumeral(w) && !c.inSentence[stem(w)] }) ||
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
			sameThing := stem(firstWord(c.claim[q.end:])) == stem(firstWord(c.sentence[s.end:]))
			if sameThing || len(stated) == 1 && q.currency+q.percent != "" {
				excluded = excluded || s.excludes(q)
				implied = implied || s.implies(q)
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

// hasOpposite reports a word of the claim that stands in the place of its opposite.
func (c comparison) hasOpposite() bool {
	has := func(words []word, s string) bool {
		return slices.ContainsFunc(words, func(w word) bool { return w.lower == s })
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

// deniesWhatIsStated reports whether the claim and the source cannot both hold. What may be so may also
// not be, and what is so of some is not so of others.
func (c comparison) deniesWhatIsStated() bool {
	verb := mainVerb(c.claimed)
	dropsCondition := hasAny(c.stated, conditions) && !hasAny(c.claimed, conditions)
	if verb < 0 || hasAny(c.claimed, hedges) || isPartial(c.claimed[:verb]) || dropsCondition {
		return false
	}
	// "Smith is not the agency" has every word from "Smith of the agency was named", and denies none of it.
	next := text.At(c.claimed, verb+2)
	if c.claimed[verb].is("is", "are", "was", "were") && determiners[next.lower] &&
		!strings.Contains(key(c.sentence), c.claimed[verb].lower+" "+next.lower) {
		return false
	}
	return !slices.ContainsFunc(denied(c.claimed), func(w word) bool { return !c.inSentence[stem(w)] })
}
