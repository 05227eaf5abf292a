package docx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// maxDepth leaves room for some fifty tables inside one another.
const maxDepth = 200

var errTooDeep = fmt.Errorf("the Word file's markup is nested more than %d deep, which is the limit", maxDepth)

// An element is a node of a part's XML. Names have no namespace, so that both of the standard's flavours read alike.
// The methods take a nil element for an empty one.
type element struct {
	name       string
	attributes []xml.Attr
	children   []*element
	text       string
}

// parse returns a part's root element.
func parse(data []byte) (*element, error) {
	top := &element{}
	open := []*element{top}
	var text []byte
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(top.children) > 0 {
			return top.children[0], nil
		}
		if err != nil {
			return nil, errDamaged
		}
		current := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth {
				return nil, errTooDeep
			}
			child := &element{name: token.Name.Local, attributes: token.Attr}
			current.children = append(current.children, child)
			open, text = append(open, child), text[:0]
		case xml.EndElement:
			current.text = string(text)
			open, text = open[:len(open)-1], text[:0]
		case xml.CharData:
			text = append(text, token...)
		}
	}
}

// all returns the children.
func (e *element) all() []*element {
	if e == nil {
		return nil
	}
	return e.children
}

// child follows a path of names down, each time to the first child of that name.
func (e *element) child(path ...string) *element {
	for _, name := range path {
		i := slices.IndexFunc(e.all(), func(c *element) bool { return c.name == name })
		if i < 0 {
			return nil
		}
		e = e.children[i]
	}
	return e
}

func (e *element) attribute(name string) string {
	if e == nil {
		return ""
	}
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e *element) value() string { return e.attribute("val") }

// number returns the value, or 0 if it is no number.
func (e *element) number() int {
	n, _ := strconv.Atoi(e.value())
	return n
}

// on reports whether a switch such as <w:b/> is there and not turned off.
func (e *element) on() bool {
	return e != nil && !slices.Contains([]string{"0", "false", "off"}, strings.ToLower(e.value()))
}

// find yields the outermost elements of the given names that stand below e once all tracked changes are accepted.
func (e *element) find(names ...string) iter.Seq[*element] {
	return func(yield func(*element) bool) { e.search(names, yield) }
}

func (e *element) search(names []string, yield func(*element) bool) (more bool) {
	for _, c := range e.standing() {
		if slices.Contains(names, c.name) {
			more = yield(c)
		} else {
			more = c.search(names, yield)
		}
		if !more {
			return false
		}
	}
	return true
}

// first returns the first element that find would yield, or nil.
func (e *element) first(names ...string) *element {
	for found := range e.find(names...) {
		return found
	}
	return nil
}

// standing returns the children, unless they are deleted, a second copy or no text of the author's.
func (e *element) standing() []*element {
	if e == nil {
		return nil
	}
	switch e.name {
	case "del", "moveFrom", "pPr", "sectPrChange":
		return nil
	case "AlternateContent": // the same thing for newer and for older programs
		return e.children[:min(len(e.children), 1)]
	case "sdt":
		isPrompt := e.child("sdtPr", "showingPlcHdr").on() // "Click here to enter a date."
		if isPrompt || e.child("sdtPr", "docPartObj", "docPartGallery").value() == "Table of Contents" {
			return nil
		}
	}
	return e.children
}
