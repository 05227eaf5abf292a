package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"factflow/internal/tabular/textfile"
)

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
	// records counts those read so far, the empty ones too.
	records int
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
	s.records++
	r := record{line: s.line, number: s.records}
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
