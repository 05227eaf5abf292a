package table

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// longestLabel is the most bytes in a cell that is taken for a title or a column's name by its look alone.
const longestLabel = 120

// shape is the look of a cell. A column's values share one, and its name seldom has it.
type shape int

const (
	label shape = iota
	sentence
	year
	number
	day
	clock
	// coded is any other text with a figure at its start, such as an address or a telephone number, or else a link.
	coded
	// answer is a word or sign of a fixed set, such as "Yes", "Closed" or a tick.
	answer
)

var (
	yearPattern   = regexp.MustCompile(`^(?:19|20)\d\d$`)
	numberPattern = regexp.MustCompile(`^[-+~<>($€£ ]*\d[\d,.]* ?[%)]?$`)
	dayPattern    = regexp.MustCompile(`(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?(?:\d{1,4}[/-]\d{1,2}\b|\d\d?\.\d\d?\.\d\d|` +
		`(?:\d\d?[ -])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d)`)
	clockPattern  = regexp.MustCompile(`(?i)^(?:\d\d?:\d\d|\d\d? ?[ap]\.?m\b|noon$|midnight$)`)
	codedPattern  = regexp.MustCompile(`^[($€£+]?\d|://|^www\.|\w@\w`)
	answerPattern = regexp.MustCompile(`(?i)^(?:y|n|yes|no|true|false|x|n/a|none|unknown|tb[ad]|open|closed|full|active|inactive|lifted|` +
		`standby|pending|cancell?ed|delayed|restored|normal|sí|abierto|cerrado|\p{So}\x{FE0F}?|[-–—×√])$`)
)

func shapeOf(text string) shape {
	switch {
	case len(text) > longestLabel:
		return sentence
	case answerPattern.MatchString(text):
		return answer
	case yearPattern.MatchString(text):
		return year
	case dayPattern.MatchString(text):
		return day
	case numberPattern.MatchString(text):
		return number
	case clockPattern.MatchString(text):
		return clock
	case codedPattern.MatchString(text):
		return coded
	case strings.Count(text, " ") >= 3 && strings.ContainsAny(text[len(text)-1:], ".!"):
		return sentence
	}
	return label
}

// The words with which offices name columns. They decide only where markup and shapes leave a doubt.
const (
	// subjectWords name the thing that a row is about.
	subjectWords = " name shelter site location facility road street route highway bridge center centre school district county parish " +
		"town city community area zone system utility provider agency organization hospital clinic station service program " +
		"resource item incident event place venue region municipality neighborhood store gauge river "
	detailWords = " status address phone telephone contact hours opens closes capacity occupancy pets note comment remark detail " +
		"description reason detour date time day updated update type category count number total value amount quantity deadline " +
		"email website link url accessible ada segment from to start end condition level customer population supplies question " +
		"answer rumor rumour myth fact truth information metric figure id zip state advisory order notice outage "
)

// words returns the words of a name in lower case. "lastUpdated" and "LAST_UPDATED" are two.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func listed(list, word string) bool {
	return strings.Contains(list, " "+word+" ") || strings.Contains(list, " "+strings.TrimSuffix(word, "s")+" ")
}

// namesSubject reports whether text is a name such as "Shelter" or "Road name", which "Mill Road" is not.
func namesSubject(text string) bool {
	all := words(text[:min(len(text), longestLabel)])
	return len(all) > 0 && !slices.ContainsFunc(all, func(word string) bool { return !listed(subjectWords, word) })
}

// isColumnName reports whether text is a usual name for a column.
func isColumnName(text string) bool {
	const mostWords = 3
	if shapeOf(text) != label {
		return false
	}
	all := words(text)
	return namesSubject(text) || len(all) <= mostWords && slices.ContainsFunc(all, func(word string) bool { return listed(detailWords, word) })
}

// isTitle tells a title from a note, which is a sentence, a footnote or a labelled value.
func isTitle(text string) bool {
	return shapeOf(text) != sentence && !notePattern.MatchString(text) && !updatedLine.MatchString(text)
}

var (
	notePattern  = regexp.MustCompile(`(?i)^(?:[*†‡]|(?:notes?|sources?|key|legend|contact|prepared by|call|please|for more)\b)| = `)
	unitPattern  = regexp.MustCompile(`^(?:[(\[].{1,20}[)\]]|[-%$#])$`)
	totalPattern = regexp.MustCompile(`(?i)^(?:(?:grand |sub-? ?)?totals?\b.{0,40}|.{1,40} (?:sub-?)?totals?:?)$`)
)

func isTotal(l line) bool {
	return len(l.first().text) <= longestLabel && totalPattern.MatchString(l.first().text)
}
