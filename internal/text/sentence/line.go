package sentence

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// A line is one line of the text. Its span leaves out indentation.
type line struct {
	fact.Span
	indent    int  // columns before the span
	width     int  // columns up to the end of the span
	hardBreak bool // ends in Markdown's two spaces or backslash
}

const tabColumns = 4

// splitLines accepts LF, CRLF, CR, and the CRCRLF of a weather bulletin as it is sent.
func (d document) splitLines() []line {
	lines := make([]line, 0, strings.Count(d.text, "\n")+1)
	for start := 0; start < len(d.text); {
		end := len(d.text)
		if i := strings.IndexAny(d.text[start:], "\r\n"); i >= 0 {
			end = start + i
		}
		lines = append(lines, d.newLine(fact.Span{Start: start, End: end}))
		start = end + 1
		for _, longer := range []string{"\r\n", "\r\r\n"} {
			if strings.HasPrefix(d.text[end:], longer) {
				start = end + len(longer)
			}
		}
	}
	return lines
}

func (d document) newLine(raw fact.Span) line {
	s := d.trim(raw)
	return line{Span: s, indent: columns(d.text[raw.Start:s.Start]), width: columns(d.text[raw.Start:s.End])}
}

func columns(s string) int {
	return utf8.RuneCountInString(s) + (tabColumns-1)*strings.Count(s, "\t")
}

// Three digits in brackets are an area code, not a number in a list. The private-use characters
// are the bullets of word processors.
var (
	bullet     = regexp.MustCompile(`^(?:[-*+–][\s\p{Zs}]+(?:\[[ xX]\]\s+)?|o(?:\t|  )|[•◦▪■●○‣·\x{F0B7}\x{F0A7}])`)
	enumerator = regexp.MustCompile(`^(?:(\d{1,3}|[a-z]|[ivx]{2,4})\.|\(?(\d{1,2}|[a-zA-Z]|[ivx]{2,4})\))[\s\p{Zs}]+`)
)

// listMarker returns the length of the list marker that opens s, or 0, and its number or letter.
func listMarker(s string) (size int, label string) {
	if m := bullet.FindString(s); m != "" {
		return len(m), ""
	}
	if m := enumerator.FindStringSubmatch(s); m != nil {
		return len(m[0]), m[1] + m[2]
	}
	return 0, ""
}

// isUnderline reports whether s can underline a heading.
func isUnderline(s string) bool {
	return len(s) >= 2 && (strings.Trim(s, "=") == "" || strings.Trim(s, "-") == "" || strings.Trim(s, "~") == "")
}

// isTableRule reports whether s is a row such as |---|:--:| or +----+----+.
func isTableRule(s string) bool {
	return strings.Trim(s, "|+-=: \t") == "" && strings.ContainsAny(s, "|+") && strings.ContainsAny(s, "-=")
}

func hasCells(s string) bool { return strings.Contains(s, " | ") || strings.HasPrefix(s, "|") }

// isFields reports whether each cell of a row has a label and a value.
func isFields(row string) bool {
	cells := strings.Split(strings.Trim(row, "| "), "|")
	return !slices.ContainsFunc(cells, func(cell string) bool { return !label.MatchString(strings.TrimSpace(cell)) })
}

// The widths, in columns, at which a text is believed to have been hard-wrapped.
const (
	minWrap   = 40
	usualWrap = 45 // below this, a line without a full stop is more likely a heading or an item
	longLine  = 60 // from here on, a line without a full stop may have been broken for its length alone
	maxWrap   = 120
)

// wrapWidth returns the width at which plain text was hard-wrapped, or 0 if it was not.
//
// A line that breaks off in mid-sentence votes for each width that holds it but not the next word;
// any line votes against the widths that it exceeds. The longest line would be a simpler guess, but
// one long title or link would spoil it.
func (d document) wrapWidth(lines []line) int {
	var votes [maxWrap + 1]int
	listed := false // unmarked list items lack full stops too
	for i, l := range lines {
		s := l.In(d.text)
		listed = s != "" && (listed || announces(s))
		if !hasContent(s) || hasCells(s) || !strings.Contains(s, " ") || strings.Contains(s, "://") {
			continue
		}
		for w := minWrap; w < min(l.width, len(votes)); w++ {
			votes[w]--
		}
		if i+1 == len(lines) {
			break
		}
		next := lines[i+1]
		if d.breaksOff(s, next.In(d.text)) || !listed && l.width >= usualWrap && d.mayBreakOff(s, next.In(d.text)) {
			for w := max(l.width, minWrap); w < min(d.reach(l, next), len(votes)); w++ {
				votes[w] += 2
			}
		}
	}
	return slices.Index(votes[:], slices.Max(votes[:]))
}

// reach is the width that l would have with the first word of next.
func (d document) reach(l, next line) int {
	return l.width + 1 + columns(firstWord(next.In(d.text)))
}

// breaksOff reports whether the words around the break show that line s runs on into the next.
func (d document) breaksOff(s, next string) bool {
	size, label := listMarker(next)
	if size > 0 || !hasContent(next) {
		return d.isDay(lastWord(s), label)
	}
	if isClosed(s) {
		return d.leadsOn(lastWord(s)) && !d.isOpener(firstWord(next)) && !d.isTitle(s)
	}
	return startsLower(next) || d.isMinor(lastWord(s))
}

// mayBreakOff reports whether line s is unfinished and does not look like a heading.
func (d document) mayBreakOff(s, next string) bool {
	if size, _ := listMarker(next); size > 0 || !hasContent(next) || isClosed(s) {
		return false
	}
	return !d.isTitle(s) || strings.HasSuffix(s, ",") || isShouted(s) && isShouted(next)
}

// wrapped reports whether next carries on l in a text wrapped at width, which may be 0.
func (d document) wrapped(l, next line, width int) bool {
	s, below := l.In(d.text), next.In(d.text)
	if l.width >= longLine && !isClosed(s) && strings.ContainsRune("(/-–", firstRune(below)) {
		return true // no sentence starts with an aside
	}
	if width == 0 || l.width > maxWrap && !strings.Contains(s, "://") {
		// A stray break, as in "declared on\nAugust 28."
		end := lastWord(s)
		return l.width >= minWrap && (d.Prepositions[end] || d.Determiners[end]) && isClosed(below)
	}
	if announces(s) && 2*next.width < width && !isClosed(below) {
		return false // the first item of a list
	}
	if d.reach(l, next) > width {
		return true
	}
	// Text wrapped or edited by hand is ragged, so a line well short of the width may still run on.
	return 2*l.width > width && !isClosed(s) && d.breaksOff(s, below)
}

// startsLower reports whether s starts with a word in lower case that is no web or mail address.
func startsLower(s string) bool {
	return unicode.IsLower(firstRune(s)) && !strings.ContainsAny(text.Bare(firstWord(s)), "./@")
}
