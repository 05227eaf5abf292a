package statement

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/text"
)

var (
	questionWord = regexp.MustCompile(`^(who|whom|whose|what|when|where|why|how|which)('?s|'re|'ll|'d)?$`)
	// indirectQuestion asks with the word order of a statement: "anyone know when curfew starts".
	indirectQuestion = regexp.MustCompile(`(?i)^(?:\w+[,:] )?(?:(?:does |do )?(?:any ?one|any ?body|some ?one|y'?all) knows?|` +
		`do (?:you|u) know|any idea|(?:(?:can|could) \w+ )?(?:please )?tell (?:me|us)|` +
		`i wonder|(?:i['’]?m |i am |just )?wondering) ((?:who|what|when|where|why|how|which)\b.*)`)
	// leadIns open a clause that sets the scene for a question, as prepositions do.
	leadIns = text.NewSet("if when once since because now while so and but i i'm i've my we we're our")
)

// IsOpenQuestion reports whether a plain statement asks who, what, when, where, why, how or which, so that no source could
// support or refute it. It need not have its question mark.
func IsOpenQuestion(statement string) bool {
	if rules := languageOf(statement).Posts; rules != nil {
		return rules.IsOpenQuestion(statement)
	}
	words := strings.Fields(statement)
	end := strings.TrimRight(statement, ` !"”'’)`)
	asked := strings.HasSuffix(end, "?")
	if len(words) == 0 || strings.HasPrefix(statement, "WHO ") && strings.ContainsFunc(statement, isLowerCase) && !asked {
		return false
	}
	// A full stop speaks for a statement, unless the word order can only be a question's.
	if strings.HasSuffix(end, ".") {
		return asksAfterLeadIn(words, isInverted)
	}
	if !asked {
		return asksAfterLeadIn(words, asksUnmarked)
	}
	echo := questionWord.MatchString(keyAt(words, len(words)-1)) && !slices.ContainsFunc(words[:len(words)-1], endsClause)
	return echo && !auxiliaries[key(words[0])] || asksAfterLeadIn(words, asksMarked)
}

func isLowerCase(r rune) bool { return 'a' <= r && r <= 'z' }

func endsClause(word string) bool { return strings.TrimRight(word, ",:;.!?–—") != word }

// asksAfterLeadIn looks for a question at the start, or after words that only set its scene. A statement that is followed by a
// question ("They are taking homes, why is nobody angry?") is still a statement. asks gets the words from the question word on.
func asksAfterLeadIn(words []string, asks func([]string) bool) bool {
	const longestLeadIn = 25
	first := key(words[0])
	leadIn := leadIns[first] || prepositions[first]
	for i := range min(len(words)-1, longestLeadIn) {
		k := key(words[i])
		if !questionWord.MatchString(k) {
			continue
		}
		start := i
		if prepositions[keyAt(words, i-1)] && !endsClause(words[i-1]) {
			start--
		}
		rest := words[i:]
		// After a noun, "who" and "which" more often describe it: "In Akron, which is flooded, schools are shut".
		relative := k == "which" && (start < i || isAuxiliary(rest[1])) || strings.HasPrefix(k, "who") && slices.ContainsFunc(rest, endsInComma)
		var found bool
		switch {
		case start == 0 && i > 0: // "After what happened, the schools are shut"
			found = asks(rest) && !slices.ContainsFunc(rest, endsInComma)
		case start == 0, start == 1 && leadIns[first]:
			found = asks(rest)
		case relative:
		case endsClause(words[start-1]):
			found = (leadIn || mainVerb(words[:start]) < 0) && (isInverted(rest) || k != "where" && k != "when" && asks(rest))
		default:
			found = leadIn && isInverted(rest) && k != "who" && k != "which" && (k != "what" || pronouns[keyAt(rest, 2)])
		}
		if found {
			return true
		}
	}
	return false
}

// asksMarked takes words that end in a question mark. They ask openly unless the question word only opens a clause inside a
// question for yes or no: "When it rains, does the road flood?"
func asksMarked(words []string) bool {
	if asksUnmarked(words) || isAuxiliary(words[1]) {
		return true
	}
	if next := key(words[1]); next == "a" || next == "an" || endsClause(words[0]) {
		return false
	}
	if k := key(words[0]); (k == "when" || k == "where") && slices.ContainsFunc(words, endsInComma) {
		return false
	}
	verb := slices.IndexFunc(words, isAuxiliary)
	return verb < 0 || !hasOwnVerb(words[:verb]) && !pronouns[keyAt(words, verb+1)] || !opensWithSubject(words)
}

// asksUnmarked takes words that end in no mark at all.
func asksUnmarked(words []string) bool {
	k, next := key(words[0]), key(words[1])
	verb := slices.IndexFunc(words, isAuxiliary)
	switch {
	case isInverted(words):
		return true
	case next == "to":
		return verb < 0 && !slices.ContainsFunc(words, endsInComma)
	case k == "when" || k == "where" || k == "why" || endsClause(words[0]) || opensWithSubject(words) || hasSecondVerb(words):
		return false
	case verb > 0: // "which roads are closed", and not "what renters need is cash"
		return !hasOwnVerb(words[:verb])
	}
	return k != "how" || next == "many" || next == "much" || next == "long" || next == "come"
}

// isInverted reports whether an auxiliary follows the question word or its phrase as it does only in a question: "where is",
// "how long will the", "what time does".
func isInverted(words []string) bool {
	if hasSecondVerb(words) || endsClause(words[0]) {
		return false
	}
	match := questionWord.FindStringSubmatch(key(words[0]))
	verb := slices.IndexFunc(words, isAuxiliary)
	if match[2] != "" || verb == 1 {
		return true
	}
	if verb < 0 || slices.ContainsFunc(words[:verb], endsClause) || opensWithSubject(words) || hasOwnVerb(words[:verb]) {
		return false
	}
	next := key(words[1])
	if k := match[1]; k == "when" || k == "where" || k == "why" {
		return next == "exactly" || next == "else" || prepositions[next] && pronouns[keyAt(words, verb+1)]
	}
	return pronouns[keyAt(words, verb+1)] || next == "time" || match[1] == "how" && verb <= 3
}

// opensWithSubject reports whether a subject follows the question word, as in "what the county pays".
func opensWithSubject(words []string) bool {
	next := key(words[1])
	// A name may also describe what is asked for: "what FEMA centers are open".
	describes := isAuxiliary(text.At(words, 2)) || strings.HasSuffix(keyAt(words, 2), "s") && !isVerb(words, 2)
	name := isCapital(words[1]) && key(words[0]) != "which" && !describes
	return pronouns[next] || determiners[next] || name
}

// hasOwnVerb reports whether the words from a question word up to an auxiliary make a clause: "what renters need", "what happened".
func hasOwnVerb(words []string) bool {
	for i := 1; i < len(words); i++ {
		if isVerb(words, i) && (i > 1 && key(words[i-1]) != "much" && key(words[i-1]) != "many" || isPast(key(words[i])) && i == len(words)-1) {
			return true
		}
	}
	return false
}

// hasSecondVerb reports whether the clause of a question word is the subject of another verb: "Who is eligible depends on income".
func hasSecondVerb(words []string) bool {
	var seen bool
	for i := 1; i < len(words); i++ {
		k := key(words[i])
		newClause := seen && (pronouns[k] && !auxiliaries[key(words[i-1])] || endsInComma(words[i-1]))
		if newClause || subordinators[k] || k == "and" || k == "or" || k == "but" {
			return false
		}
		if seen && forms[k] || k == "depends" || k == "varies" || k == "remains" && seen {
			return true
		}
		seen = seen || isAuxiliary(words[i])
	}
	return false
}
