package docx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// The limits are on the XML that is read, all parts together. Pictures are never unpacked. A page of dense tables has about
// 60 KiB and 2,000 tags.
const (
	maxBytes = 64 << 20
	maxTags  = 3_000_000
)

var (
	errTooLarge = fmt.Errorf("the Word file has more than %d MiB or %d tags of markup, which is the limit; split it", maxBytes>>20, maxTags)
	errNotWord  = errors.New("it is an archive without a Word document in it; open it and save it as .docx")
)

// A file is the parts of a Word file that bear on its text.
type file struct {
	body, styles, footnotes, endnotes *element
	// headers and footers are those that some page shows.
	headers, footers []*element
	// title is from the properties, where it is often a template's.
	title string
}

// An archive unpacks parts within the limits. It keeps its first error, and gives nil for every part after that.
type archive struct {
	parts       map[string]*zip.File
	bytes, tags int
	err         error
}

// partName puts a part's name in one form. Programs differ in its case and its slashes.
func partName(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

func open(data []byte) (file, error) {
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return file{}, errDamaged
	}
	a := archive{parts: map[string]*zip.File{}}
	for _, part := range z.File {
		a.parts[partName(part.Name)] = part
	}
	top := a.links("")
	main := cmp.Or(top["officeDocument"], "word/document.xml")
	links := a.links(main)
	f := file{
		body:      a.part(main).child("body"),
		styles:    a.part(links["styles"]),
		footnotes: a.part(links["footnotes"]),
		endnotes:  a.part(links["endnotes"]),
	}
	if title := a.part(top["core-properties"]).child("title"); title != nil {
		f.title = title.text
	}
	facingPages := a.part(links["settings"]).child("evenAndOddHeaders").on()
	f.headers = a.margins(f.body, "headerReference", links, facingPages)
	f.footers = a.margins(f.body, "footerReference", links, facingPages)
	if a.err == nil && f.body == nil {
		return file{}, errNotWord
	}
	return f, a.err
}

// part returns nil for a part that is not there.
func (a *archive) part(name string) *element {
	part := a.parts[partName(name)]
	if part == nil || a.err != nil {
		return nil
	}
	var root *element
	root, a.err = a.unpack(part)
	return root
}

func (a *archive) unpack(part *zip.File) (*element, error) {
	// archive/zip holds a part to the size that the directory gives.
	a.bytes += int(min(part.UncompressedSize64, maxBytes+1))
	if a.bytes > maxBytes {
		return nil, errTooLarge
	}
	packed, err := part.Open()
	if err != nil {
		return nil, errDamaged
	}
	defer packed.Close()
	data, err := io.ReadAll(packed)
	if err != nil {
		return nil, errDamaged
	}
	a.tags += bytes.Count(data, []byte("<"))
	// An attribute costs about as much memory as a tag.
	if a.tags > maxTags || bytes.Count(data, []byte("=")) > 2*maxTags {
		return nil, errTooLarge
	}
	return parse(data)
}

// links returns the parts that a part refers to, each under its id and under the last word of its type. The part ""
// is the file itself.
func (a *archive) links(name string) map[string]string {
	folder, base := path.Split(name)
	links := map[string]string{}
	for _, link := range a.part(folder + "_rels/" + base + ".rels").all() {
		target := link.attribute("Target")
		if !path.IsAbs(target) {
			target = path.Join(folder, target)
		}
		links[link.attribute("Id")], links[path.Base(link.attribute("Type"))] = target, target
	}
	return links
}

// margins returns the page headers or footers that are shown, the first page's first. A file keeps those for a first
// page and for even pages when they are switched off, with whatever they said then.
func (a *archive) margins(body *element, reference string, links map[string]string, facingPages bool) []*element {
	var margins []*element
	taken := map[string]bool{}
	for _, section := range sections(body) {
		shown := map[string]bool{"first": section.child("titlePg").on(), "default": true, "even": facingPages}
		for _, kind := range []string{"first", "default", "even"} {
			for ref := range section.find(reference) {
				name := links[ref.attribute("id")]
				if cmp.Or(ref.attribute("type"), "default") == kind && shown[kind] && !taken[name] {
					margins = append(margins, a.part(name))
					taken[name] = true
				}
			}
		}
	}
	return margins
}

// sections returns each section's settings. All but the last are kept in the paragraph that ends the section.
func sections(body *element) []*element {
	var all []*element
	for e := range body.find("p", "sectPr") {
		if e.name == "p" {
			e = e.child("pPr", "sectPr")
		}
		if e != nil {
			all = append(all, e)
		}
	}
	return all
}
