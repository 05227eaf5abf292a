package file

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/table"
	"factflow/internal/source/updates"
	"factflow/internal/text/date"
	"factflow/internal/text/markdown"
)

// withTables gives a Markdown document an entry for each row of its tables. The text stays the file's, so the entry has the statement.
func withTables(name string, content page.Content, dates date.Parser) (page.Content, error) {
	doc := &content.Documents[0]
	if strings.HasPrefix(doc.Title, "|") || strings.TrimSpace(markdown.WithoutStruck(doc.Title)) == "" {
		doc.Title = nameInWords(name)
	}
	doc.Title = strings.TrimSpace(markdown.WithoutStruck(doc.Title))
	tables := markdown.Tables(doc.Text)
	if tables == nil {
		return content, nil
	}
	// In a log of updates, a row's time of day is on the day of the update that holds it.
	log := *doc
	_ = updates.Date(&log, dates, 0) // Gather names the updates that cannot be placed
	for i, found := range tables {
		dates.Near = cmp.Or(log.EntryAt(found[0].Start).When, doc.When())
		statements, err := markdownTable(found).Statements(dates)
		if err != nil {
			return page.Content{}, fact.BadInput("%s: %w", name, err)
		}
		for _, s := range statements {
			doc.Entries = appendRow(doc.Entries, found[s.Row-1], s)
		}
		content.Unread = append(content.Unread, unclearTimes(statements, fmt.Sprint("table ", i+1, ", "))...)
	}
	return content, nil
}

// markdownTable takes the first row for the header, though people often leave it empty. A row whose first cell is crossed out
// is withdrawn as a whole.
func markdownTable(rows []markdown.Row) table.Table {
	t := make(table.Table, len(rows))
	for i, row := range rows {
		t[i].Number = i + 1
		if row.Withdrawn {
			continue
		}
		for _, c := range row.Cells {
			t[i].Cells = append(t[i].Cells, table.Cell{Text: c.Text, Header: i == 0})
		}
	}
	return t
}

// appendRow adds a statement as the entry of its row. A further statement of the same row joins that entry, unless it is the
// answer to a rumor, which needs a place of its own.
func appendRow(entries []fact.Entry, row markdown.Row, s table.Statement) []fact.Entry {
	entry := fact.Entry{Span: row.Span, When: s.When, Row: s.Row, Statement: s.Text}
	// Tables that stand side by side return to earlier rows.
	at, found := slices.BinarySearchFunc(entries, row.Start, func(e fact.Entry, start int) int { return e.Start - start })
	if !found {
		return slices.Insert(entries, at, entry)
	}
	first := &entries[at]
	quoted := -1
	if s.Role != fact.TableRow {
		isQuoted := func(c markdown.Cell) bool { return c.Text != "" && strings.HasSuffix(first.Statement, ": "+c.Text) }
		quoted = slices.IndexFunc(row.Cells, isQuoted)
	}
	if quoted < 0 || len(row.Cells) < 2 || first.End != row.End {
		first.Statement += "; " + s.Text
		return entries
	}
	last := min(quoted, len(row.Cells)-2)
	first.End, entry.Start = row.Cells[last].End, row.Cells[last+1].Start
	return slices.Insert(entries, at+1, entry)
}
