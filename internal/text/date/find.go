package date

import (
	"regexp"
	"strings"
	"unicode"

	"factflow/internal/fact"
)

// Mention is a date or a time inside a line. Parse reads the text that it spans.
type Mention struct {
	fact.Span
	// HasDay, HasYear, HasWeekday and HasTime say what the text itself gives.
	HasDay, HasYear, HasWeekday, HasTime bool
}

const (
	// mostWords is the length of the longest date: "Monday , 10 de marzo de 2025 a las 7:15 p. m. hora del centro".
	mostWords = 18
	// mostTries bounds the work on a line that is full of numbers.
	mostTries = 100
)

var (
	// lineWord is a word, or numbers that are joined as those of a date or a time are.
	lineWord = regexp.MustCompile(`[#$]?\d[\pL\d]*(?::\d[\pL\d]*|[/.+‑-][\pL\d]+)*|\pL[\pL\d]*(?:[/.+‑-][\pL\d]+)*`)
	// zoneWords are those of a zone's name that regionNames lacks.
	zoneWords = index(map[bool]string{true: "standard daylight saving savings time local hora estándar verano"})
	timeWords = index(map[bool]string{
		true: "noon midday mediodía mediodia midnight medianoche am pm p m hours horas hrs hr h mañana manana madrugada tarde noche º",
	})
	// numericDay is how a date in numbers looks in a line, where "3 12" and "3.5" are something else.
	numericDay = regexp.MustCompile(`\d/\d|\d[.‑-]\d\d?[.‑-]\d`)
	// serial is the number of an update or a report and what parts it from the date: the start of "7 - March 10".
	serial = regexp.MustCompile(`^\d{1,2}(?:[,:.)]? [^\pL\d]|[,:)] | ?[(–—|])`)
)

// Find returns the dates and times in a line, in order. It tells them by their form: Parse may still refuse one.
func Find(line string) []Mention {
	if !strings.ContainsAny(line, "0123456789") && !strings.Contains(line, "oon") && !strings.Contains(line, "NOON") {
		return nil
	}
	var found []Mention
	spans := lineWord.FindAllStringIndex(line, -1)
	tries := 0
	for first := 0; first < len(spans) && tries < mostTries; first++ {
		start := spans[first][0]
		if !MayOpen(line[start:spans[first][1]]) || serial.MatchString(line[start:]) {
			continue
		}
		last := first
		for last+1 < len(spans) && last-first < mostWords && continuesDate(line[spans[last+1][0]:spans[last+1][1]]) {
			last++
		}
		for ; last >= first; last-- {
			tries++
			mention, ok := mentionOf(line, fact.Span{Start: start, End: spans[last][1]})
			if ok {
				found = append(found, mention)
				first = last
				break
			}
		}
	}
	return found
}

// firstWord returns the letters that text starts with, in lower case.
func firstWord(text string) string {
	rest := strings.TrimLeftFunc(text, unicode.IsLetter)
	return strings.ToLower(text[:len(text)-len(rest)])
}

// MayOpen reports, by its first word alone and so at little cost, whether text could start with a date or a time.
func MayOpen(text string) bool {
	word := firstWord(text)
	return text != "" && isDigit(text[0]) || isDateWord(word) && !fillers[word] || word == "noon" || word == "today" || word == "primero"
}

func continuesDate(text string) bool {
	word := firstWord(text)
	_, american := americanHours[word]
	_, other := otherHours[word]
	unknownZone := len(text) <= 4 && strings.HasSuffix(text, "T")
	return isDigit(text[0]) || isDateWord(word) || timeWords[word] || zoneWords[word] || regionNames[word] != "" ||
		american || other || unknownZone
}

// mentionOf reports whether a span has the form of a date or a time, and takes in the signs that close it.
func mentionOf(line string, span fact.Span) (Mention, bool) {
	text := span.In(line)
	if fillers[strings.ToLower(text[strings.LastIndexByte(text, ' ')+1:])] {
		return Mention{}, false
	}
	s := cut(text)
	inNumbers := s.shape != "" && !strings.Contains(s.shape, "M")
	switch {
	case !s.isDay() && (s.shape != "" || !s.clock.given):
		return Mention{}, false
	case inNumbers && s.shape != "C" && !numericDay.MatchString(text):
		return Mention{}, false
	case strings.Count(text, "(") > strings.Count(text, ")") && strings.HasPrefix(line[span.End:], ")"),
		strings.HasSuffix(strings.ToLower(text), "m") && strings.HasPrefix(line[span.End:], "."):
		span.End++
	}
	return Mention{Span: span, HasDay: s.isDay(), HasYear: s.hasYear(), HasWeekday: s.hasWeekday, HasTime: s.clock.given}, true
}
