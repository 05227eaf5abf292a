// Package statement turns claims as people post them into the plain statements that the models were
// trained on. It works by rule, in time linear in the text, and leaves a text alone when in doubt.
// Its rules are for English. Another language brings its own, as text.PostRules.
package statement

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"factflow/internal/text"
)

const (
	// edge is the punctuation that an opener or a tail takes with it.
	edge = `[\s,:;!?.…–—-]`
	// hearsay passes a claim on without changing it. What an agency or an official says is a claim itself.
	hearsay = `is it (?:really |actually )?true(?: that)?|(?:can (?:any|some)(?:one|body) confirm|(?:does )?any(?:one|body) know)(?: that| if| whether)?|` +
		`did (?:you|u) (?:know|hear)(?: that)?|i(?:'ve)? (?:just )?(?:heard|hear|read that|saw that|was told)(?: that)?|(?:rumou?r has it|word is)(?: that)?|` +
		`(?:my (?:\w+ )?(?:cousin|mom|dad|aunt|uncle|sister|brother|friend|neighbou?r|wife|husband|boss|coworker|grandma|buddy)|some(?:one|body)|people|ppl) ` +
		`(?:says?|said|told me|(?:is|are) saying)(?: that)?`
	chatter = `lol|lmao|smh|omg|wtf|fyi|btw|tbh|imo|ngl|icymi|ugh|wow|yikes`
)

var (
	formalOpener = regexp.MustCompile(`(?i)^(?:(?:` + hearsay + `)[,:]? |(?:psa|fyi|breaking(?: news)?|update|reminder|urgent|heads up) ?[:!]+ )`)
	opener       = regexp.MustCompile(`(?i)^(?:(?:` + hearsay + `|` + chatter + `|(?:just )?heard(?: that)?|heads up|apparently|just so (?:you|u) know|ok(?:ay)? so|hey(?: y'?all| guys| everyone| all)?|yo|um+|psa|rt)(?:\s*[,:;!?.…–—]+\s*|\s+-\s+|\s+)|` +
		`(?:wait|so|ok|okay|well|guys|y'?all|breaking(?: news)?|update|reminder|urgent|attention|true or false|question)(?:\s*[,:!?.…–—]+| -)\s*)`)
	// weakOpener is one only if no noun or adverb follows that it belongs to: "wait times", "so far".
	weakOpener = regexp.MustCompile(`(?i)^(?:wait|so) (\w+)`)
	tail       = regexp.MustCompile(`(?i)(?:` + edge + `+(?:` + chatter + `|fr|y'?all|(?:pls|plz|please) (?:share|rt|repost|retweet)(?: this)?|spread the word|pass it on|just saying|can (?:any|some)one confirm|is (?:this|that) (?:true|real))|` +
		`[,.!?]+ (?:right|true|really|stay safe|share this|go get [\w ]{1,20}))` + edge + `*$|( right)\?+$`)
	lowerWord  = regexp.MustCompile(`^[a-z'’]+,?$`)
	boundWords = text.NewSet("time times list lists for until till at in of far many much few little long")
)

// Plain returns a post as a declarative statement, with the same polarity and figures. A well-formed
// sentence comes back as it is, and so does a post of which nothing would be left. An open question
// stays one, and ends in a question mark.
func Plain(post string) string {
	if lang := languageOf(post); lang.Posts != nil {
		return foreignPlain(post, lang)
	}
	original := strings.Fields(post)
	words, tags := undecorated(post)
	line := strings.Join(words, " ")
	if m := indirectQuestion.FindStringSubmatch(line); m != nil {
		line = strings.TrimRight(m[1], " .!?") + "?"
	}
	cased := strings.ContainsFunc(line, unicode.IsUpper) && strings.ContainsFunc(line, unicode.IsLower)
	formal := cased && strings.HasSuffix(strings.TrimRight(line, `"”')`), ".")
	asked := strings.HasSuffix(strings.TrimRight(line, "!"), "?")
	if !strings.ContainsFunc(line, unicode.IsLower) {
		line = strings.ToLower(line)
	}

	words = spelledOut(strings.Fields(trimmed(line, formal)), formal)
	if !slices.ContainsFunc(words, func(w string) bool { return key(w) != "" }) {
		return post
	}
	if !formal {
		words = capitalized(words)
	}
	// A tail may have taken the question mark with it.
	open := IsOpenQuestion(strings.Join(words, " ")) || asked && IsOpenQuestion(strings.Join(words, " ")+"?")
	if !formal && !open {
		words, asked = declared(words, asked)
	}
	// A sentence may open with a figure or a symbol ("p53"), which takes no capital.
	if !open && slices.Equal(words, original) && (formal || !strings.HasSuffix(line, "?") && !lowerWord.MatchString(words[0])) {
		return post
	}
	line = strings.Join(words, " ")
	stop := "."
	if asked || open {
		stop = "?"
	}
	return text.Capitalize(about(strings.TrimRight(line, " ,;:!?.…–—-")+stop, notIn(line, tags)))
}

// notIn returns the names that a line does not have.
func notIn(line string, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return strings.Contains(strings.ToLower(line), strings.ToLower(name)) })
}

// trimmed takes the openers and tails off a post.
func trimmed(text string, formal bool) string {
	const most, longestTail = 6, 60
	for range most {
		if formal {
			text = text[len(formalOpener.FindString(text)):]
			continue
		}
		if found := opener.FindString(text); found != "" {
			text = text[len(found):]
		} else if m := weakOpener.FindStringSubmatchIndex(text); m != nil {
			if next := key(text[m[2]:m[3]]); !boundWords[next] && (!forms[next] || strings.Contains(text, "?") || opener.MatchString(text[m[2]:])) {
				text = text[m[2]:]
			}
		}
		from := max(0, len(text)-longestTail)
		if at := tail.FindStringSubmatchIndex(text[from:]); at != nil && (at[2] < 0 || !keepsRight[key(lastField(text[:from+at[0]]))]) {
			text = text[:from+at[0]]
		}
	}
	return text
}

// keepsRight are the words after which a final "right?" is no tag question.
var keepsRight = text.NewSet("the a that this is it all not legal")

func lastField(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

// about adds to a statement, in brackets, the names that say what it is about.
func about(statement string, names []string) string {
	if len(names) == 0 {
		return statement
	}
	body := strings.TrimRight(statement, " .?!")
	return body + " (" + strings.Join(names, ", ") + ")" + statement[len(body):]
}

var (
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
		return words, asked && questionWord.MatchString(verb)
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
