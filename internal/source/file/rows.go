package file

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/table"
	"factflow/internal/text/date"
)

var defaultSheetName = regexp.MustCompile(`(?i)^(?:sheet|table|hoja|feuil|tabelle) ?\d*$`)

// rowsDocument makes a document with a line for each statement. dates.Near is the time in the file's name.
func rowsDocument(name, sheetName string, statements []table.Statement, dates date.Parser) fact.Document {
	doc := fact.Document{URL: name, Sheet: sheetName}
	var text strings.Builder
	for i, s := range statements {
		if i > 0 {
			text.WriteByte('\n')
		}
		span := fact.Span{Start: text.Len(), End: text.Len() + len(s.Text)}
		text.WriteString(s.Text)
		doc.Blocks = append(doc.Blocks, fact.Block{Span: span, Role: s.Role})
		doc.Entries = append(doc.Entries, fact.Entry{Span: span, When: s.When, Row: s.Row})
	}
	doc.Text = text.String()

	named := nameInWords(name)
	if sheetName != "" && !defaultSheetName.MatchString(sheetName) && !strings.EqualFold(sheetName, named) {
		named += ": " + sheetName
	}
	doc.Title = cmp.Or(titleOf(statements), named)
	doc.SetWhen(cmp.Or(statedTime(statements, dates), titleTime(statements, dates), dates.Near, latestRow(statements)))
	return doc
}

func stemOf(name string) string {
	stem := strings.TrimSuffix(filepath.Base(name), ".gz")
	return strings.TrimSuffix(stem, filepath.Ext(stem))
}

func nameInWords(name string) string {
	return strings.NewReplacer("-", " ", "_", " ").Replace(stemOf(name))
}

// unclearTimes names the first row whose time is unclear. within is empty, or names the table and ends in a comma.
func unclearTimes(statements []table.Statement, within string) []page.Unread {
	at := slices.IndexFunc(statements, func(s table.Statement) bool { return s.Unclear != nil })
	if at < 0 {
		return nil
	}
	return []page.Unread{{Part: fmt.Sprintf("%sthe time of row %d", within, statements[at].Row), Reason: statements[at].Unclear.Error()}}
}

func isRow(s table.Statement) bool { return s.Role == fact.TableRow }

// above returns the titles and notes above the first row.
func above(statements []table.Statement) []table.Statement {
	if first := slices.IndexFunc(statements, isRow); first >= 0 {
		return statements[:first]
	}
	return statements
}

// titleOf returns the first title, unless that is the first table's alone: "Open shelters" must not stand over the closed ones.
func titleOf(statements []table.Statement) string {
	var titles []string
	top := above(statements)
	for _, s := range top {
		if s.Role == fact.Heading {
			titles = append(titles, s.Text)
		}
	}
	more := slices.ContainsFunc(statements[len(top):], func(s table.Statement) bool { return s.Role == fact.Heading })
	if len(titles) == 0 || len(titles) == 1 && more {
		return ""
	}
	return titles[0]
}

// statedTime returns the time in the lines above the table, or else that of a note such as "Last updated …" below it.
func statedTime(statements []table.Statement, dates date.Parser) fact.When {
	var lines []string
	for _, s := range above(statements) {
		lines = append(lines, s.Text)
	}
	when := dates.Head(lines)
	for _, s := range statements {
		if when.Date == "" && !isRow(s) {
			when = s.When
		}
	}
	return when
}

// titleTime returns the time that ends a title of the whole sheet. It is zero if a table further down has a date of its own,
// or if the name tells the same day and more.
func titleTime(statements []table.Statement, dates date.Parser) (when fact.When) {
	top := above(statements)
	isDated := func(s table.Statement) bool { return s.Role == fact.Heading && len(date.Find(s.Text)) > 0 }
	if titleOf(statements) == "" || slices.ContainsFunc(statements[len(top):], isDated) {
		return fact.When{}
	}
	for _, s := range top {
		if s.Role == fact.Heading {
			when = cmp.Or(when, dates.Title(s.Text))
		}
	}
	if when.Date == dates.Near.Date && when.Issued.IsZero() {
		return fact.When{}
	}
	return when
}

// latestRow returns the time of the latest row if all have one. A row without one would get it as its own.
func latestRow(statements []table.Statement) (latest fact.When) {
	for _, s := range statements {
		if isRow(s) && s.When.Date == "" {
			return fact.When{}
		}
		if s.When.Compare(latest) > 0 {
			latest = s.When
		}
	}
	return latest
}
