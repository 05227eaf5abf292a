package sentence

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"factflow/internal/fact"
)

// A line is one line of the text. Its span leaves out indentation.
type line struct {
	fact.Span
	indent    int  // columns before the span
	width     int  // columns up to the end of the span
	hardBreak bool // ends in Markdown's two spaces or backslash
}

const tabColumns = 4

// splitLines accepts LF, CRLF and CR.
func (d document) splitLines() []line {
	lines := make([]line, 0, strings.Count(d.text, "\n")+1)
	for start := 0; start < len(d.text); {
		end := len(d.text)
		if i := strings.IndexAny(d.text[start:], "\r\n"); i >= 0 {
			end = start + i
		}
		lines = append(lines, d.newLine(fact.Span{Start: start, End: end}))
		start = end + 1
		if strings.HasPrefix(d.text[end:], "\r\n") {
			start++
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
