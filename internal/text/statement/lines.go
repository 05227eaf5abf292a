package statement

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/text"
)

var (
	// ownLine opens a line that never carries on the one above: an item of a list, a heading, a tag or a link.
	ownLine = regexp.MustCompile(`^(?:[-*+–] |\d{1,2}[.)] |[•◦▪■●○‣·#|]|https?://\S+$)`)
	closed  = regexp.MustCompile(`[.!?…]["”'’)]*$`)
	// abbreviated ends in a full stop that need not end a sentence: "St." or "p.m.".
	abbreviated = regexp.MustCompile(`(?:^| )(?:\p{Lu}\p{Ll}{0,3}|(?:\pL\.)+\pL)\.$`)
	// particles are the prepositions that may end a statement: "the power is back on".
	particles = text.NewSet("on in over through")
)

// blocks returns the runs of lines between a post's blank lines. The lines of a sentence that was wrapped are joined again.
func blocks(post string) (all [][]string) {
	var block []string
	for line := range strings.SplitSeq(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(post)+"\n", "\n") {
		line = strings.Join(strings.Fields(line), " ")
		if line != "" {
			block = append(block, line)
		} else if block != nil {
			all, block = append(all, unwrapped(block)), nil
		}
	}
	return all
}

func unwrapped(lines []string) (whole []string) {
	lastClosed := -1
	for i, line := range lines {
		if closed.MatchString(line) || strings.Contains(line, ". ") {
			lastClosed = i
		}
	}
	start := 0
	for i := range lines {
		if i+1 == len(lines) || !runsOn(lines[i], lines[i+1], i < lastClosed) {
			whole = append(whole, strings.Join(lines[start:i+1], " "))
			start = i + 1
		}
	}
	return whole
}

// runsOn reports whether the next line carries on a sentence. closes says that a full stop is still to come, as it is in
// wrapped prose and seldom in a post with a thought on each line.
func runsOn(line, next string, closes bool) bool {
	const narrowestWrap = 40
	words, nextWords := strings.Fields(line), strings.Fields(next)
	last, first := words[len(words)-1], key(nextWords[0])
	opening, _ := utf8.DecodeRuneInString(next)
	ending, _ := utf8.DecodeLastRuneInString(line)
	long := utf8.RuneCountInString(line) >= narrowestWrap
	switch {
	case ownLine.MatchString(next), blankEmoji(opening) == ' ', blankEmoji(ending) == ' ', ending == ':':
		return false
	case closed.MatchString(line) && !abbreviated.MatchString(line):
		return false
	case isCapital(nextWords[0]) && isFunction(first) && first != "i" && strings.ContainsFunc(next, unicode.IsLower):
		return false
	case endsInComma(last):
		return long || !isCapital(nextWords[0])
	case isOpenEnded(key(last)), closes && long && subordinators[key(last)]:
		return true
	case !unicode.IsUpper(opening) && (first == "and" || first == "or" || prepositions[first]):
		return true
	}
	bothStand := mainVerb(words) > 0 && opensClause(nextWords)
	if unicode.IsLower(opening) {
		return closes && (long || !bothStand) || long && isCapital(words[0]) && !opensClause(nextWords)
	}
	if closed.MatchString(line) { // "St." may lead to a name, but "8 p.m." seldom does
		return isCapital(last) && !opensClause(nextWords)
	}
	if particles[key(last)] && !opensClause(nextWords) && opensWithName(nextWords) {
		return true
	}
	unfinished := mainVerb(words) < 0 || isVerb(words, len(words)-1)
	return closes && long && !bothStand && !isTitle(words) && (unfinished || opensWithName(nextWords))
}

// opensWithName reports whether the first word would have its capital in the middle of a sentence too, or is a figure.
func opensWithName(words []string) bool {
	first, next := text.Bare(words[0]), keyAt(words, 1)
	if verbs[key(first)] {
		return false
	}
	return first == strings.ToUpper(first) || isMonth(key(first)) || isWeekday(key(first)) || endsClause(words[0]) ||
		isCapital(text.At(words, 1)) || prepositions[next] || next == "and"
}

// isOpenEnded reports whether a sentence cannot end in this word.
func isOpenEnded(k string) bool {
	return k == "the" || k == "a" || k == "an" || k == "and" || k == "or" || k == "but" || forms[k] || prepositions[k] && !particles[k]
}

// opensClause reports whether words start with a subject and its verb, or with a question.
func opensClause(words []string) bool {
	verb := mainVerb(words)
	if verb < 0 || slices.ContainsFunc(words[:verb], endsClause) {
		return false
	}
	if verb == 0 {
		return pronouns[keyAt(words, 1)] || determiners[keyAt(words, 1)]
	}
	return verb <= longestSubject && !hasAny(words[1:verb], subordinators)
}

func isTitle(words []string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return lowerWord.MatchString(w) && !isFunction(key(w)) }) &&
		slices.ContainsFunc(words, func(w string) bool { return strings.ContainsFunc(w, unicode.IsLower) })
}
