package pdf

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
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
		if masthead.MatchString(o.text) || datedLine(o.text) != "" {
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
		if !o.heading || o.size <= body.size || datedLine(o.text) != "" || !opening[i+1].heading && datedLine(opening[i+1].text) == "" {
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

var (
	dateLabel = regexp.MustCompile(`(?i)^(?:(?:release|issue|publication|report) date|date(?:d| issued)?|declared|issued|` +
		`published|released|(?:last )?updated|revised|as of|for immediate release|fecha(?: de publicación)?)(?: on)?[: ]+`)
	dateline = regexp.MustCompile(`^\p{Lu}{3}[\p{L}., ]{0,30}?(?:, | \()(\p{L}+\.? \d\d?, \d{4})\)? ?[-–—]`)
	spanish  = strings.NewReplacer(" de ", " ", "enero", "jan", "febrero", "feb", "marzo", "mar", "abril", "apr", "mayo", "may",
		"junio", "jun", "julio", "jul", "agosto", "aug", "septiembre", "sep", "octubre", "oct", "noviembre", "nov", "diciembre", "dec")
)

// dateOf takes no date from a sentence, where it is an event's, or from a footer or the metadata, where
// it is the day of printing.
func dateOf(opening []opener, header []string) fact.Date {
	for _, o := range opening {
		if m := dateline.FindStringSubmatch(o.text); m != nil {
			return datedLine(m[1])
		}
		// In a table, a bare date is a row's.
		cells := strings.Split(o.text, " | ")
		for _, cell := range cells {
			if date := datedLine(cell); date != "" && (len(cells) == 1 || dateLabel.MatchString(cell)) {
				return date
			}
		}
	}
	for _, text := range header {
		// Browsers print the day in numbers at the top.
		if date := datedLine(text); date != "" && !strings.Contains(text, "/") {
			return date
		}
	}
	return ""
}

// datedLine returns the date if text says nothing else.
func datedLine(text string) fact.Date {
	text = spanish.Replace(strings.ToLower(dateLabel.ReplaceAllString(text, "")))
	date, _ := fact.ParseDate(text) // most lines are not dates
	return date
}
