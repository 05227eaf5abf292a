package fema

import (
	"fmt"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/web"
)

var withoutCells = strings.NewReplacer(": | ", " ", " | ", " ")

// centers words the list of recovery centers on a disaster's page. It only says that a center is
// listed, because the list keeps those that have closed.
func (r reader) centers(code string) []web.Line {
	var lines []web.Line
	for _, row := range rowsOf(r.main.Find(".view-disaster-recovery-centers")).EachIter() {
		name := web.Phrase(row.Find(".views-field-title"))
		address := row.Find(".drc-address p").Clone()
		address.Find("a").Remove()
		place := web.Join(web.Lines(address), ", ")
		if name == "" || place == "" {
			continue
		}
		lines = append(lines,
			web.Line{Text: name, Role: fact.Heading},
			web.Line{Text: fmt.Sprintf("%s is listed as a Disaster Recovery Center for %s, at %s.", name, code, place)})
		if week := withoutCells.Replace(web.Join(web.Lines(row.Find(".drc-hours table")), "; ")); week != "" {
			lines = append(lines, web.Line{Text: fmt.Sprintf("The hours of %s are: %s.", name, week)})
		}
		lines = append(lines, web.Lines(row.Find(".drc-notes").Children().Not("h4"))...)
	}
	return lines
}
