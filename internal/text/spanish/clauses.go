package spanish

import (
	"slices"
	"strings"
	"sync"

	"factflow/internal/text"
)

var (
	// commonVerbs are finite forms that are irregular, or are nouns as well.
	commonVerbs = newSet(`es son está están fue fueron era eran será serán estará estarán estaba estaban estuvo hay hubo habrá ha han
		había tiene tienen tuvo tendrá tendrán puede pueden puedo puedes podrá podrán debe deben va van sigue siguen da dan dio dieron
		dará abre abren cierra cierran paga pagan cuesta cuestan incluye incluyen requiere requieren atiende atienden empieza empiezan
		comienza comienzan vence vencen pide piden hace hacen hizo sirve sirven vuelve vuelven viene vienen queda quedan ofrece
		ofrecen acepta aceptan cubre cubren llega llegan pasa pasan llueve pidió siguió murió sale salen dice dicen dijo quiere
		quieren cuentan recomienda recomiendan mantiene mantienen ponen puso toca`)
	// beforeVerb may stand between a subject and its verb.
	beforeVerb    = newSet("no ya también además solo sólo todavía aún nunca ahora sí se le les te me nos tampoco")
	subordinators = newSet("que si cuando porque aunque donde quien quienes mientras cuyo cuyos cuya cuyas como según tanto ni")
	// quantifiers make a subject that cannot be said twice: those who did A may not be those who did B.
	quantifiers = newSet("nadie nada ningún ninguna solo sólo algunos algunas pocos pocas muchos muchas más menos casi un una unos unas")
	// pointers open a clause that cannot be understood without the one before.
	pointers = text.NewSet(`su sus este esto estos estas ese esa eso esos esas él ella ellos ellas lo ahí ahi allí alli
		entonces luego después`)
)

// regularVerbs has the finite forms in the third person of the glossary's verbs, unless they are its nouns or adjectives too.
var regularVerbs = sync.OnceValue(func() text.Set {
	verbs, others := text.Set{}, text.Set{}
	for word := range pairs(glossaryFile) {
		for _, form := range slices.Concat([]string{word}, plural(word), feminine(word)) {
			others[text.Unaccented(form)] = true
		}
		for _, form := range finite(word) {
			verbs[text.Unaccented(form)] = true
		}
	}
	for form := range others {
		delete(verbs, form)
	}
	return verbs
})

// isVerb reports whether word i is a finite verb, in a place where a noun or an adjective would not be.
func isVerb(words []string, i int) bool {
	word, before := wordAt(words, i), wordAt(words, i-1)
	switch {
	case word == "", i > 0 && text.IsCapitalized(words[i]), determiners[before], prepositions[before]:
		return false
	case word == "esta":
		return i > 0 && (stopWords[wordAt(words, i+1)] || isParticiple(wordAt(words, i+1)))
	}
	return isFinite(word)
}

func isFinite(word string) bool {
	byEnding := strings.HasSuffix(word, "ó") || strings.HasSuffix(word, "rá") || strings.HasSuffix(word, "rán")
	return commonVerbs[word] || byEnding || !stopWords[word] && regularVerbs()[text.Unaccented(word)]
}

// firstVerb returns where words have their first finite verb, or -1.
func firstVerb(words []string) int {
	for i := range words {
		if isVerb(words, i) {
			return i
		}
	}
	return -1
}

func countVerbs(words []string) (n int) {
	for i := range words {
		if isVerb(words, i) {
			n++
		}
	}
	return n
}

// clauses cuts a sentence at each "y" or "pero" that joins two predicates or two clauses. It returns none if the sentence
// could not stand alone.
func clauses(sentence string) (all []string) {
	words := strings.Fields(sentence)
	if opening := wordAt(words, 0); opening == "y" || opening == "pero" {
		words = words[1:]
	}
	if firstVerb(words) < 0 || pointers[wordAt(words, 0)] {
		return nil
	}
	for i := 2; i < len(words)-2; i++ {
		if second := secondClause(words, i); second != nil {
			all = append(all, strings.Join(words[:i], " "))
			words, i = second, 1
		}
	}
	return append(all, strings.Join(words, " "))
}

// secondClause returns what follows a conjunction at i as a clause of its own, or nil.
func secondClause(words []string, i int) []string {
	const longestSubject = 10
	if words[i] != "y" && words[i] != "pero" {
		return nil
	}
	left, right := words[:i], words[i+1:]
	first, second := firstVerb(left), firstVerb(right)
	isSubordinator := func(word string) bool { return subordinators[strings.ToLower(text.Bare(word))] }
	if first < 0 || first == i-1 || second < 0 || second > longestSubject || pointers[wordAt(right, 0)] ||
		slices.ContainsFunc(words[:i+1+second], isSubordinator) || strings.ContainsAny(strings.Join(left, " "), `("“`) {
		return nil
	}
	subject, own := subjectOf(left, first), subjectOf(right, second)
	switch {
	case wordAt(right, second) == "hay" && len(own) == 0:
		return right
	case len(own) > 0:
		// Without a comma, "los dueños y los inquilinos pueden" may be the end of a list.
		marked := endsInComma(left[i-1]) || words[i] == "pero" || determiners[wordAt(own, 0)] && len(subject) > 0
		if !marked || slices.ContainsFunc(own, endsInComma) || prepositions[wordAt(own, 0)] {
			return nil
		}
		return right
	case len(subject) == 0, len(subject) > longestSubject, quantifiers[wordAt(subject, 0)], prepositions[wordAt(subject, 0)],
		text.HasDigit(subject[0]), slices.Contains(right[:second], "se"),
		strings.HasSuffix(wordAt(left, first), "n") != strings.HasSuffix(wordAt(right, second), "n"):
		return nil
	}
	return slices.Concat(subject, right)
}

// subjectOf returns the words before a verb, without those that belong to it.
func subjectOf(words []string, verb int) []string {
	for verb > 0 && beforeVerb[wordAt(words, verb-1)] {
		verb--
	}
	return words[:verb]
}

func hasSubject(sentence string) bool {
	words := strings.Fields(sentence)
	verb := max(0, firstVerb(words))
	return len(subjectOf(words, verb)) > 0 && wordAt(words, 0) != "y" && wordAt(words, 0) != "pero" || wordAt(words, verb) == "hay"
}
