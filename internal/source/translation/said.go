package translation

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/english"
	"factflow/internal/text/language"
)

// said is a sentence in a form that is the same in every language.
type said struct {
	document    int
	span, entry fact.Span
	when        fact.When

	words []word
	// keys are those of all the words, and names those of the words that a capital marks.
	keys  text.Set
	names []string
	// A translation keeps a sentence's details (figures, days and letters) and its states (a negation, and how a matter
	// stands). possible adds the other ways to read both.
	details, states []string
	possible        text.Set
}

// word has the keys of its English equivalents, the usual one first.
type word []string

// stemmer remembers the stem of each English word.
type stemmer map[string]string

// of returns the stems of an English text, without its stop words.
func (known stemmer) of(s string) (stems []string) {
	for _, written := range english.Language.Keywords(s) {
		if known[written] == "" {
			known[written] = english.Language.Stem(written)
		}
		stems = append(stems, known[written])
	}
	return stems
}

// keyOf cuts an English stem short, so that cognates which no glossary has still meet.
func keyOf(stem string) string {
	const letters = 5
	stem = text.Unaccented(stem)
	if text.HasDigit(stem) {
		return figure(stem)
	}
	return stem[:min(len(stem), letters)]
}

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

func read(stems stemmer, sentence, code string) *said {
	s := &said{keys: text.Set{}, possible: text.Set{}}
	for _, equivalents := range equivalentsIn(sentence, code) {
		s.addWord(stems.of(strings.Join(equivalents, " ")))
	}
	lang, _ := language.Find(code)
	s.readWords(sentence, lang)
	s.readFigures(sentence)
	s.readHours(lang.Literal(sentence).English)
	s.readStates(sentence, lang.Negations(sentence))
	return s
}

// equivalentsIn returns the English for each word of a sentence.
func equivalentsIn(sentence, code string) (all [][]string) {
	if language.IsForeign(code) {
		return language.Equivalents(sentence, code)
	}
	for _, written := range english.Language.Keywords(sentence) {
		all = append(all, []string{written})
	}
	return all
}

// addWord takes the stems of a word's equivalents.
func (s *said) addWord(stems []string) {
	var w word
	for _, stem := range stems {
		s.noteState(changes[stem], len(w) == 0)
		w = append(w, keyOf(stem))
		s.keys[keyOf(stem)] = true
	}
	if len(w) > 0 {
		s.words = append(s.words, slices.Compact(w))
	}
}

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

func (s *said) note(detail string, sure bool) {
	if detail == "" {
		return
	}
	s.possible[detail] = true
	if sure {
		s.details = append(s.details, detail)
	}
}

// readWords notes names, days, numbers in words, and the letters of zones.
func (s *said) readWords(sentence string, lang *text.Language) {
	first := true
	for w := range text.Words(sentence) {
		lower := text.Lower(w.Text)
		capital := !first && text.IsCapitalized(w.Text)
		first = false
		month, isMonth := lang.Months[lower]
		day, isDay := lang.Weekdays[lower]
		switch {
		case isMonth:
			s.note(month.String(), len(lower) > len("may"))
			s.note(figure(strconv.Itoa(int(month))), false)
		case isDay:
			s.note(day.String(), len(lower) > len("sat"))
		case lang.Cardinals[lower] > 0:
			// "one" is also an article.
			s.note(figure(fmt.Sprint(lang.Cardinals[lower])), lang.Cardinals[lower] > 1)
		case lang.Ordinals[lower] > 0:
			s.note(figure(fmt.Sprint(lang.Ordinals[lower])), false)
		case capital && len(lower) == 1:
			s.note(w.Text, lower <= "h")
		case capital && w.Text != strings.ToUpper(w.Text):
			s.noteName(lower, lang)
		}
	}
}

// noteName leaves out a foreign word that has an equivalent, since titles and the names of programs are translated.
func (s *said) noteName(lower string, lang *text.Language) {
	key := keyOf(english.Language.Stem(lower))
	s.keys[key] = true // also for a name that is a stop word, as in Will County
	if lang.IsStopWord(lower) {
		return
	}
	if lang.ToEnglish != nil {
		if _, n := lang.ToEnglish().Opening([]string{lower}); n > 0 {
			return
		}
	}
	s.names = append(s.names, key)
}

var number = regexp.MustCompile(`\d+(?:[.,]\d+)*`)

const noon = 12

func (s *said) readFigures(sentence string) {
	for _, at := range number.FindAllStringIndex(sentence, -1) {
		written := sentence[at[0]:at[1]]
		hour, err := strconv.Atoi(written)
		onClock := err == nil && hour > noon && strings.HasPrefix(sentence[at[1]:], ":")
		if onClock {
			hour -= noon
			written = strconv.Itoa(hour)
		}
		s.note(figure(written), true)
	}
}

var hourOfDay = regexp.MustCompile(`\b(\d\d?)(?::\d\d)?(?: ?([ap])\.? ?m\b)?`)

// readHours notes each hour with its half of the day. One that does not tell its half may be in either.
func (s *said) readHours(inEnglish string) {
	for _, found := range hourOfDay.FindAllStringSubmatch(strings.ToLower(inEnglish), -1) {
		hour, _ := strconv.Atoi(found[1]) // it is one or two digits
		for _, half := range []string{"a", "p"} {
			if found[2] == half || found[2] == "" && (hour <= noon || half == "p") {
				s.note(fmt.Sprintf("%d %s.m.", hour%noon, half), found[2] == half)
			}
		}
	}
}

var withoutMarks = strings.NewReplacer(".", "", ",", "")

// figure returns a number's digits without its marks, since each language has its own. It is "" for zero.
func figure(written string) string {
	digits := strings.TrimLeft(withoutMarks.Replace(written), "0")
	if strings.HasSuffix(written, ".00") || strings.HasSuffix(written, ",00") {
		return strings.TrimSuffix(digits, "00")
	}
	return digits
}

func newPair(foreign *said, english []*said) pair {
	p := pair{foreign: []*said{foreign}, english: english}
	var words, found float64
	for _, e := range english {
		words += float64(len(e.words))
		found += float64(len(e.words)) * share(e, p.foreign)
	}
	own := float64(len(foreign.words))
	p.likeness = (found + own*share(foreign, english)) / (words + own)
	return p
}

// share returns how many of a sentence's words the others have, from 0 to 1.
func share(s *said, others []*said) float64 {
	found := 0
	for _, w := range s.words {
		if slices.ContainsFunc(w, func(key string) bool { return hasKey(others, key) }) {
			found++
		}
	}
	return float64(found) / float64(len(s.words))
}

func hasKey(sentences []*said, key string) bool {
	return slices.ContainsFunc(sentences, func(s *said) bool { return s.keys[key] })
}

// differs reports whether either side has a state or a detail that the other lacks, or the later one adds a name. Part of a
// longer English sentence need not have all of that one's details.
func (p pair) differs() bool {
	const part = 0.6
	isPart := float64(len(p.foreign[0].words)) < part*float64(len(p.english[0].words))
	original, translated := p.inOrder()
	return addsState(p.foreign, p.english) || addsState(p.english, p.foreign) ||
		addsDetail(p.foreign, p.english) || !isPart && addsDetail(p.english, p.foreign) ||
		addsName(translated, original)
}

// namesOther reports whether each side has a name that the other lacks.
func (p pair) namesOther() bool {
	return addsName(p.foreign, p.english) && addsName(p.english, p.foreign)
}

func addsState(sentences, to []*said) bool {
	return slices.ContainsFunc(sentences, func(s *said) bool { return lacksAny(to, s.states) })
}

func addsDetail(sentences, to []*said) bool {
	return slices.ContainsFunc(sentences, func(s *said) bool { return lacksAny(to, s.details) })
}

func addsName(sentences, to []*said) bool {
	return slices.ContainsFunc(sentences, func(s *said) bool {
		return slices.ContainsFunc(s.names, func(name string) bool { return !hasKey(to, name) })
	})
}

// lacksAny reports whether one of some details or states is in no reading of the sentences.
func lacksAny(sentences []*said, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(one string) bool {
		return !slices.ContainsFunc(sentences, func(s *said) bool { return s.possible[one] })
	})
}
