package fema

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/web"
	"factflow/internal/text/date"
)

var declarationCode = regexp.MustCompile(`^([A-Z]{2})-(\d{1,6})\b`)

// disaster turns the labels and figures of a disaster's page into sentences that stand alone. The rest
// of the page, its recovery centers aside, is links and advice that is the same for every disaster.
func (r reader) disaster() (page.Content, error) {
	code := web.Phrase(r.main.Find(".subtitle").First())
	m := declarationCode.FindStringSubmatch(code)
	if m == nil {
		return page.Content{}, changed("disaster number")
	}
	name, kind := fmt.Sprintf("%s (%s)", r.title, code), m[1]
	if len(name) > longestName {
		return page.Content{}, changed("name of a disaster")
	}
	var lines []web.Line
	for _, l := range web.Lines(r.main.Find(".incident-incident").First().ChildrenFiltered("p")) {
		if label, value, _ := strings.Cut(l.Text, ":"); strings.TrimSpace(value) != "" {
			lines = append(lines, web.Line{Text: sentence(name, kind, strings.TrimSpace(label), strings.Trim(value, " ."))})
		}
	}
	if len(lines) == 0 {
		return page.Content{}, changed("incident period")
	}
	dates := len(lines)
	for _, row := range outermost(r.main.Find("table.disaster tr")).EachIter() {
		cells := row.ChildrenFiltered("td")
		if label, value := web.Phrase(cells.Eq(0)), web.Phrase(cells.Eq(1)); label != "" && value != "" {
			lines = append(lines, web.Line{Text: sentence(name, kind, label, value)})
		}
	}
	if len(lines) == dates && r.has("#funding-obligations ~ table td") {
		return page.Content{}, changed("dollar totals")
	}
	d := r.document(append(lines, r.centers(code)...))
	number, _ := strconv.Atoi(m[2])
	d.Title, d.Disasters = name, []int{number}
	// The totals grow and the incident period closes, so the page speaks as of its last update.
	d.SetWhen(r.timeIn(r.main.Find(".views-field-changed time")))
	return page.Content{Documents: []fact.Document{d}}, nil
}

// longestName bounds, in bytes, a name that is repeated in every sentence.
const longestName = 400

var (
	dollarsLabel      = regexp.MustCompile(`^(?:Total )?(.+?)(?: -)? Dollars (Approved|Obligated)$`)
	applicationsLabel = regexp.MustCompile(`^(.+) Applications Approved$`)
)

// sentence words a label of the named disaster, whose kind is DR, EM or FM. It quotes a label that it does not know,
// such as one of a translated page.
func sentence(name, kind, label, value string) string {
	if m := dollarsLabel.FindStringSubmatch(label); m != nil {
		return fmt.Sprintf("FEMA has %s a total of %s in %s funding for %s.", strings.ToLower(m[2]), value, m[1], name)
	}
	if m := applicationsLabel.FindStringSubmatch(label); m != nil {
		if n, err := strconv.ParseInt(value, 10, 64); err == nil {
			value = humanize.Comma(n)
		}
		return fmt.Sprintf("FEMA has approved %s %s applications for %s.", value, m[1], name)
	}
	switch label {
	case "Incident Period":
		return fmt.Sprintf("The incident period for %s %s.", name, period(value))
	case "Declaration Date":
		return fmt.Sprintf("%s for %s was declared on %s.", cmp.Or(declared[kind], "A disaster"), name, spelled(value))
	}
	return fmt.Sprintf("%s, %s: %s.", name, label, value)
}

// declared has what each kind of declaration declares.
var declared = map[string]string{"DR": "A major disaster", "EM": "An emergency", "FM": "Fire management assistance"}

func period(value string) string {
	if start, open := strings.CutSuffix(value, " and continuing"); open {
		return fmt.Sprintf("began on %s and is continuing", spelled(start))
	}
	if start, end, closed := strings.Cut(value, " - "); closed {
		return fmt.Sprintf("was from %s to %s", spelled(start), spelled(end))
	}
	// The page prints one day both for an incident of a day and for one that has not ended.
	return "began on " + spelled(value)
}

// spelled writes a date as releases do, with the whole name of the month.
func spelled(text string) string {
	day, _ := date.Day(text) // what is no date stays as it is
	return cmp.Or(day.InWords(), text)
}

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
