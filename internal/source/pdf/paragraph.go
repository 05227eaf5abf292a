package pdf

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"factflow/internal/fact"
)

// A paragraph is also a heading, a list item or a table row.
type paragraph struct {
	lines []line
	// cells has, for each cell, its part of each line. Running text is one cell.
	cells [][]piece
	role  fact.Role
	depth int
	// entry has the number and the time of a ruled table's row, which has no lines.
	entry fact.Entry
}

type piece struct {
	row
	page int
}

func (p *paragraph) first() line { return p.lines[0] }
func (p *paragraph) last() line  { return p.lines[len(p.lines)-1] }

// add puts each cell of l under the one that it continues.
func (p *paragraph) add(l line) {
	had := len(p.cells)
	spills := had > 0 && p.spills(l)
	for _, c := range l.cells {
		at := had - 1
		for at > 0 && !spills && c.right() < p.cells[at][0].left() {
			at--
		}
		if had == 0 || had == 1 && c.left() > l.first().left() {
			at = len(p.cells)
			p.cells = append(p.cells, nil)
		}
		p.cells[at] = append(p.cells[at], piece{c, l.page})
	}
	p.lines = append(p.lines, l)
}

func paragraphsOf(lines []line, body style) []*paragraph {
	spacing := lineSpacing(lines)
	var all []*paragraph
	for i, l := range lines {
		if i > 0 && l.page > lines[i-1].page {
			all = liftFootnotes(all, l, spacing)
		}
		if i == 0 || !all[len(all)-1].takes(l, spacing) {
			all = append(all, &paragraph{})
		}
		all[len(all)-1].add(l)
	}
	assignRoles(all, body)
	alignTables(all)
	return all
}

// lineSpacing returns the usual distance between the lines of a sentence, in font sizes.
func lineSpacing(lines []line) float64 {
	var steps []float64
	for i, l := range lines {
		if i > 0 && l.marker == "" && startsLower(l.first()[0].text) && l.first().base() > lines[i-1].first().base() {
			steps = append(steps, (l.first().base()-lines[i-1].first().base())/l.size)
		}
	}
	const single, double = 1.2, 2.5
	if len(steps) == 0 {
		return single
	}
	slices.Sort(steps)
	return min(max(steps[len(steps)/2], single), double)
}

// liftFootnotes moves a page's footnotes ahead of the paragraph that goes on overleaf with next.
func liftFootnotes(all []*paragraph, next line, spacing float64) []*paragraph {
	page, open := all[len(all)-1].last().page, len(all)-1
	for open >= 0 && all[open].first().page == page && all[open].first().size < next.size {
		open--
	}
	if open < 0 || open == len(all)-1 || all[open].first().page != page || !all[open].takes(next, spacing) {
		return all
	}
	return slices.Concat(all[:open], all[open+1:], all[open:open+1])
}

var numberedItem = regexp.MustCompile(`^(?:[-–*]|\(?\d{1,2}[.)])$`)

// takes reports whether l goes on with the paragraph.
func (p *paragraph) takes(l line, spacing float64) bool {
	above := p.last()
	if l.marker != "" || l.note || math.Abs(l.size-above.size) > 0.1*l.size || leader.MatchString(above.last().String()) {
		return false
	}
	step := (l.first().base() - above.first().base()) / l.size
	elsewhere := l.page != above.page || step <= 0 // a new page or column
	lower := startsLower(l.first()[0].text)
	if !elsewhere && step > 1.2*spacing && (!lower || step > 1.6*spacing) {
		return false
	}
	if len(p.cells) > 1 || len(l.cells) > 1 {
		// Overleaf, only the second half of a label is sure to belong to the row before.
		return (!elsewhere || lower && endsWith(l.first().String(), ":")) && p.wraps(l)
	}
	text := above.first().String()
	ended, filled := endsWith(text, ".!?:"), full(above.first(), l.first(), above.edge)
	indent := (l.first().left() - l.margin) - (above.first().left() - above.margin)
	switch {
	case lower && (!ended || filled):
		return true
	case above.bold != l.bold, !sharesFont(above.first(), l.first()) && len(p.lines) == 1:
		return false
	case numberedItem.MatchString(l.first()[0].text) && (ended || numberedItem.MatchString(p.first().first()[0].text)):
		return false
	case p.first().marker != "" && indent < -0.8*l.size && !elsewhere && ended:
		return false
	case ended:
		return filled && !elsewhere && indent < 0.8*l.size
	case above.edge-above.margin < 12*l.size && !p.hasLowerCase(): // in a list of names, the longest always fills its line
		return false
	}
	// Text beside a picture stops short of the column's edge.
	last := above.first()[len(above.first())-1].text
	return filled || len(above.first()) >= 5 && (endsWith(last, ",") || slices.Contains(joiningWords, last))
}

func (p *paragraph) hasLowerCase() bool {
	return slices.ContainsFunc(p.lines, func(l line) bool {
		return slices.ContainsFunc(l.first(), func(w word) bool { return startsLower(w.text) })
	})
}

var joiningWords = strings.Fields("a an and at by de del for from in la of on or the to with y")

// wraps reports whether l holds the rest of the cells above it, and is not a row of its own.
func (p *paragraph) wraps(l line) bool {
	label := p.cells[0][len(p.cells[0])-1].row
	var figures float64 // where the second cell begins
	if len(p.cells) == 1 {
		figures = l.cells[1].left()
	} else {
		figures = p.cells[1][0].left()
	}
	if len(p.cells) > 1 && l.first().left() > min(figures-l.size, label.right()) {
		// Under a table's row, figures without a label are a row whose first cell is empty.
		return p.labelled(0) || unicode.IsLetter(firstRune(l.first()[0].text)) || len(p.cells) == 2
	}
	if p.spills(l) {
		return true
	}
	if !startsLower(l.first()[0].text) || startsLower(p.cells[0][0].row[0].text) || endsWith(label.String(), ":") {
		return false
	}
	return len(l.cells) == 1 && l.first().right() < figures || endsWith(l.first().String(), ":") || full(label, l.first(), figures-l.size)
}

// spills reports whether l is the rest of a long value, wrapped back under its label.
func (p *paragraph) spills(l line) bool {
	above := p.last()
	return len(p.cells) == 2 && p.labelled(0) && len(l.cells) == 1 && l.bold == above.bold && len(above.last()) >= 4 &&
		!endsWith(above.last().String(), ".") && !strings.Contains(l.first().String(), ":") && full(above.last(), l.first(), above.edge)
}

// labelled reports whether a cell ends as the label of the next one does.
func (p *paragraph) labelled(cell int) bool {
	if len(p.cells[cell]) == 0 {
		return false
	}
	text := p.cells[cell][len(p.cells[cell])-1].String()
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, " -") || strings.HasSuffix(text, " –")
}

func assignRoles(all []*paragraph, body style) {
	var indents []float64 // of the lists that are open
	for i, p := range all {
		l := p.first()
		switch {
		case p.isHeading(all[i+1:], body):
			p.role = fact.Heading
		case l.marker != "", len(p.cells) == 2 && p.labelled(0), numberedItem.MatchString(l.first()[0].text):
			p.role = fact.ListItem
		case len(p.cells) > 1:
			p.role = fact.TableRow
		}
		if p.role != fact.ListItem {
			indents = nil
			continue
		}
		indent := l.first().left() - l.margin
		if i > 0 && l.margin != all[i-1].first().margin {
			indents = nil // indents in different columns do not compare
		}
		for len(indents) > 0 && indents[len(indents)-1] > indent-0.8*l.size {
			indents = indents[:len(indents)-1]
		}
		p.depth = len(indents)
		indents = append(indents, indent)
	}
}

func (p *paragraph) isHeading(following []*paragraph, body style) bool {
	l, text := p.first(), p.last().last().String()
	if len(p.cells) > 1 || len(p.lines) > 3 || l.note || bullet.MatchString(l.marker) || endsWith(text, ".,;") ||
		!strings.ContainsFunc(l.first().String(), unicode.IsLetter) {
		return false
	}
	if l.size > 1.15*body.size || l.bold && !body.bold {
		return true
	}
	// Many files give their fonts no telling names, but a heading's font is not that of its text.
	return len(p.lines) <= 2 && l.marker == "" && l.font != body.font && len(following) > 0 &&
		l.size >= following[0].first().size && commonest(following[0].first().first()).font != l.font
}

// alignTables gives a short row the empty cells that it lacks, or its figures would slip under the
// wrong heads.
func alignTables(all []*paragraph) {
	for start := 0; start < len(all); start++ {
		end, widest := start, all[start]
		for ; end < len(all) && all[end].role == fact.TableRow; end++ {
			if len(all[end].cells) > len(widest.cells) {
				widest = all[end]
			}
		}
		for _, p := range all[start:end] {
			if len(p.cells) < len(widest.cells) {
				p.cells = aligned(p.cells, widest.cells)
			}
		}
		start = end
	}
}

// aligned leaves the cells as they are unless each stands under a head of its own.
func aligned(cells, heads [][]piece) [][]piece {
	spread, at := make([][]piece, len(heads)), 0
	for _, cell := range cells {
		middle := (cell[0].left() + cell[0].right()) / 2
		for at+1 < len(heads) && middle > (heads[at][0].right()+heads[at+1][0].left())/2 && cell[0].left() > heads[at][0].right() {
			at++
		}
		if spread[at] != nil {
			return cells
		}
		spread[at] = cell
	}
	return spread
}
