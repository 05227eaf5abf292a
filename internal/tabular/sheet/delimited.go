package sheet

import (
	"errors"
	"fmt"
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
	for _, separator := range []byte("\t,;|") {
		rows := sample(text, separator)
		score := splitRows(rows)
		if score*2 <= len(rows) {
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
		return g.row(r).Errorf(`a quote (") on this line joins %d lines that look like rows of their own; `+
			`remove it, or save the file as .xlsx`, textfile.Breaks(r.plainLines)+1)
	}
	if g.separator == '\t' {
		return nil
	}
	if len(r.cells) > width && (record{cells: r.cells[width:]}).filled() > 0 {
		return g.row(r).Errorf("the row has %d cells but the header has %d; put text that holds %q in double quotes, or name every column",
			len(r.cells), width, g.separator)
	}
	if len(header.loose) == 0 && slices.Contains(r.loose, column+1) && runsOn(r.cells[column], r.cells[column+1]) {
		return g.row(r).Errorf("the text seems to go on in the next column, at %.40q; put it in double quotes", r.cells[column+1])
	}
	return nil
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

var (
	errQuote = errors.New(`a quote (") opens a cell but does not close it; ` +
		`remove it, or put the cell in quotes and double each quote inside`)

	thousands = regexp.MustCompile(`^\d,\d{3}(?:[^\d/-]|$)`)
)

// scanner reads delimited text. encoding/csv does not serve: it changes CRLF inside a cell, ends no line
// at CR, and either refuses the quotes in `a 5" pipe` or lets a stray one take the rest of the file.
type scanner struct {
	text string
	// separator is 0 when each line is one cell.
	separator byte
	line, pos int
}

// next returns the next record that is not empty; at the end it has no cells.
func (s *scanner) next() (record, error) {
	for s.pos < len(s.text) {
		r, err := s.record()
		if err != nil || s.holdsData(r) {
			return r, err
		}
	}
	return record{}, nil
}

func (s *scanner) holdsData(r record) bool {
	if len(r.cells) == 1 && textfile.Fence(r.cells[0]) {
		return false
	}
	if s.separator == 0 {
		// A single column may still have the empty rows of a wider sheet.
		return !blank(strings.Trim(r.cells[0], ",; \t"))
	}
	return r.filled() > 0
}

func (s *scanner) record() (record, error) {
	s.skip("\uFEFF") // files joined with cat keep their byte order marks
	r := record{line: s.line}
	start := s.pos
	for {
		cell, err := s.cell()
		if err != nil {
			return r, err
		}
		r.cells = append(r.cells, cell)
		if len(r.cells) > maxColumns {
			return r, fmt.Errorf("there are more than %d columns", maxColumns)
		}
		if s.separator == 0 || s.pos == len(s.text) || s.text[s.pos] != s.separator {
			break
		}
		if punctuates(s.text, s.pos) {
			r.loose = append(r.loose, len(r.cells))
		}
		s.pos++
	}
	raw := s.text[start:s.pos]
	breaks := textfile.Breaks(raw)
	if breaks > 0 && strings.Count(raw, `"`) == 2 {
		r.plainLines = raw
	}
	s.line += breaks + 1
	s.skip("\r")
	s.skip("\n")
	return r, nil
}

func (s *scanner) skip(prefix string) {
	if strings.HasPrefix(s.text[s.pos:], prefix) {
		s.pos += len(prefix)
	}
}

// cell reads up to the next separator or line break outside quotes.
func (s *scanner) cell() (string, error) {
	rest := s.text[s.pos:]
	inner, quoted := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`)
	if quoted {
		end := closingQuote(inner)
		if end < 0 {
			return "", errQuote
		}
		if after := strings.TrimLeft(inner[end+1:], " "); after == "" || s.endsCell(after[0]) {
			s.pos = len(s.text) - len(after)
			return strings.ReplaceAll(inner[:end], `""`, `"`), nil
		}
	}
	end := 0
	for end < len(rest) && !s.endsCell(rest[end]) {
		end++
	}
	// Quotes in pairs are part of the text, as in `"Free money" is a scam`.
	if quoted && strings.Count(rest[:end], `"`)%2 == 1 {
		return "", errQuote
	}
	s.pos += end
	return rest[:end], nil
}

func (s *scanner) endsCell(b byte) bool { return b == '\r' || b == '\n' || b == s.separator }

// closingQuote returns the index of the first quote that is not doubled, or -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if i+1 == len(text) || text[i+1] != '"' {
			return i
		}
		i++
	}
	return -1
}

// punctuates reports whether the separator at i reads as part of a sentence or of a number.
func punctuates(text string, i int) bool {
	if i == 0 || text[i] != ',' && text[i] != ';' {
		return false
	}
	if after, spaced := strings.CutPrefix(text[i+1:], " "); spaced {
		return !strings.HasPrefix(after, `"`) && text[i-1] != '"'
	}
	return text[i-1] >= '0' && text[i-1] <= '9' && thousands.MatchString(text[i-1:min(len(text), i+5)])
}
