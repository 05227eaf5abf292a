package statement

import (
	"slices"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/state"
)

// settingEnd returns how many of the words before a verb set the scene, as "After the storm," does.
func settingEnd(words []string) int {
	end := 0
	for i, word := range words {
		if endsInComma(word) && prepositions[key(words[0])] {
			end = i + 1
		}
	}
	return end
}

// subjectOf returns the subject of a clause if it can be said again, or else nil.
func subjectOf(clause []string) []string {
	end := max(mainVerb(clause), 0)
	for end > 0 && adverbs[key(clause[end-1])] {
		end--
	}
	subject := clause[settingEnd(clause[:end]):end]
	if len(subject) == 0 || len(subject) > longestSubject || hasAny(subject, subordinators) {
		return nil
	}
	if k := key(subject[0]); quantifiers[k] || prepositions[k] || text.HasDigit(k) || k == "more" {
		return nil
	}
	return subject
}

// resolved replaces the pronoun that opens a clause with the subject of the one before. It reports
// false if the clause cannot stand alone.
func resolved(clause, before []string) ([]string, bool) {
	if len(clause) < 2 {
		return clause, false
	}
	pronoun, contracted, _ := strings.Cut(key(clause[0]), "'")
	switch pronoun {
	case "this", "that", "these", "those":
		return clause, !isAuxiliary(clause[1]) && !isVerb(clause[1:], 0) && contracted == ""
	case "it", "its", "they", "their", "he", "she", "his", "her":
	default:
		return clause, true
	}
	subject := subjectOf(before)
	if subject == nil || pronouns[key(subject[0])] || contracted != "" {
		return clause, false
	}
	// The head of a subject comes before its first preposition.
	head := subject[len(subject)-1]
	if i := slices.IndexFunc(subject, func(w string) bool { return prepositions[key(w)] }); i > 0 {
		head = subject[i-1]
	}
	plural := strings.HasSuffix(head, "s") && !strings.HasSuffix(head, "ss") && !isCapital(head) || key(head) == "people"
	verb := mainVerb(before)
	// An object competes with the subject: "The agency opened a center. It closes at six."
	object := !forms[key(before[verb])] && slices.ContainsFunc(before[verb+1:min(len(before), verb+4)], func(w string) bool { return determiners[key(w)] }) &&
		!prepositions[keyAt(before, verb+1)]
	agrees := isCapital(head) && strings.ToUpper(head) != head // "he" and "she" stand for a name
	switch pronoun {
	case "they", "their":
		agrees = plural
	case "it", "its":
		agrees = !plural && !object
	}
	if !agrees {
		return clause, false
	}
	if pronouns[pronoun] {
		return slices.Concat(subject, clause[1:]), true
	}
	end := mainVerb(clause)
	if end < 2 {
		return clause, false
	}
	if determiners[key(subject[0])] {
		subject = slices.Concat([]string{strings.ToLower(subject[0])}, subject[1:])
	}
	return slices.Concat([]string{"the"}, clause[1:end], []string{"of"}, subject, clause[end:]), true
}

// missing returns the names of an earlier clause that a later one needs in order to say where it holds:
// states, counties, storms and fires, or failing those any names, unless it has some of its own.
func missing(earlier, later []string) []string {
	const most = 3
	sure, other := namesIn(earlier)
	ownSure, ownOther := namesIn(later)
	if len(ownSure) > 0 {
		return nil
	}
	if len(sure) == 0 && len(ownOther) == 0 {
		sure = other
	}
	said := strings.Join(later, " ")
	return slices.DeleteFunc(sure[:min(len(sure), most)], func(name string) bool { return strings.Contains(said, name) })
}

var nameMarkers = text.NewSet("hurricane typhoon storm fire county parish")

// namesIn returns the runs of capitalised words that are surely places or disasters, and the others.
func namesIn(words []string) (sure, other []string) {
	isName := func(i int) bool {
		k := key(stem(words[i]))
		// A capital at the start shows a name only if a verb in the singular follows at once.
		opening := i == 0 && len(words) > 1 && !isCapital(words[1]) && stem(words[0]) == text.Bare(words[0]) &&
			strings.HasSuffix(k, "s") && key(words[1]) != "is" && key(words[1]) != "has"
		return isCapital(words[i]) && (!opening || isState(k)) && !isFunction(k) && !isMonth(k) && !isWeekday(k) && stem(words[i]) != strings.ToUpper(stem(words[i]))
	}
	for i := 0; i < len(words); i++ {
		start := i
		var run []string
		for ; i < len(words) && isName(i); i++ {
			if words[i] == "St." || words[i] == "Ft." || words[i] == "Mt." {
				run = append(run, words[i])
				continue
			}
			run = append(run, stem(words[i]))
			if !strings.HasSuffix(words[i], stem(words[i])) {
				break
			}
		}
		name := strings.Join(run, " ")
		if isState(name) || len(run) > 1 && hasAny(run, nameMarkers) || len(run) == 1 && afterEvent[keyAt(words, start-1)] {
			if !slices.Contains(sure, name) && len(sure) < longestSubject {
				sure = append(sure, name)
			}
		} else if len(run) > 1 || len(run) == 1 && (start > 0 || mainVerb(words) == 1) {
			other = append(other, name)
		}
	}
	return sure, other
}

// afterEvent are the words after which a lone name is a disaster's.
var afterEvent = text.NewSet("after during")

// isState reports whether a name starts with a state or its residents.
func isState(name string) bool {
	_, n := state.Opening(strings.Fields(name))
	return n > 0
}
