package sheet

import (
	"regexp"
	"slices"
	"strings"

	"factflow/internal/tabular/textfile"
)

// sampleRows is how many rows at the top of a file decide its separator.
const sampleRows = 100

var (
	separatorLine = regexp.MustCompile(`\A(?i)"?sep=([^\r\n"\w[:^ascii:]])"?[,;\t]*(?:\r\n?|\n|\z)`)
	cutAmount     = regexp.MustCompile(`\$\d{1,3},(?:000|\d{3}[ .])`)
)

// readDelimited reads CSV or TSV. Excel's "sep=" line, if there is one, gives the separator.
func readDelimited(name, text string, q Query) (grid, error) {
	s := scanner{text: text, line: 1}
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		s = scanner{text: text, separator: m[1][0], pos: len(m[0]), line: 2}
	} else {
		s.separator = q.separator(text)
	}
	g := grid{file: name, separator: s.separator}
	for cells := 0; ; {
		r, err := s.next()
		if err != nil {
			return g, g.row(r).Errorf("%w", err)
		}
		if r.cells == nil {
			return g, nil
		}
		for i, cell := range r.cells {
			r.cells[i] = restore(cell)
		}
		cells += len(r.cells)
		if err := g.add(r, len(g.rows), cells); err != nil {
			return g, err
		}
	}
}

// add appends a record, unless the file is over its limits with the rows before it and the cells so far.
func (g *grid) add(r record, rows, cells int) error {
	if rows > textfile.MaxRows || cells > maxCells {
		return g.row(r).Errorf("there are more than %d rows or %d cells, the limit for one file; split it", textfile.MaxRows, maxCells)
	}
	g.rows = append(g.rows, r)
	return nil
}

// separator returns the one that shows the header or else splits most rows, and 0 for a single column.
func (q Query) separator(text string) byte {
	var best byte
	bestScore := 0
	// Titles may outnumber the rows of a short table, but not where the file may be a single column.
	_, headed := q.namedHeader(sample(text, 0))
	isTable := !q.Bare && !headed
	for _, separator := range []byte("\t,;|") {
		rows := sample(text, separator)
		score := splitRows(rows)
		if score*2 <= len(rows) && !(isTable && score > 1) {
			score = 0
		}
		if top, ok := q.namedHeader(rows); ok && len(rows[top].cells) > 1 {
			score = sampleRows + len(rows[top].cells)
		}
		if score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// sample returns the first rows, as far as they can be read.
func sample(text string, separator byte) (rows []record) {
	s := scanner{text: text, separator: separator, line: 1}
	for len(rows) < sampleRows {
		r, err := s.next()
		if err != nil || r.cells == nil {
			break
		}
		rows = append(rows, r)
	}
	return rows
}

// splitRows counts the rows that have columns, and not merely commas.
func splitRows(rows []record) (n int) {
	typed := 0 // the width of a header such as "Post, Heard at", or -1 if the first row with a separator is none
	for _, r := range rows {
		if typed == 0 && len(r.cells) > 1 {
			typed = -1
			if r.allLabels() && len(rows) > 1 {
				typed = len(r.cells)
			}
		}
		if len(r.cells)-1 > len(r.loose) || len(r.cells) == typed {
			n++
		}
	}
	return n
}

// Headed reports whether text opens as a table of several columns with the header that q asks for.
func Headed(text string, q Query) bool {
	if separatorLine.MatchString(text) {
		return true
	}
	rows := sample(text, q.separator(text))
	top, ok := q.namedHeader(rows)
	return ok && len(rows[top].cells) > 1
}

// checkSplit refuses a row that missing or stray quotes have split in the wrong places. column is the
// one whose text must be whole.
func (g grid) checkSplit(r, header record, column int) error {
	if g.separator == 0 {
		return nil
	}
	width := len(header.cells)
	if g.joinsRows(r, width) {
		return g.errJoined(r)
	}
	if g.separator == '\t' {
		return nil
	}
	if len(r.cells) > width && (record{cells: r.cells[width:]}).filled() > 0 {
		return g.errWider(r, width)
	}
	if len(header.loose) == 0 && slices.Contains(r.loose, column+1) && runsOn(r.cells[column], r.cells[column+1]) {
		return g.row(r).Errorf("the text seems to go on in the next column, at %.40q; put it in double quotes", r.cells[column+1])
	}
	return nil
}

func (g grid) errJoined(r record) error {
	return g.row(r).Errorf(`a quote (") on this line joins %d lines that look like rows of their own; remove it, or save the file as .xlsx`,
		textfile.Breaks(r.plainLines)+1)
}

func (g grid) errWider(r record, width int) error {
	return g.row(r).Errorf("the row has %d cells but the header has %d; put text that holds %q in double quotes, or name every column",
		len(r.cells), width, g.separator)
}

// runsOn reports whether next, after a separator that looks like punctuation, continues cell.
func runsOn(cell, next string) bool {
	if blank(cell) || blank(next) || strings.ContainsAny(cell[len(cell)-1:], ".!?") {
		return false
	}
	return next[0] == ' ' || cutAmount.MatchString(cell[max(0, len(cell)-4):]+","+next[:min(len(next), 4)])
}

// joinsRows reports whether every line of a record has as many separators as a row. Two stray quotes
// make valid CSV, and only this tells them from a cell with line breaks.
func (g grid) joinsRows(r record, width int) bool {
	lines := strings.FieldsFunc(r.plainLines, func(r rune) bool { return r == '\r' || r == '\n' })
	for _, line := range lines {
		cells := 1
		for i := range len(line) {
			if line[i] == g.separator && !punctuates(line, i) {
				cells++
			}
		}
		if cells != width {
			return false
		}
	}
	return width > 1 && len(lines) > 1
}
