package fema

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/web"
)

// longestSeries is the most areas that are also named together in one sentence; a model could not read more.
const longestSeries = 30

var (
	disasterNumber = regexp.MustCompile(`\b\d{1,6}\b`)
	areaKind       = regexp.MustCompile(`^(.+?) \((County|Parish|Borough|Census Area|Municipio|Municipality)\)`)
	categoryLabel  = regexp.MustCompile(`^PA-[A-Z]$`)
)

// designatedAreas says, a sentence an area, where each kind of assistance is offered. The sentences are
// English whatever the page's language, since only the names are taken from it.
func (r reader) designatedAreas() (page.Content, error) {
	number, err := strconv.Atoi(disasterNumber.FindString(r.title))
	if err != nil {
		return page.Content{}, changed("disaster number")
	}
	disaster := fmt.Sprintf("disaster %d", number)
	state, ok := strings.CutPrefix(r.main.Find("img.gis_image").AttrOr("alt", ""), "Map of ")
	if ok && state != "" && len(state) <= longestName {
		disaster += " in " + strings.Join(strings.Fields(state), " ")
	}
	var lines []web.Line
	for _, p := range []struct{ name, section string }{
		{"Individual Assistance", "#individual-assistance"}, {"Public Assistance", "#public-assistance"},
	} {
		names, categories, ok := areasIn(r.main.Find(p.section).First())
		if !ok {
			return page.Content{}, changed("list of areas for " + p.name)
		}
		lines = append(lines, designations(names, categories, p.name, disaster)...)
	}
	d := r.document(lines)
	d.Disasters, d.Language = []int{number}, "en"
	return page.Content{Documents: []fact.Document{d}}, nil
}

// areasIn returns a section's areas, and for each the letters of its categories of Public Assistance. ok is false
// if it neither lists any nor says "None", since a sentence that no area is designated would refute true claims.
func areasIn(section *goquery.Selection) (names []string, categories map[string]string, ok bool) {
	categories = map[string]string{}
	var category, last string
	for _, l := range web.Lines(section) {
		last = l.Text
		if l.Role != fact.ListItem {
			category = strings.TrimPrefix(categoryLabel.FindString(l.Text), "PA-")
			continue
		}
		name := areaKind.ReplaceAllString(l.Text, "$1 $2")
		if name == "Statewide" {
			name = "The whole state"
		}
		letters, known := categories[name]
		if !known {
			names = append(names, name)
		}
		if !known || !strings.Contains(letters, category) {
			categories[name] = letters + category
		}
	}
	return names, categories, len(names) > 0 || last == "None" || last == "Ninguno"
}

// DesignatedAreas says in one sentence which areas have a program. If there are more than longest, it only counts them.
func DesignatedAreas(names []string, longest int, program, disaster string) string {
	designated := fmt.Sprintf("designated for %s under %s", program, disaster)
	switch {
	case len(names) == 0:
		return fmt.Sprintf("No area is %s.", designated)
	case len(names) == 1:
		return fmt.Sprintf("Only %s is %s.", names[0], designated)
	case len(names) > longest:
		return fmt.Sprintf("In all, %d areas are %s.", len(names), designated)
	}
	return fmt.Sprintf("The %d areas %s are %s.", len(names), designated, english.WordSeries(names, "and"))
}

func designations(names []string, categories map[string]string, program, disaster string) []web.Line {
	lines := []web.Line{{Text: program, Role: fact.Heading}}
	if len(names) != 1 {
		lines = append(lines, web.Line{Text: DesignatedAreas(names, longestSeries, program, disaster)})
	}
	for _, name := range names {
		offered := program
		if letters := strings.Split(categories[name], ""); len(letters) > 0 {
			noun := english.PluralWord(len(letters), "category", "categories")
			offered += fmt.Sprintf(" (%s %s)", noun, english.WordSeries(letters, "and"))
		}
		lines = append(lines, web.Line{Text: fmt.Sprintf("%s is designated for %s under %s.", name, offered, disaster)})
	}
	return lines
}
