package pdf

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/date"
)

// An opener is one of the first paragraphs, which tell the title and the date.
type opener struct {
	text    string
	size    float64
	heading bool
}

func openingOf(doc fact.Document, paragraphs []*paragraph) []opener {
	const most = 12
	var opening []opener
	for i, p := range paragraphs[:min(len(paragraphs), most)] {
		if p.first().page == paragraphs[0].first().page {
			opening = append(opening, opener{doc.Blocks[i].In(doc.Text), p.first().size, p.role == fact.Heading})
		}
	}
	return opening
}

// masthead names the kind of paper, not its matter.
var masthead = regexp.MustCompile(`(?i)^(?:FEMA)? ?(?:fact sheet|(?:news|press) release|for immediate release|` +
	`hoja informativa|comunicado de prensa)?:?$`)

// titleOf trusts the metadata only if the page says the same, or has no heading.
func titleOf(opening []opener, declared string, body style) string {
	declared = strings.Join(strings.Fields(declared), " ")
	best := -1
	for i, o := range opening {
		if masthead.MatchString(o.text) || date.IsHeader(o.text) {
			continue
		}
		if strings.EqualFold(o.text, declared) {
			return o.text
		}
		if o.heading && (best < 0 || o.size > opening[best].size) {
			best = i
		}
	}
	if best < 0 || best > 2 && opening[best].size <= body.size {
		return untitled(opening, declared)
	}
	// A subtitle names the place or the event. A heading with text right under it opens a section.
	title, joint := opening[best].text, ": "
	for i := best + 1; i+1 < len(opening) && i <= best+2; i++ {
		o := opening[i]
		if !o.heading || o.size <= body.size || date.IsHeader(o.text) || !opening[i+1].heading && !date.IsHeader(opening[i+1].text) {
			break
		}
		title, joint = strings.TrimSuffix(title, ":")+joint+o.text, ", "
	}
	return title
}

var leftByProgram = regexp.MustCompile(`(?i)^(?:microsoft \w+ - |untitled|view pdf$|powerpoint presentation$)|\.\w{3,4}$`)

func untitled(opening []opener, declared string) string {
	if strings.Contains(declared, " ") && !leftByProgram.MatchString(declared) || len(opening) == 0 {
		return declared
	}
	const longest = 15
	words := strings.Fields(opening[0].text)
	if len(words) > longest {
		words = append(words[:longest], "…")
	}
	return strings.Join(words, " ")
}

// whenOf takes no date from a footer or the metadata, where it is the day of printing.
func whenOf(opening []opener, header []string, dates date.Parser) fact.When {
	var lines []string
	for _, o := range opening {
		lines = append(lines, o.text)
	}
	when := dates.Head(lines)
	for _, text := range header {
		// Browsers print the day in numbers at the top.
		if when.Date == "" && !strings.Contains(text, "/") {
			when = dates.Head([]string{text})
		}
	}
	return when
}
