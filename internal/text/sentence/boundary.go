package sentence

import (
	"slices"
	"strings"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// boundaries returns the sentences of paragraph p.
func (d document) boundaries(p paragraph) []fact.Span {
	if !strings.ContainsAny(p.In(d.text), stops) {
		return []fact.Span{p.Span}
	}
	words := d.tokenize(p.Span)
	caseless := !strings.ContainsFunc(p.In(d.text), unicode.IsUpper)
	var spans []fact.Span
	first := 0
	for i := 0; i < len(words); i++ {
		stem, marks, tail := splitEnding(words[i].text)
		if marks == "" || p.segment != nil && marks == dots {
			continue
		}
		at := i
		for i+1 < len(words) && trails(words[i+1:], marks, tail) {
			i++
			_, more, _ := splitEnding(words[i].text)
			if len(marks) < len("...") { // enough to tell an ellipsis
				marks += more
			}
		}
		if i+1 == len(words) || words[i].enclosed {
			continue
		}
		if stem == "" && at > first { // a stop set off by a space
			at--
			stem = words[at].text
		}
		c := candidate{
			lexicon: d.lexicon, before: words[first:at], after: words[i+1:],
			stem: stem, marks: marks, tail: tail, caseless: caseless,
		}
		if c.ends() {
			spans = append(spans, fact.Span{Start: words[first].Start, End: words[i].End})
			first = i + 1
		}
	}
	return append(spans, fact.Span{Start: words[first].Start, End: p.End})
}

// trails reports whether the first of words is loose punctuation that belongs with the marks and
// tail before it.
func trails(words []token, marks, tail string) bool {
	w := words[0]
	if !isQuoteMark(w.text) {
		return strings.Trim(trimCitations(w.text), stops+closers) == ""
	}
	// A quote mark between spaces could close this sentence or open the next.
	if len(words) > 1 && strings.ContainsRune(",;:.", firstRune(words[1].text)) {
		return true
	}
	return tail == "" && (w.quoted || marks != ".")
}

// A candidate is punctuation that may end a sentence.
type candidate struct {
	lexicon
	before   []token // the sentence so far, without the word that has the marks
	stem     string  // that word; see splitEnding
	marks    string
	tail     string
	after    []token // the rest of the paragraph; never empty
	caseless bool    // the paragraph has no capitals, so lower case proves nothing
}

// next returns the nth word to come, passing over loose punctuation, or "".
func (c candidate) next(n int) string {
	const lookahead = 4
	for _, w := range c.after[:min(lookahead, len(c.after))] {
		if !hasContent(w.text) {
			continue
		}
		if n == 0 {
			return w.text
		}
		n--
	}
	return ""
}

func (c candidate) previous() string { return text.At(c.before, len(c.before)-1).text }

// ends reports whether the sentence ends at the candidate.
func (c candidate) ends() bool {
	next := text.Bare(c.next(0))
	switch {
	case next == "" || strings.ContainsRune(",;:", firstRune(c.after[0].text)):
		return false
	case c.caseless && c.marks == ".":
		return c.class() == ordinary && columns(c.stem) > 1 && !c.isEnumerator()
	case unicode.IsLower(firstRune(next)) && !c.caseless:
		return c.marks == "." && c.tail == "" && c.classify(c.stem) == ordinary && isLowerName(next)
	case strings.Contains(c.marks, "..") || strings.Contains(c.marks, "…"):
		// "I" has its capital anywhere, and capitals throughout say nothing: "FLORIDA... AND".
		return text.IsCapitalized(next) && !isShouted(strings.TrimSuffix(next, "'m")) &&
			!strings.HasPrefix(c.tail, "]") && !strings.HasPrefix(c.tail, ")")
	case c.marks != ".":
		return true
	case c.isEnumerator():
		return false
	}
	return c.stopEnds(next)
}

// stopEnds decides on a single full stop before a capital or a digit.
func (c candidate) stopEnds(next string) bool {
	class := c.class()
	if class == ordinary {
		return c.ordinaryEnds(next)
	}
	// A dash, a bracket or a number carries on: "Calif. – The", "5 p.m. (EDT)", "Oct. 19".
	if strings.ContainsRune("-–—(&/", firstRune(c.after[0].text)) && class != numbering && c.tail == "" {
		return c.after[0].text[0] == '(' && c.isOpener(next) && class == suffix
	}
	if !unicode.IsLetter(firstRune(next)) {
		return false
	}
	// The "A." of a name and the "No." of a law only look like openers.
	abbreviated := c.leadsOn(c.next(0))
	opens := !abbreviated && (c.isOpener(next) || c.IsStarter(next))
	switch class {
	case numbering:
		return !roman.MatchString(next) || opens
	case modifier:
		return opens || c.tail != ""
	case namePart:
		return opens || c.nameEnds(next)
	case suffix:
		return opens || !c.carriesOnTime(next) && !c.isFronted() || c.startsClause(next)
	}
	return false
}

// class is classify with the context that some words need.
func (c candidate) class() class {
	previous := strings.ToLower(c.previous())
	switch {
	case strings.ToLower(c.stem) == "m" && (previous == "a." || previous == "p."), c.AfterNumbers[c.stem] && text.HasDigit(previous):
		return suffix
	case c.isCode(), c.isLabel():
		return ordinary
	case text.HasDigit(c.stem) && !strings.Contains(c.stem, ".") && c.classify(c.stem) != suffix:
		return ordinary // "Room 4B." and "4th." hold no abbreviation
	}
	return c.classify(c.stem)
}

// isCode reports whether the stem is a code in capitals, as in "9 p.m. MT." and "Erie, PA.", that is
// only spelt like an abbreviation.
func (c candidate) isCode() bool {
	if len(c.stem) < 2 || !isLetters(c.stem) || c.InCapitals[c.stem] {
		return false
	}
	return isShouted(c.stem) && !isShouted(c.next(0))
}

// isLabel reports whether the stem is a letter as in "Categories A and B." or "C-G.".
func (c candidate) isLabel() bool {
	if len(c.stem) != 1 {
		return len(c.stem) == 3 && c.stem[1] == '-'
	}
	for i := len(c.before) - 1; i >= max(0, len(c.before)-3); i-- {
		word := text.Bare(c.before[i].text)
		if c.Labels[strings.ToLower(word)] {
			return true
		}
		if len(word) > 1 && !c.isMinor(word) {
			break
		}
	}
	return false
}

// inAddress reports whether a house number came just before the stem.
func (c candidate) inAddress() bool {
	const longestStreet = 4
	return slices.ContainsFunc(c.before[max(0, len(c.before)-longestStreet):], func(w token) bool {
		return unicode.IsDigit(firstRune(w.text)) && text.IsLetterOrDigit(lastRune(w.text))
	})
}

// ordinaryEnds decides on the full stop after a word that is in no table of abbreviations.
func (c candidate) ordinaryEnds(next string) bool {
	stem := strings.TrimLeftFunc(c.stem, func(r rune) bool { return !text.IsLetterOrDigit(r) })
	// A model learnt from newspapers takes "4834." for an ordinal, and "ill.", "wash.", "CT." and
	// "FEMA.gov." for abbreviations. So it is asked about plain capitalised words only.
	if !text.IsCapitalized(stem) || isShouted(stem) || !isLetters(stem) || c.tail != "" {
		return true
	}
	return c.Breaks(stem+".", next)
}

// nameEnds tells "on Main St. Survivors can" from "St. Clair" and "Main St. Council Bluffs".
func (c candidate) nameEnds(next string) bool {
	previous := firstRune(c.previous())
	if len(c.before) < 2 || !unicode.IsUpper(previous) && !unicode.IsDigit(previous) {
		return false
	}
	lower := strings.ToLower(next)
	if c.StreetOrTitle[c.stem] && !c.inAddress() || c.NameNouns[lower] && !c.inAddress() {
		return false
	}
	// "Alder Co. Health is shut" goes on; "in Alder Co. Crews are out" and "in Alder Co. Call today" do not.
	opens := c.IsPlural(next) || c.IsGerund(lower) || c.Instructions[lower] || c.Determiners[c.next(1)]
	if c.Qualifiers[strings.ToLower(c.stem)] && !opens && !isShouted(next) {
		return false
	}
	subject := c.IsCommon(next) || isShouted(next) && len(next) > 2
	return subject && next == c.next(0) && startsLower(c.next(1)) && !c.carriesOnTime(next)
}

// startsClause tells "5 p.m. Local officials" from "5 p.m. Local time".
func (c candidate) startsClause(next string) bool {
	then := text.Bare(c.next(1))
	return c.StartsClause(next, then) && startsLower(then) && !c.isMinor(then)
}

// isEnumerator reports whether the sentence so far is only a section number, such as "II." or "3.".
func (c candidate) isEnumerator() bool {
	stem := text.Bare(c.stem)
	if len(c.before) > 0 {
		return stem == "1" && announces(c.previous())
	}
	return columns(stem) == 1 || roman.MatchString(stem) || len(stem) <= 4 && strings.Trim(stem, "0123456789.") == ""
}

// isFronted reports whether the clause so far is only a phrase such as "On Monday at 6 a.m.",
// which has yet to reach its subject.
func (c candidate) isFronted() bool {
	const longestPhrase = 10
	clause := c.before
	for i := len(clause) - 1; i >= max(0, len(c.before)-longestPhrase); i-- {
		if announces(c.before[i].text) {
			clause = c.before[i+1:]
			break
		}
	}
	if len(clause) == 0 || len(clause) > longestPhrase || !c.Prepositions[strings.ToLower(text.Bare(clause[0].text))] {
		return false
	}
	for i, w := range clause[1:] {
		noun := c.Determiners[clause[i].text]
		if startsLower(w.text) && !c.isMinor(w.text) && !noun && !w.enclosed && !clause[i].enclosed {
			return false
		}
	}
	return true
}

// isLowerName reports whether word may start a sentence though it starts in lower case: "iPhone".
func isLowerName(word string) bool {
	return strings.ContainsFunc(word, unicode.IsUpper) && !strings.ContainsAny(word, "./@-")
}
