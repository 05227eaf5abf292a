package markdown

import (
	"regexp"
	"strings"

	"factflow/internal/fact"
)

// Row is a line of a table, without its outer bars.
type Row struct {
	fact.Span
	Cells []Cell
	// Withdrawn says that its first cell is crossed out.
	Withdrawn bool
}

// Cell has its Text without markup, and without what is crossed out.
type Cell struct {
	fact.Span
	Text string
}

var (
	delimiterRow = regexp.MustCompile(`^\s*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?)?\s*$`)
	lineBreakTag = regexp.MustCompile(`(?i)<br\s*/?>`)
)

// Tables returns the rows of each table that is written as on GitHub: a header, a line of dashes, and rows with bars between their
// cells. Unlike there, a row keeps the cells that the header does not have.
func Tables(document string) (tables [][]Row) {
	if !strings.Contains(document, "|") {
		return nil
	}
	blanked := Blanked(document)
	for _, block := range Blocks(document) {
		lines := block.Lines
		for i := 0; block.IsText() && i+1 < len(lines); i++ {
			if !strings.Contains(lines[i].In(document), "|") || !delimiterRow.MatchString(lines[i+1].In(document)) {
				continue
			}
			rows := []Row{readRow(document, blanked, lines[i].Span)}
			for i++; i+1 < len(lines) && strings.Contains(lines[i+1].In(document), "|"); i++ {
				if !delimiterRow.MatchString(lines[i+1].In(document)) {
					rows = append(rows, readRow(document, blanked, lines[i+1].Span))
				}
			}
			tables = append(tables, rows)
		}
	}
	return tables
}

func readRow(document, blanked string, line fact.Span) Row {
	line = trim(document, line)
	if strings.HasPrefix(line.In(document), "|") {
		line.Start++
	}
	if text := line.In(document); strings.HasSuffix(text, "|") && !strings.HasSuffix(text, `\|`) {
		line.End--
	}
	row := Row{Span: trim(document, line)}
	start, seen := line.Start, false
	for at := line.Start; at <= line.End; at++ {
		if at < line.End && (document[at] != '|' || at > line.Start && document[at-1] == '\\') {
			continue
		}
		span := trim(document, fact.Span{Start: start, End: at})
		cell := Cell{Span: span, Text: Plain(lineBreakTag.ReplaceAllString(span.In(blanked), " "))}
		if !seen && !span.Empty() {
			seen, row.Withdrawn = true, span.In(blanked) != span.In(document) && strings.Trim(cell.Text, "*_ ") == ""
		}
		row.Cells = append(row.Cells, cell)
		start = at + 1
	}
	return row
}

func trim(document string, s fact.Span) fact.Span {
	s.Start = s.End - len(strings.TrimLeft(s.In(document), " \t\r\n"))
	s.End = s.Start + len(strings.TrimRight(s.In(document), " \t\r\n"))
	return s
}
