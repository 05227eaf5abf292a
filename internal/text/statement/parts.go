package statement

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/english"
	"factflow/internal/text/sentence"
)

const (
	mostParts = 3
	// longestClaim is in words. More is a passage, for Find.
	longestClaim   = 80
	longestSubject = 10
)

var (
	// quantifiers make a subject that cannot be said twice: those who did A may not be those who did B.
	quantifiers = text.NewSet("no nobody none nothing not only some few fewer most many half a an there")
	// monthDay is a date if its word is a month.
	monthDay = regexp.MustCompile(`\b[A-Z][a-z]+\.? \d{1,2}\b(?:, \d{4})?`)
	thatDay  = regexp.MustCompile(`\b(until|by|before|after|since) then\b`)
)

// Parts returns the two or three statements of a compound claim, each able to stand alone, or else
// just the claim.
func Parts(claim string) []string {
	whole := []string{claim}
	if len(strings.Fields(claim)) > longestClaim {
		return whole
	}
	if lang := languageOf(claim); lang.Posts != nil {
		return foreignParts(claim, lang)
	}
	var clauses [][]string
	for _, s := range sentence.Split(fact.Document{Text: claim}) {
		for piece := range strings.SplitSeq(s.In(claim), "; ") {
			words := strings.Fields(piece)
			if mainVerb(words) < 1 || strings.HasSuffix(piece, "?") || !balanced(words) {
				return whole
			}
			if k := key(words[0]); len(clauses) > 0 && (k == "and" || k == "but" || k == "however") {
				words = words[1:]
			}
			clauses = append(clauses, coordinated(words)...)
		}
	}
	if len(clauses) < 2 || len(clauses) > mostParts {
		return whole
	}
	parts := []string{finished(clauses[0])}
	for i := 1; i < len(clauses); i++ {
		var ok bool
		clauses[i], ok = resolved(clauses[i], clauses[i-1])
		if !ok {
			return whole
		}
		part := finished(clauses[i])
		if thatDay.MatchString(part) {
			days := slices.DeleteFunc(monthDay.FindAllString(parts[i-1], -1), func(day string) bool {
				return english.Language.Months[key(strings.Fields(day)[0])] == 0
			})
			if len(days) != 1 {
				return whole
			}
			part = thatDay.ReplaceAllString(part, "$1 "+days[0])
		}
		parts = append(parts, about(part, missing(clauses[0], clauses[i])))
	}
	return parts
}

// coordinated cuts a sentence at each "and" or "but" that joins two predicates or two clauses.
func coordinated(words []string) [][]string {
	for i := 2; i < len(words)-2; i++ {
		if k := key(words[i]); k != "and" && k != "but" || isCapital(words[i]) {
			continue
		}
		left, right := words[:i], words[i+1:]
		verb := mainVerb(left)
		if verb < 1 || verb >= i-1 || !balanced(left) || hasAny(left, subordinators) {
			continue
		}
		marked := endsInComma(left[i-1]) || key(words[i]) == "but"
		// In "workers hired in Dayton and Akron can apply" the first verb is a participle.
		nouns := !determiners[key(right[0])] && !pronouns[key(right[0])] && (isCapital(left[i-1]) || !isAuxiliary(left[verb]))
		setting := left[:settingEnd(left[:verb])]
		if rest, ok := secondPredicate(left, verb, right, strings.HasSuffix(words[i], ",")); ok {
			if subject := subjectOf(left); subject != nil {
				return append([][]string{left}, coordinated(slices.Concat(setting, subject, rest))...)
			}
		} else if isClause(right, marked) && (marked || !nouns) && !slices.ContainsFunc(left[verb:i-1], endsInComma) {
			if pronouns[key(right[0])] {
				setting = nil
			}
			return append([][]string{left}, coordinated(slices.Concat(setting, right))...)
		}
	}
	return [][]string{words}
}

// secondPredicate returns the words after a conjunction if they say something more of the first subject.
func secondPredicate(left []string, verb int, right []string, aside bool) ([]string, bool) {
	if aside { // "and, from June, close at six"
		end := slices.IndexFunc(right, endsInComma) + 1
		if end == 0 || end == len(right) {
			return nil, false
		}
		right = slices.Concat(trimEnd(right[end:]), right[:end])
	}
	at := 0
	for at < len(right)-1 && adverbs[key(right[at])] {
		at++
	}
	k, first := key(right[at]), key(left[verb])
	// Two verbs may share one object, and a comma may show a longer list of predicates.
	last := key(left[len(left)-1])
	if isCapital(right[at]) || endsInComma(right[at]) || prepositions[last] || at == len(right)-1 || keyAt(right, at+1) == "of" ||
		slices.ContainsFunc(left[verb:len(left)-1], endsInComma) && slices.ContainsFunc(left[verb+1:], func(w string) bool { return isPast(key(w)) || isThirdPerson(key(w)) }) {
		return nil, false
	}
	if auxiliaries[k] {
		return right, k != "have" && k != "do" || forms[first] || verbs[first]
	}
	if isPast(last) && !isCapital(left[len(left)-1]) || slices.ContainsFunc(left, isNegation) || slices.ContainsFunc(right, isAuxiliary) {
		return nil, false
	}
	next := keyAt(right, at+1)
	complement := isFunction(next) || text.HasDigit(next) || isCapital(right[at+1])
	switch {
	case pasts[k]:
		return right, true
	case isPast(k): // after an auxiliary it may be a participle, and before a noun an adjective
		return right, isPast(first) && next != "by" && (complement || next == "away" || next == "off" || next == "up")
	case isThirdPerson(k):
		// After "is" and one word there is no list that a plural noun could go on: "is open and takes pets".
		afterState := first == "is" && len(left) == verb+2
		return right, afterState || (isThirdPerson(first) || first == "is" || first == "has") && complement
	}
	return right, verbs[k] && (aside || determiners[next] || k == "stay" || k == "remain") && (first == "are" || verbs[first] && first != "have") &&
		!slices.Contains(left, "to")
}

// isClause reports whether words open with a subject and its verb. Without a comma before them they
// could also end a list of nouns, so more is asked.
func isClause(words []string, marked bool) bool {
	verb := mainVerb(words)
	if verb < 1 || verb > longestSubject || verb == len(words)-1 && !marked || hasAny(words[:verb], subordinators) || prepositions[key(words[0])] ||
		adverbs[key(words[0])] || slices.ContainsFunc(words[:verb], endsInComma) || keyAt(words, verb+1) == "by" {
		return false
	}
	return marked || pronouns[key(words[0])] || isAuxiliary(words[verb]) || determiners[key(words[0])] && isPast(key(words[verb])) && keyAt(words, verb+1) == "to"
}

func finished(words []string) string { return text.Capitalize(strings.Join(trimEnd(words), " ")) + "." }

func trimEnd(words []string) []string {
	last := len(words) - 1
	return slices.DeleteFunc(append(slices.Clone(words[:last]), strings.TrimRight(words[last], ",;.!")), func(w string) bool { return w == "" })
}

func endsInComma(word string) bool { return strings.HasSuffix(word, ",") }

// balanced reports whether words end outside brackets and quotations.
func balanced(words []string) bool {
	text := strings.Join(words, " ")
	n := func(mark string) int { return strings.Count(text, mark) }
	return n("(") == n(")") && n("“") == n("”") && n(`"`)%2 == 0 && n("``") == n("''")
}
