// Package pdf reads the text of a PDF file as a person would read the page.
//
// A PDF holds placed letters, in any order, and no paragraphs. PDFium gives the words and their places
// (extract.go); the rest goes by position alone: rows and footnote marks (word.go), running headers and footers
// (margin.go), columns (column.go), lines and their cells (line.go), paragraphs and their roles (paragraph.go)
// and the document's text (text.go). What is drawn (drawing.go) tells which words are crossed out (strike.go),
// where a table's cells are (grid.go, table.go) and which pages are scans (scan.go).
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"factflow/internal/fact"
	"factflow/internal/source/fema"
	"factflow/internal/source/page"
	"factflow/internal/text"
	"factflow/internal/text/date"
)

const (
	maxPages = 1000
	maxTime  = 2 * time.Minute
	// maxLetters is for one page. A page of a newspaper has about 30,000.
	maxLetters = 200_000
)

var (
	errDamaged   = errors.New("the PDF is damaged or cut short; get a fresh copy")
	errEncrypted = errors.New("the PDF is encrypted; save a copy without the password")
	errNoText    = errors.New("the PDF has no text and is probably a scan; run it through OCR first")
	errGarbled   = errors.New("the PDF's fonts do not tell which letters they draw; run it through OCR first")
	errTooSlow   = fmt.Errorf("the PDF could not be read within %.0f seconds; split it into smaller files", maxTime.Seconds())
)

// Kind is PDF files.
var Kind = page.Kind{Extensions: []string{".pdf"}, Matches: matches, Read: read}

// matches reports whether the input begins as a PDF does, or is called one. A server may send a notice
// under that name, so a response must also not be text of another kind.
func matches(in page.Input) bool {
	const room = 1024 // viewers look this far for the header
	head := page.TrimStart(in.Data[:min(len(in.Data), room)])
	if bytes.HasPrefix(head, []byte("%PDF-")) || in.Extension() == ".pdf" {
		return true
	}
	name, _, _ := strings.Cut(strings.ToLower(in.URL), "?")
	called := strings.HasSuffix(name, ".pdf") || strings.HasPrefix(strings.ToLower(in.ContentType), "application/pdf")
	if !called || len(head) == 0 || bytes.ContainsAny(head[:1], "<{[") {
		return false
	}
	return bytes.Contains(head, []byte("%PDF-")) || bytes.IndexByte(head, 0) >= 0
}

// read gives the file as one document. If ctx ends first, the error is the context's.
func read(ctx context.Context, in page.Input) (page.Content, error) {
	// PDFium mends what it can, and half a file must not pass for the whole.
	if bytes.LastIndex(in.Data, []byte("%%EOF")) <= bytes.LastIndex(in.Data, []byte("obj")) {
		return page.Content{}, errDamaged
	}
	f, err := extract(ctx, in.Data, maxTime)
	if err != nil {
		return page.Content{}, err
	}
	if garbled(f.words()) {
		return page.Content{}, errGarbled
	}
	doc := f.document(in.Dates())
	hasText := strings.ContainsFunc(doc.Text, text.IsLetterOrDigit)
	if !hasText && slices.ContainsFunc(f.words(), func(w word) bool { return w.struck }) {
		return page.Content{Unread: f.scans()}, nil // all that it said is withdrawn
	}
	if !hasText {
		return page.Content{}, errNoText
	}
	doc.URL = in.URL
	return page.Content{Documents: []fact.Document{doc}, Unread: f.scans()}, nil
}

// words returns a copy of the words of all pages.
func (f file) words() (all []word) {
	for _, s := range f.sheets {
		all = append(all, s.words...)
	}
	return all
}

func (f file) document(dates date.Parser) fact.Document {
	body := bodyStyle(f.words())
	for _, s := range f.sheets {
		lowerMarks(s.words)
	}
	header := stripMargins(f.sheets, body)
	var lines []line
	for i, s := range f.sheets {
		for _, column := range columns(s.words, maxCuts) {
			lines = append(lines, linesOf(column, i)...)
		}
	}
	paragraphs := withoutStruck(paragraphsOf(lines, body))
	words := spellingOf(lines)
	// The opening is taken before rows get their column names, with which a row's date would pass for the file's.
	opening := openingOf(write(paragraphs, len(f.sheets), words), paragraphs)
	dates.Near = whenOf(opening, header, dates)
	doc := write(withTables(paragraphs, words, dates), len(f.sheets), words)
	doc.Title = titleOf(opening, f.title, body)
	doc.SetWhen(dates.Near)
	doc.Disasters = fema.DisastersInTitle(doc.Title)
	return doc
}

// garbled reports whether most words are glyphs that stand for no known letter.
func garbled(words []word) bool {
	known := slices.DeleteFunc(slices.Clone(words), func(w word) bool { return strings.ContainsRune(w.text, utf8.RuneError) })
	return 2*len(known) < len(words)
}
