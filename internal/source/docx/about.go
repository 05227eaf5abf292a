package docx

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/table"
	"factflow/internal/text/date"
)

// openingBlocks is how many blocks at the top may hold the title and the time. A letterhead takes up half a dozen.
const openingBlocks = 14

// opening returns the first blocks that have words.
func opening(blocks []block) []block {
	var first []block
	for _, b := range blocks {
		if b.says() && len(first) < openingBlocks {
			first = append(first, b)
		}
	}
	return first
}

// formRevision matches what a template says of itself, as in "Form EM-3, revised 1 May 2019".
var formRevision = regexp.MustCompile(`(?i)\b(?:form|template|version|rev|revised|revision|printed|omb)\b`)

// timeOf takes the time from the first lines, a page header, a page footer or the file's name, in that order. A later one of these
// may add the time of day. The file's properties are not asked, since they tell when its template was made or when it was last saved.
func timeOf(in page.Input, body, headers, footers []block) fact.When {
	dates := in.Dates()
	for _, lines := range [][]string{
		headLines(opening(body), false),
		headLines(opening(headers), true),
		slices.DeleteFunc(headLines(opening(footers), true), formRevision.MatchString),
	} {
		dates.Near = refined(dates.Near, dates.Head(lines))
	}
	return refined(dates.Near, in.Dates().InName(stem(in)))
}

// refined returns other if when is zero, or is only other's day.
func refined(when, other fact.When) fact.When {
	if when.Date == "" || when.Issued.IsZero() && when.Date == other.Date {
		return other
	}
	return when
}

// headLines returns the lines that may state the time.
func headLines(blocks []block, inMargin bool) []string {
	var lines []string
	for _, b := range blocks {
		switch {
		case b.table == nil && inMargin:
			lines = append(lines, strings.Split(b.text, " | ")...)
		case b.table == nil:
			lines = append(lines, b.text)
		case inMargin:
			for _, row := range b.table[:min(len(b.table), formRows)] {
				lines = append(lines, texts(row)...)
			}
			fallthrough
		default:
			lines = append(lines, formFields(b.table)...)
		}
	}
	return lines
}

// A form's head lies within its first formRows and formColumns.
const formRows, formColumns = 10, 12

// fieldNumber opens a field of a form, as in "3. Date/Time".
var fieldNumber = regexp.MustCompile(`^\d{1,2}[a-z]?\. `)

func texts(row table.Row) []string {
	var all []string
	for _, c := range row.Cells[:min(len(row.Cells), formColumns)] {
		all = append(all, fieldNumber.ReplaceAllString(c.Text, ""))
	}
	return all
}

// formFields gives a table's dates with their labels, which stand in the same cell, to the left or, over a single row of values, above.
// A date in a list of rows is that row's own, so without such a label it is left out.
func formFields(t table.Table) []string {
	var lines []string
	for i, row := range t[:min(len(t), formRows)] {
		cells := texts(row)
		for column, cell := range cells {
			withLabel := func(label string) string { return strings.TrimRight(label, ": ") + ": " + cell }
			switch {
			case !hasDate(cell):
			case date.IsHeader(cell) && date.Find(cell)[0].Start > 0 && !isList(t, column):
				lines = append(lines, cell)
			case column > 0 && date.IsHeader(withLabel(cells[column-1])):
				lines = append(lines, withLabel(cells[column-1]))
			case len(t) == 1: // a letterhead
				lines = append(lines, cells[max(column-1, 0):column+1]...)
			case len(t) == 2 && i == 1 && column < len(texts(t[0])):
				lines = append(lines, withLabel(texts(t[0])[column]))
			}
		}
	}
	return lines
}

// isList reports whether a column has dates in three rows or more.
func isList(t table.Table, column int) bool {
	dated := 0
	for _, row := range t[:min(len(t), formRows)] {
		if column < len(row.Cells) && hasDate(row.Cells[column].Text) {
			dated++
		}
	}
	return dated >= 3
}

func hasDate(text string) bool { return len(text) <= longestHeading && len(date.Find(text)) > 0 }

// masthead names the kind of paper, not its matter.
var masthead = regexp.MustCompile(`(?i)^(?:(?:news|press|media) (?:release|advisory)|for immediate release|memo(?:randum)?|draft|` +
	`fact sheet|comunicado de prensa)\W*$`)

var subjectLine = regexp.MustCompile(`(?i)^(?:subject|re|title): (.+)`)

// titleOf takes the title from the first lines: the one in the Title style, a memo's subject, or the largest of the short lines
// above the text. Only then does it trust the properties, and last the file's name.
func titleOf(in page.Input, body []block, declared string) string {
	first := slices.DeleteFunc(opening(body), func(b block) bool { return masthead.MatchString(b.text) || date.IsHeader(b.text) })
	if i := slices.IndexFunc(first, func(b block) bool { return b.isTitle }); i >= 0 {
		return first[i].text
	}
	var best block
	for _, b := range first {
		if m := subjectLine.FindStringSubmatch(b.text); m != nil {
			return m[1]
		}
		if b.table != nil || b.role == fact.ListItem || b.role != fact.Heading && !couldHead(b.text) {
			break
		}
		isLarger := b.size > best.size || b.size == best.size && b.role == fact.Heading && best.role != fact.Heading
		if best.text == "" || isLarger {
			best = b
		}
	}
	return cmp.Or(best.text, strings.Join(strings.Fields(declared), " "), strings.NewReplacer("-", " ", "_", " ").Replace(stem(in)))
}

// stem returns the file's name without its folder and extension.
func stem(in page.Input) string {
	name := strings.TrimPrefix(strings.ReplaceAll(in.URL, `\`, "/"), "upload:")
	if u, err := url.Parse(in.URL); err == nil && in.Remote {
		name = u.Path
	}
	name = strings.TrimSuffix(path.Base(name), ".gz")
	return strings.TrimSuffix(name, path.Ext(name))
}
