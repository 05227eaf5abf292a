package alert

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/text"
)

// Bulletins are wrapped at about 68 columns. A line counts as full if the next word would have taken
// it past narrowest; one longer than widest was never wrapped.
const narrowest, widest = 60, 80

var (
	bullet   = regexp.MustCompile(`^(?:[*•-]|\d{1,2}[.)]) `)
	label    = regexp.MustCompile(`^(?:[*•-] )?([A-Z][A-Z /]{2,30})\.\.\. ?([^.])`)
	banner   = regexp.MustCompile(`^\.\.\.([^.].*?)\.{3,}$`)
	routing  = regexp.MustCompile(`^(?:\d{3}|[A-Z]{4}\d\d [A-Z]{4} \d{6}(?: [A-Z]{3})?|[A-Z]{3}[A-Z\d]{2,3})$`)
	runOnTop = strings.NewReplacer("\r\n", "\n", "\r", "\n", "... ...", "...\n...", " * ", "\n* ")
)

// Unwrap turns the text of a bulletin, wrapped for the teletype or run together on one line, into a
// paragraph or a list item a line.
func Unwrap(bulletin string) string {
	var paragraphs, words []string
	flush := func() {
		if len(words) > 0 {
			paragraphs = append(paragraphs, punctuate(strings.Join(words, "")))
		}
		words = words[:0]
	}
	above, top := "", true
	for line := range strings.Lines(runOnTop.Replace(bulletin)) {
		line = oneLine(line)
		// Codes that route the bulletin stand above its text. One word alone may be an order.
		top = top && (line == "" || routing.MatchString(line) && line != strings.TrimSpace(bulletin))
		if top || !strings.ContainsFunc(line, text.IsLetterOrDigit) {
			flush()
			continue
		}
		if !continues(above, line) {
			flush()
		}
		if len(words) > 0 && (!strings.HasSuffix(above, "-") || strings.HasSuffix(above, " -")) {
			words = append(words, " ")
		}
		words = append(words, line)
		above = line
	}
	flush()
	return strings.Join(paragraphs, "\n")
}

func continues(above, line string) bool {
	if bullet.MatchString(line) || strings.HasPrefix(line, "...") || tableRow.MatchString(above) {
		return false
	}
	if first, _ := utf8.DecodeRuneInString(line); unicode.IsLower(first) {
		return true
	}
	word, _, _ := strings.Cut(line, " ")
	width := utf8.RuneCountInString(above)
	return width <= widest && width+1+len(word) > narrowest && !strings.HasSuffix(above, ":") && !banner.MatchString(above)
}

// tableRow ends in a figure that dots lead to, as "Galveston Bay...2-4 ft".
var tableRow = regexp.MustCompile(`\.\.\.\d[\d.-]* [A-Za-z/]+$`)

// punctuate replaces the dots that stand for a colon or frame a headline, since a sentence would be
// cut at them.
func punctuate(paragraph string) string {
	if m := banner.FindStringSubmatch(paragraph); m != nil {
		return m[1] + "."
	}
	if m := label.FindStringSubmatchIndex(paragraph); m != nil {
		paragraph = paragraph[:m[3]] + ": " + paragraph[m[4]:]
	}
	if strings.HasSuffix(paragraph, " for...") {
		return strings.TrimSuffix(paragraph, "...") + ":"
	}
	return paragraph
}

func oneLine(s string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(s, "\uFFFD")), " ")
}
