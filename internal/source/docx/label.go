package docx

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/source/table"
	"factflow/internal/text/date"
)

// markLabels tells package table what only the look of the cells shows: that the first row is a header, or that the table is
// a form, in which labels and values take turns along each row. t and rows have the same cells.
func markLabels(t table.Table, rows [][]*cell) {
	isPlain := func(c *cell) bool { return !c.standsOut() }
	hasPlain := func(row []*cell) bool { return slices.ContainsFunc(row, isPlain) }
	if len(rows) > 1 && len(rows[0]) > 1 && !hasPlain(rows[0]) && hasPlain(rows[1]) {
		for i := range t[0].Cells {
			t[0].Cells[i].Header = true
		}
		return
	}
	first := slices.IndexFunc(rows, func(row []*cell) bool { return len(row) > 1 }) // a title may stand above it
	if !takesTurns(rows[first]) && !slices.ContainsFunc(t[:min(len(t), formRows)], hasLabelledDate) {
		return
	}
	for _, row := range t {
		for i := 0; len(row.Cells)%2 == 0 && i < len(row.Cells); i += 2 {
			label := &row.Cells[i]
			if !label.Header && couldHead(label.Text) && !strings.Contains(label.Text, ":") && row.Cells[i+1].Text != "" {
				label.Text += ":"
			}
		}
	}
}

// takesTurns reports whether every other cell stands out, from the first on.
func takesTurns(row []*cell) bool {
	for i, c := range row {
		if c.standsOut() != (i%2 == 0) {
			return false
		}
	}
	return len(row)%2 == 0
}

var dateLabel = regexp.MustCompile(`(?i)\bdate\b`)

// hasLabelledDate reports whether a row has a pair of cells such as "Date" and "May 1, 2025", and room for another pair.
func hasLabelledDate(row table.Row) bool {
	cells := texts(row)
	for i := 0; len(cells) >= 4 && i+1 < len(cells); i += 2 {
		if dateLabel.MatchString(cells[i]) && date.IsHeader(cells[i]+": "+cells[i+1]) {
			return true
		}
	}
	return false
}

func (c *cell) standsOut() bool { return c.shaded || len(c.blocks) == 1 && c.blocks[0].isBold }

func isShaded(tc *element) bool {
	return !slices.Contains([]string{"", "auto", "ffffff"}, strings.ToLower(tc.child("tcPr", "shd").attribute("fill")))
}
