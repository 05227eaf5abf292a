package docx

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/table"
	"factflow/internal/text"
	"factflow/internal/text/date"
)

// A block is a line of text or a table.
type block struct {
	text  string
	role  fact.Role
	depth int
	// size is that of the type, in half points, and isTitle says that the style is Word's Title.
	size    int
	isTitle bool
	isBold  bool
	// isPicture says that text is a picture's text alternative.
	isPicture bool
	table     table.Table
}

// says reports whether the block has words of its own.
func (b block) says() bool {
	return b.table != nil || !b.isPicture && strings.ContainsFunc(b.text, text.IsLetterOrDigit)
}

// A reader turns the parts of one file into blocks.
type reader struct {
	styles styles
	dates  date.Parser
	// notes has the footnotes and endnotes that have not been placed yet, by the name and id of their reference.
	notes map[[2]string]*element
	// inMargin says that a page header or footer is being read.
	inMargin bool
	// nested counts the bytes that tables inside tables were laid out in.
	nested int

	hasPictures bool
	unread      []page.Unread
	counts      map[string]int // of each kind of unread part
	err         error
}

func newReader(f file, dates date.Parser) *reader {
	r := &reader{styles: stylesOf(f.styles), dates: dates, notes: map[[2]string]*element{}, counts: map[string]int{}}
	for _, note := range slices.Concat(f.footnotes.all(), f.endnotes.all()) {
		r.notes[[2]string{note.name + "Reference", note.attribute("id")}] = note
	}
	return r
}

// blocks reads the body, a cell, a text box or a note.
func (r *reader) blocks(container *element) []block {
	var blocks []block
	p := &paragraph{}
	for e := range container.find("p", "tbl", "altChunk") {
		if e.name == "p" {
			r.addRuns(p, e)
			// When the deletion of a paragraph's end is accepted, it runs on into the next.
			if mark := e.child("pPr", "rPr"); mark.child("del") != nil || mark.child("moveFrom") != nil {
				continue
			}
		}
		blocks = append(blocks, p.blocks()...)
		p = &paragraph{}
		switch e.name {
		case "tbl":
			blocks = append(blocks, r.table(e)...)
		case "altChunk":
			r.skip("inserted file", "its text is in another format; open the document in Word and save it again")
		}
	}
	return append(blocks, p.blocks()...)
}

// note reads a footnote or an endnote at its first reference.
func (r *reader) note(reference *element) []block {
	notes, key := r.notes, [2]string{reference.name, reference.attribute("id")}
	note := notes[key]
	delete(notes, key)
	r.notes = nil // a note has no notes of its own
	defer func() { r.notes = notes }()
	return r.blocks(note)
}

// skip notes a part that cannot be read, as "chart 2".
func (r *reader) skip(kind, reason string) {
	const most = 20 // of one kind; the last stands for the rest
	r.counts[kind]++
	switch n := r.counts[kind]; {
	case n < most:
		r.unread = append(r.unread, page.Unread{Part: fmt.Sprintf("%s %d", kind, n), Reason: reason})
	case n == most:
		r.unread = append(r.unread, page.Unread{Part: fmt.Sprintf("%s %d and any after it", kind, n), Reason: reason})
	}
}

var pageNumber = regexp.MustCompile(`(?i)(?:^|\| )[-– ]*(?:\d{1,3} ?\| ?P ?a ?g ?e|` +
	`(?:page|página)? ?(?:\| )?\d{1,3}(?: ?(?:of|de|/) ?\d{1,3})?)[-– ]*$`)

// margins reads page headers or footers. It gives each line once, as prose, and leaves out the page's number.
func (r *reader) margins(parts []*element) []block {
	r.inMargin = true
	var blocks []block
	seen := map[string]bool{}
	for _, part := range parts {
		for _, b := range r.blocks(part) {
			b.text = strings.TrimSpace(pageNumber.ReplaceAllString(b.text, ""))
			if b.says() && (b.table != nil || !seen[b.text]) {
				blocks = append(blocks, block{text: b.text, table: b.table})
				seen[b.text] = true
			}
		}
	}
	return blocks
}
