// Package docx reads a Word file as its author means it to stand: with tracked changes accepted, and without
// struck or hidden text and reviewers' comments.
//
// The file is a zip of XML parts (archive.go, element.go). The parts become blocks (body.go, paragraph.go, table.go) by
// way of the styles (style.go), and the blocks a document with a title and a time (about.go).
package docx

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/web"
)

const (
	zipMagic = "PK\x03\x04"
	// compoundMagic opens a .doc file, and a .docx that has a password.
	compoundMagic = "\xd0\xcf\x11\xe0"
	// encryptedStream is the name, in UTF-16, under which such a .docx is kept.
	encryptedStream = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00"
	rtfMagic        = `{\rtf`
)

var (
	errDamaged   = errors.New("the Word file is damaged or cut short; open it and save it again as .docx")
	errOldFormat = errors.New("it is in an older format of Word's (.doc or RTF); open it and save it as .docx")
	errEncrypted = errors.New("the Word file is protected by a password or a sensitivity label; save a copy without it")
	errPictures  = errors.New("the Word file has pictures and no text, and is probably a scan; run it through OCR first")
)

// Kind is Word files.
var Kind = page.Kind{Extensions: []string{".docx"}, Matches: matches, Read: read}

// matches reports whether the input has a Word file's parts, or is called one. A server may send a notice under
// that name, and pages are saved as .doc, so the name is enough only for a .docx file.
func matches(in page.Input) bool {
	if in.Extension() == ".docx" {
		return true
	}
	name, _, _ := strings.Cut(strings.ToLower(in.URL), "?")
	mediaType := page.MediaType(in.ContentType)
	called := path.Ext(name) == ".docx" || path.Ext(name) == ".doc" ||
		mediaType == "application/msword" || strings.Contains(mediaType, "wordprocessingml")
	if !startsWith(in.Data, zipMagic) {
		return called && (startsWith(in.Data, compoundMagic) || startsWith(in.Data, rtfMagic))
	}
	if called {
		return true
	}
	z, err := zip.NewReader(bytes.NewReader(in.Data), int64(len(in.Data)))
	return err == nil && slices.ContainsFunc(z.File, func(f *zip.File) bool { return strings.HasPrefix(partName(f.Name), "word/document") })
}

func startsWith(data []byte, magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }

// read gives the file as one document, or none if it is empty.
func read(_ context.Context, in page.Input) (page.Content, error) {
	switch {
	case startsWith(in.Data, compoundMagic) && bytes.Contains(in.Data, []byte(encryptedStream)):
		return page.Content{}, errEncrypted
	case startsWith(in.Data, compoundMagic), startsWith(in.Data, rtfMagic):
		return page.Content{}, errOldFormat
	}
	f, err := open(in.Data)
	if err != nil {
		return page.Content{}, err
	}
	r := newReader(f, in.Dates())
	body := r.blocks(f.body)
	if !slices.ContainsFunc(body, block.says) && r.hasPictures {
		return page.Content{}, errPictures
	}
	headers, footers := r.margins(f.headers), r.margins(f.footers)
	if r.err != nil {
		return page.Content{}, r.err
	}

	dates := in.Dates()
	dates.Near = timeOf(in, body, headers, footers)
	doc := web.Document(lines(slices.Concat(headers, body, footers)), dates)
	content := page.Content{Unread: r.unread}
	if doc.Text == "" {
		return content, nil
	}
	doc.URL, doc.Title = in.URL, titleOf(in, body, f.title)
	doc.SetWhen(dates.Near)
	content.Documents = []fact.Document{doc}
	return content, nil
}

// lines gives the blocks as those of a web page, so that tables and lists of rumors are laid out alike in both.
func lines(blocks []block) []web.Line {
	var all []web.Line
	for _, b := range blocks {
		switch {
		case b.table != nil:
			all = append(all, web.TableLines(b.table)...)
		case b.says(), b.isPicture && isSentence(b.text):
			all = append(all, web.Line{Text: spellBoxes(b.text), Role: b.role, Depth: b.depth})
		}
	}
	return all
}

func isSentence(text string) bool { return strings.Contains(text, " ") && !couldHead(text) }
