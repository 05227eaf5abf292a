package textfile

import (
	"iter"
	"strings"
)

// Lines yields each line that is not blank, trimmed, with its number. A line ends in LF, CRLF or CR.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number := 1; text != ""; number++ {
			line := text
			if end := strings.IndexAny(text, "\r\n"); end >= 0 {
				line = text[:end]
			}
			text = strings.TrimPrefix(strings.TrimPrefix(text[len(line):], "\r"), "\n")
			// Files joined with cat keep their byte order marks.
			line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
			if line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// Fence reports whether a line only opens or closes a block of Markdown code, as around a pasted list.
func Fence(line string) bool {
	kind, ok := strings.CutPrefix(strings.TrimSpace(line), "```")
	return ok && !strings.Contains(kind, " ")
}

// Breaks counts the line breaks in text, as Lines does.
func Breaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}
