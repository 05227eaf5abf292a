package pdf

import (
	"math"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/table"
	"factflow/internal/text/date"
)

// A ruledTable is a table with lines between its rows and between its columns. Only then are wrapped and merged cells
// beyond doubt; other tables are read line by line.
type ruledTable struct {
	xs    []float64
	cells [][]ruledCell
	// pages has the page of each row.
	pages []int
}

type ruledCell struct {
	lines         []row
	rows, columns int
}

// markTables gives each word that stands in a ruled table that table.
func markTables(words []word, grids []grid, page int) {
	const mostPlaces = 5000
	for _, g := range grids {
		if len(g.xs)*len(g.ys) > mostPlaces {
			continue
		}
		t := g.table(words, page)
		if !t.holdsValues() {
			continue
		}
		for i, w := range words {
			if _, inside := g.placeOf(w); inside {
				words[i].table = t
			}
		}
	}
}

func (g grid) table(words []word, page int) *ruledTable {
	corners := g.corners()
	inCell, last := map[place][]word{}, map[place]place{}
	for at, corner := range corners {
		last[corner] = place{max(last[corner].row, at.row), max(last[corner].column, at.column)}
	}
	for _, w := range words {
		if at, inside := g.placeOf(w); inside && !w.struck {
			inCell[corners[at]] = append(inCell[corners[at]], w)
		}
	}
	t := &ruledTable{xs: g.xs}
	for row := range len(g.ys) - 1 {
		var cells []ruledCell
		for column := range len(g.xs) - 1 {
			at := place{row, column}
			if corners[at] == at {
				lowerMarks(inCell[at])
				cells = append(cells, ruledCell{rowsOf(inCell[at]), last[at].row - row + 1, last[at].column - column + 1})
			}
		}
		t.cells, t.pages = append(t.cells, cells), append(t.pages, page)
	}
	return t
}

// holdsValues tells a table from a chart's grid, from frames around articles, and from a table that has several rows
// between two rules.
func (t *ruledTable) holdsValues() bool {
	const longestCell = 15 // lines
	var all, filled int
	for i, cells := range t.cells {
		var heights []int
		for _, c := range cells {
			if len(c.lines) > 0 {
				heights = append(heights, len(c.lines))
			}
		}
		all, filled = all+len(cells), filled+len(heights)
		if len(heights) == 0 {
			continue
		}
		least, most := slices.Min(heights), slices.Max(heights)
		if most > longestCell || i > 0 && len(heights) > 1 && (least > 1 && least == most || least > 3) {
			return false
		}
	}
	return filled >= 4 && 2*filled >= all
}

// continues reports whether t is the rest of a table from the page before.
func (t *ruledTable) continues(above *ruledTable) bool {
	isNear := func(a, b float64) bool { return math.Abs(a-b) <= slack }
	return t.pages[0] == above.pages[len(above.pages)-1]+1 && slices.EqualFunc(t.xs, above.xs, isNear)
}

// paragraphs returns one for each statement, or none if the table is better read line by line.
func (t *ruledTable) paragraphs(words spelling, dates date.Parser) []*paragraph {
	var laid table.Table
	for i, cells := range t.cells {
		laid = append(laid, table.Row{Number: i + 1})
		for _, c := range cells {
			laid[i].Cells = append(laid[i].Cells, table.Cell{Text: c.text(words), Rows: c.rows, Columns: c.columns})
		}
	}
	statements, err := laid.Statements(dates)
	if err != nil || t.isForm() {
		return nil
	}
	var paragraphs []*paragraph
	for _, s := range statements {
		text := piece{row{{text: s.Text}}, t.pages[max(s.Row, 1)-1]}
		paragraphs = append(paragraphs, &paragraph{cells: [][]piece{{text}}, role: s.Role, entry: fact.Entry{When: s.When, Row: s.Row}})
	}
	return paragraphs
}

// isForm reports whether the first row has labels beside their values, as a colon or a mix of bold and plain type shows.
// Two rows in plain type may be a form as well.
func (t *ruledTable) isForm() bool {
	var bold, plain bool
	for _, c := range t.cells[0] {
		if len(c.lines) == 0 {
			continue
		}
		if strings.Contains(c.lines[0].String(), ": ") {
			return true
		}
		bold, plain = bold || commonest(c.lines[0]).bold, plain || !commonest(c.lines[0]).bold
	}
	return bold == plain || len(t.cells) == 2 && !bold
}

func (c ruledCell) text(words spelling) string {
	var text []byte
	for i, l := range c.lines {
		if i > 0 {
			text = words.join(text, c.lines[i-1].String(), l.String(), true)
		}
		text = append(text, l.String()...)
	}
	return string(text)
}

// withTables puts the statements of each ruled table where its first word was, and takes its words out of the paragraphs.
func withTables(paragraphs []*paragraph, words spelling, dates date.Parser) []*paragraph {
	laid := map[*ruledTable][]*paragraph{} // by the table's first part
	firstPart := joinTables(paragraphs)
	for part, first := range firstPart {
		if part == first {
			laid[first] = first.paragraphs(words, dates)
		}
	}
	placed := map[*ruledTable]bool{}
	var all []*paragraph
	for _, p := range paragraphs {
		var statements []*paragraph
		stands := p.remove(func(w word) bool {
			first := firstPart[w.table]
			if !placed[first] {
				statements, placed[first] = append(statements, laid[first]...), true
			}
			return len(laid[first]) > 0
		})
		all = append(all, statements...)
		if stands {
			all = append(all, p)
		}
	}
	return all
}

// joinTables adds to each table the parts that follow it overleaf with no text between, and returns each part's first part.
func joinTables(paragraphs []*paragraph) map[*ruledTable]*ruledTable {
	firstPart := map[*ruledTable]*ruledTable{}
	var open *ruledTable
	for _, p := range paragraphs {
		for _, part := range slices.Concat(p.cells...) {
			for _, w := range part.row {
				switch t := w.table; {
				case t == nil || firstPart[t] != nil:
				case open != nil && t.continues(open):
					open.cells, open.pages = append(open.cells, t.cells...), append(open.pages, t.pages...)
					firstPart[t] = open
				default:
					firstPart[t] = t
				}
				open = firstPart[w.table]
			}
		}
	}
	return firstPart
}
