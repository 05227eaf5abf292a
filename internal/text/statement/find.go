package statement

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/sentence"
)

var (
	dateline = regexp.MustCompile(`^\p{Lu}[\p{Lu}. ]{2,30}(?:, ?[\pL. ]{2,25})? ?(?:[–—―]|--?\s)\s*`)
	// sentiment opens greetings, thanks, pleas and opinions.
	sentiment = regexp.MustCompile(`(?i)^["“]?(?:hi|hello|dear|good (?:morning|afternoon|evening|luck)|thanks?|please|pray\w*|god bless|sending|stay safe|let'?s|` +
		`(?:our|my) (?:hearts?|thoughts|prayers)|in my opinion|what an?|how \w+ly|shame|so (?:sad|sorry|proud)|` +
		`(?:i|we)(?:['’]m|['’]re| am| are)? (?:really |so |just )?(?:think|feel|hope|wish|love|hate|believe|want|need|urge|pray|sorry|proud|grateful|thankful|can['’]t believe)|` +
		`for (?:more|the latest|further) (?:information|details))\b`)
	judgements = text.NewSet(`should shouldn't ought disgrace disgraceful shameful ridiculous outrageous awful terrible horrible amazing awesome insane crazy
		heartbreaking unbelievable unacceptable useless pathetic joke sad`)
	orders = text.NewSet(`apply ask avoid be bring call check click contact do don't donate download find follow get give go help join keep learn listen look
		make never read register remember report save see send share sign stay stop take tell text use visit wait watch`)
)

// Find returns the checkable statements of a post or an article, in order and in plain form. It leaves
// out greetings, opinions, pleas, instructions, open questions and fragments.
func Find(post string) []string {
	const fewestWords = 3
	var found, before, setting []string
	seen := text.Set{}
	var paragraph fact.Span
	for _, s := range sentence.Split(fact.Document{Text: post}) {
		statement := Plain(dateline.ReplaceAllString(strings.Join(strings.Fields(s.In(post)), " "), ""))
		words := strings.Fields(statement)
		if s.Paragraph != paragraph {
			paragraph, before = s.Paragraph, nil
		}
		if whole, ok := resolved(words, before); ok && !slices.Equal(whole, words) {
			words, statement = whole, text.Capitalize(strings.Join(whole, " "))
		}
		before = words
		// Only a text about one place can lend it to a sentence that names none.
		sure, other := namesIn(words)
		other = slices.DeleteFunc(other, func(name string) bool { return name == stem(words[0]) })
		if len(sure)+len(other) == 0 && len(setting) <= 2 && !severalStates(setting) {
			statement = about(statement, setting)
		}
		for _, name := range sure {
			// What is said of one county is seldom meant for the sentences after it.
			local := strings.HasSuffix(name, " County") || strings.HasSuffix(name, " Parish")
			if len(setting) <= 2 && !local && !slices.Contains(setting, name) {
				setting = append(setting, name)
			}
		}
		if len(words) >= fewestWords && !strings.HasSuffix(s.In(post), ":") && checkable(words) && !seen[statement] {
			seen[statement] = true
			found = append(found, statement)
		}
	}
	return found
}

func checkable(words []string) bool {
	line := strings.Join(words, " ")
	figure := text.HasDigit(line)
	if strings.HasSuffix(line, "?") || sentiment.MatchString(line) && !figure || hasAny(words, judgements) && !figure || isOrder(words) {
		return false
	}
	if mainVerb(words) > 0 {
		return true
	}
	// Posts drop "is" and "are", and a long sentence may have a verb that the tables lack.
	lower := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return isCapital(w) || text.HasDigit(w) })
	return len(lower) >= 5 || len(lower) >= 3 && (figure || slices.ContainsFunc(lower, func(w string) bool { return strings.HasSuffix(w, "ing") }))
}

// isOrder reports whether a sentence is an instruction, perhaps after a condition or a purpose.
func isOrder(words []string) bool {
	if k := key(words[0]); k == "if" || k == "to" || k == "for" {
		words = words[slices.IndexFunc(words, endsInComma)+1:]
	}
	if keyAt(words, 0) == "please" {
		return true
	}
	for i := 1; i < len(words); i++ { // an order may give a reason that can be checked
		if endsInComma(words[i-1]) && (key(words[i]) == "they" || key(words[i]) == "it") {
			return false
		}
	}
	// "Help is on its way" and "Call centers are open" start with nouns.
	verb := slices.IndexFunc(words, isAuxiliary)
	return orders[keyAt(words, 0)] && (verb < 1 || verb > 2 || pronouns[keyAt(words, verb-1)])
}

func severalStates(names []string) bool {
	return len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isState(name) })) > 1
}
