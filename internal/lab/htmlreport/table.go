package htmlreport

import (
	"strings"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/lab/score"
)

// absent fills a cell whose figure does not apply.
const absent = "–"

// table is a grid of figures. The first cell of each row names the row.
type table struct {
	Caption string
	Groups  []group
	Head    []string
	Rows    [][]cell
}

// group is a heading over Span columns.
type group struct {
	Name string
	Span int
}

type cell struct{ Text, Class string }

func (t *table) add(texts ...string) {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	t.Rows = append(t.Rows, row)
}

// interval writes a range with a dash, which is short enough for a cell.
func interval(i score.Interval) string { return score.Percent(i.Low) + "–" + score.Percent(i.High) }

func words(v fact.Verdict) string { return strings.ReplaceAll(string(v), "_", " ") }

func count(n int, noun string) string { return english.Plural(n, noun, "") }
