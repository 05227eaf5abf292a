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
	// uncapitalized is a sentence that starts in lower case after a question or a cry, which edited prose would not have.
	uncapitalized = regexp.MustCompile(`([?!]) ([¿¡]?\p{Ll})`)
	dateline      = regexp.MustCompile(`^(\p{Lu}[\p{Lu}. ]{2,30})(?:, ?[\pL. ]{2,25} -\s|(?:, ?[\pL. ]{2,25})? ?(?:[–—―]|--\s))\s*`)
)

// Find returns the statements and questions of a post or an article, in order, in plain form and each once. It leaves out only
// the sentences that plainly assert nothing, such as greetings, and returns those as they were written.
func Find(post string) (statements, leftOut []string) {
	f := finder{seen: text.Set{}}
	for _, block := range blocks(post) {
		f.before = nil
		for _, line := range block {
			line = uncapitalized.ReplaceAllString(line, "$1\n\n$2")
			for _, s := range sentence.Split(fact.Document{Text: line, Language: languageOf(line).Code}) {
				f.add(s.In(line))
			}
		}
		if f.introUsed {
			f.endList()
		}
	}
	f.endList()
	return f.statements, f.leftOut
}

// A finder takes a post's sentences in order.
type finder struct {
	statements, leftOut []string
	seen                text.Set
	// before is the last statement of the paragraph, and setting has the places and disasters that were named so far.
	before, setting []string
	// intro is a sentence that ended in a colon. introUsed says that an item of its list has been checked together with it.
	intro     string
	introUsed bool
}

func (f *finder) add(written string) {
	const longestItem = 12
	words := strings.Fields(written)
	isItem := mainVerb(words) < 0 && len(words) <= longestItem && !isNegation(words[0]) && !closed.MatchString(written)
	switch {
	case strings.HasSuffix(written, ":"):
		f.endList()
		f.intro = written
	case f.intro != "" && isItem && !hashtag.MatchString(words[0]) && !link.MatchString(words[0]):
		f.introUsed = true
		f.addSentence(f.intro + " " + written + ".")
	default:
		f.endList()
		f.addSentence(written)
	}
}

// endList deals with an introduction that no item has needed. Without a verb it is only a label.
func (f *finder) endList() {
	switch {
	case f.intro == "" || f.introUsed:
	case mainVerb(strings.Fields(f.intro)) < 0:
		f.leftOut = append(f.leftOut, f.intro)
	default:
		f.addSentence(strings.TrimSuffix(f.intro, ":") + ".")
	}
	f.intro, f.introUsed = "", false
}

func (f *finder) addSentence(written string) {
	statement := unframed(Plain(withoutDateline(written)))
	if assertsNothing(statement) {
		f.leftOut = append(f.leftOut, written)
		return
	}
	words := strings.Fields(statement)
	if whole, ok := resolved(words, f.before); ok && !slices.Equal(whole, words) {
		words, statement = whole, text.Capitalize(strings.Join(whole, " "))
	}
	f.before = words
	statement = strings.TrimRight(statement, ",;!")
	if !closed.MatchString(statement) {
		statement += "."
	}
	statement = f.placed(statement, words)
	if !f.seen[statement] {
		f.seen[statement] = true
		f.statements = append(f.statements, statement)
	}
}

// placed gives the post's setting to a statement that names none, and notes the setting of one that does.
func (f *finder) placed(statement string, words []string) string {
	// Only a text about one place can lend it to a sentence that names none.
	sure, other := namesIn(words)
	other = slices.DeleteFunc(other, func(name string) bool { return name == stem(words[0]) })
	if len(sure)+len(other) == 0 && len(f.setting) <= 2 && !severalStates(f.setting) {
		statement = about(statement, f.setting)
	}
	for _, name := range sure {
		// What is said of one county is seldom meant for the sentences after it.
		local := strings.HasSuffix(name, " County") || strings.HasSuffix(name, " Parish")
		if len(f.setting) <= 2 && !local && !slices.Contains(f.setting, name) {
			f.setting = append(f.setting, name)
		}
	}
	return statement
}

// withoutDateline takes off "RIVERTON — ", and leaves "ROAD CLOSED — ", which says something.
func withoutDateline(written string) string {
	m := dateline.FindStringSubmatch(written)
	if m == nil {
		return written
	}
	place := strings.Fields(strings.ToLower(m[1]))
	if mainVerb(place) >= 0 || hasAny(place, predicates) || slices.ContainsFunc(place, isNegation) || !isCapital(written[len(m[0]):]) {
		return written
	}
	return written[len(m[0]):]
}

func severalStates(names []string) bool {
	return len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isState(name) })) > 1
}
