package file

import (
	"fmt"
	"slices"
	"strings"

	"factflow/internal/source/table"
	"factflow/internal/tabular/claims"
	"factflow/internal/tabular/sheet"
)

// headerRows is how many rows at the top of a table may hold the header of a file of claims.
const headerRows = 30

// refuseClaims keeps a file of claims from being a source, in which each would support itself. A count of insurance claims is none.
func refuseClaims(t table.Table) error {
	for i, row := range t[:min(len(t), headerRows)] {
		var names []string
		for _, c := range row.Cells {
			names = append(names, strings.TrimSpace(c.Text))
		}
		if table.AnswersRumors(names) {
			continue
		}
		for column, name := range names {
			isClaims := len(name) <= longestTitle && claims.IsColumn(name) && fields[0].Rank(name) < 0
			if !isClaims || !isWorded(t[i+1:], column) {
				continue
			}
			return fmt.Errorf(`there is no column "text", and %q seems to hold claims, which are no source; if it does not, rename it`, name)
		}
	}
	return nil
}

// isWorded reports whether half of a column's first cells have three words or more.
func isWorded(rows table.Table, column int) bool {
	var all, worded int
	for _, row := range rows[:min(len(rows), headerRows)] {
		if column >= len(row.Cells) || row.Cells[column].Text == "" {
			continue
		}
		all++
		if len(strings.Fields(row.Cells[column].Text)) >= 3 {
			worded++
		}
	}
	return worded > 0 && 2*worded >= all
}

// isBareList reports whether a sheet is one column of sentences, as a file of claims without a header is.
func isBareList(view sheet.View) bool {
	const sentenceWords = 4
	sentences := 0
	for _, row := range view.Rows {
		filled := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
		if len(filled) > 1 {
			return false
		}
		if len(filled) == 1 && len(strings.Fields(filled[0])) >= sentenceWords {
			sentences++
		}
	}
	return 2*sentences > len(view.Rows)
}
