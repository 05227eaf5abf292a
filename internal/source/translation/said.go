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
