package htmlreport

import (
	"fmt"
	"strconv"
	"strings"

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

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 1, 64) }

func interval(i score.Interval) string { return percent(i.Low) + "–" + percent(i.High) }

func words(v fact.Verdict) string { return strings.ReplaceAll(string(v), "_", " ") }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
