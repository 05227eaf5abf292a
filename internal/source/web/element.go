package web

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/text"
)

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func hasAttribute(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func hasClass(n *html.Node, classes ...string) bool {
	for class := range strings.FieldsSeq(attribute(n, "class")) {
		if slices.Contains(classes, class) {
			return true
		}
	}
	return false
}

// namesOf returns an element's classes and id with a space between them, all spelled alike: "alertBar",
// "alert_bar" and "Alert--bar" become "alert-bar".
func namesOf(n *html.Node) string {
	var names strings.Builder
	last := ' '
	for _, r := range strings.TrimSpace(attribute(n, "class") + " " + attribute(n, "id")) {
		switch {
		case unicode.IsSpace(r):
			r = ' '
		case r == '_':
			r = '-'
		case unicode.IsUpper(r) && unicode.IsLower(last):
			names.WriteByte('-')
		}
		if r != '-' || last != '-' {
			names.WriteRune(unicode.ToLower(r))
		}
		last = r
	}
	return names.String()
}

// anyWord returns a pattern that finds one of the alternatives as whole words of what namesOf returns.
func anyWord(alternatives string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[ -])(?:` + alternatives + `)(?:$|[ -])`)
}

// closest returns n or its nearest ancestor that matches, or nil.
func closest(n *html.Node, match func(*html.Node) bool) *html.Node {
	for n != nil && !match(n) {
		n = n.Parent
	}
	return n
}

// within reports whether n is outer or lies inside it.
func within(n, outer *html.Node) bool {
	return closest(n, func(a *html.Node) bool { return a == outer }) != nil
}

// holds reports whether anything inside n matches.
func holds(n *html.Node, match func(*html.Node) bool) bool {
	for d := range n.Descendants() {
		if match(d) {
			return true
		}
	}
	return false
}

// outermost returns the elements inside n that match, without those that lie inside another.
func outermost(n *html.Node, match func(*html.Node) bool) []*html.Node {
	var found []*html.Node
	var search func(*html.Node)
	search = func(parent *html.Node) {
		for child := range parent.ChildNodes() {
			if child.Type == html.ElementNode && match(child) {
				found = append(found, child)
			} else {
				search(child)
			}
		}
	}
	search(n)
	return found
}

// isLonger reports whether the text in n has more bytes than a limit, without reading far past that.
func isLonger(n *html.Node, limit int) bool {
	for d := range n.Descendants() {
		if d.Type == html.TextNode && !isHidden(d.Parent) {
			limit -= len(strings.TrimSpace(d.Data))
		}
		if limit < 0 {
			return true
		}
	}
	return false
}

// empty removes all that an element holds. The element stays, since a cell or row keeps the others in their places.
func empty(n *html.Node) {
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
}

func hasWords(s string) bool { return strings.ContainsFunc(s, text.IsLetterOrDigit) }

// showsWords reports whether a visitor sees a letter or digit in n.
func showsWords(n *html.Node) bool {
	if n.Type == html.TextNode {
		return hasWords(n.Data)
	}
	if isHidden(n) {
		return false
	}
	for child := range n.ChildNodes() {
		if showsWords(child) {
			return true
		}
	}
	return false
}

func isMain(n *html.Node) bool { return n.DataAtom == atom.Main || attribute(n, "role") == "main" }

func isArticle(n *html.Node) bool { return n.DataAtom == atom.Article }

func isH1(n *html.Node) bool { return n.DataAtom == atom.H1 }

func isHeading(n *html.Node) bool {
	return slices.Contains([]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}, n.DataAtom)
}

func isBlock(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Center, atom.Dd, atom.Details, atom.Div,
		atom.Dl, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Header, atom.Hgroup,
		atom.Hr, atom.Legend, atom.Main, atom.Nav, atom.P, atom.Section, atom.Td, atom.Th, atom.Tr:
		return true
	}
	return false
}

// isHidden reports whether an element holds nothing that a visitor reads. The hidden attribute does
// not count, because accordions use it for answers that a click shows.
func isHidden(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Iframe,
		atom.Object, atom.Video, atom.Audio, atom.Canvas, atom.Select, atom.Textarea:
		return true
	}
	// WordPress themes hide the time of the last save, which they write beside that of publication.
	lastSave := n.DataAtom == atom.Time && attribute(n, "class") == "updated" && followsPublished(n)
	return lastSave || isForScreenReaders(n)
}

func followsPublished(n *html.Node) bool {
	before := n.PrevSibling
	if before != nil && before.Type == html.TextNode && !hasWords(before.Data) {
		before = before.PrevSibling
	}
	return before != nil && hasClass(before, "published")
}

func isForScreenReaders(n *html.Node) bool {
	return hasClass(n, "visually-hidden", "visuallyhidden", "sr-only", "usa-sr-only", "screen-reader-text", "screen-reader-only",
		"element-invisible", "show-for-sr", "govuk-visually-hidden", "wb-inv", "offscreen")
}
