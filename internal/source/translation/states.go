package translation

import (
	"regexp"
	"strings"

	"factflow/internal/text/english"
)

// changes has the English stems that tell an update from the notice whose other words it repeats.
var changes = func() map[string]string {
	table := map[string]string{}
	for line := range strings.SplitSeq(`closed closure shut suspended, lifted canceled cancelled ended expired rescinded, open,
		reopened resumed restored, extended postponed delayed, moved relocated, full, safe unsafe, mandatory, voluntary,
		north, south, east, west`, ",") {
		words := strings.Fields(line)
		for _, written := range words {
			table[english.Language.Stem(written)] = words[0]
		}
	}
	return table
}()

func anyWord(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)\b(?:` + pattern + `)\b`) }

var (
	// negative words deny by themselves. Those that mayDeny do so only in that a translator may put them with a negation.
	negative = anyWord(`prohib\w+|proh.be\w*|ban|bans|banned|forbid\w*|unsafe|unable|unavailable|impassable|intransitables?|insegur[oa]s?|` +
		`in(?:el[ie]g|acces|v.lid)\w*|without|sin`)
	mayDeny = anyWord(`un\w{3,}(?:ed|able)|incompl\w+|non\w+|\w+less|avoid|evit\w+|free|gratis|gratuit\w+|only|solo|outages?`)
	however = anyWord(`sin embargo`)

	again    = anyWord(`again|de nuevo|otra vez|nuevamente|una vez más|v(?:ol|uel)[vt]\S+ a`)
	still    = anyWord(`still|remains?|siguen?|todavía|aún|permanecen?`)
	mayStill = anyWord(`contin.\w+|stay\w*|remain\w+|yet|even|keep\w*|mant\w+|qued\w+|permane\w+|seguir\w*`)
)

// readStates notes whether a sentence denies, and whether it says that something holds again, or still.
func (s *said) readStates(sentence string, negations int) {
	denies := negative.MatchString(however.ReplaceAllString(sentence, ""))
	implies := denies || mayDeny.MatchString(sentence)
	if negations > 0 || implies {
		s.noteState("not", negations > 0 || denies)
	}
	// "Not prohibited" is not "prohibited", though both deny.
	if negations > 1 || negations > 0 && implies {
		s.noteState("not twice", implies)
	}
	if again.MatchString(sentence) {
		s.noteState("again", true)
	}
	if still.MatchString(sentence) || mayStill.MatchString(sentence) {
		s.noteState("still", still.MatchString(sentence))
	}
	// "Reopened" and "open again" are one.
	if s.possible["reopened"] || s.possible["open"] && s.possible["again"] {
		s.possible["reopened"], s.possible["open"], s.possible["again"] = true, true, true
	}
}

func (s *said) noteState(state string, sure bool) {
	s.note(state, false)
	if sure && state != "" {
		s.states = append(s.states, state)
	}
}
