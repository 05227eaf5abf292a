package web

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	// statusIcon is a text alternative without which the words beside it could say the opposite.
	statusIcon = regexp.MustCompile(`(?i)^(?:yes|no|s[ií]|open|closed|full|cancell?ed|abierto|cerrado|` +
		`(?:not |un)?(?:available|allowed|accepted|eligible))\W*$`)
	tickName  = regexp.MustCompile(`\b(?:fa|bi|icon|glyphicon|dashicons)-(?:circle-|square-)?(?:check|checkmark|tick|ok|yes)\b`)
	crossName = regexp.MustCompile(`\b(?:fa|bi|icon|glyphicon|dashicons)-(?:circle-|square-)?(?:times|xmark|x|cross|close|` +
		`remove|no|ban)\b`)
)

// icon returns the words that stand for an icon. ok is false if n is none, and is to be read like any element.
// Outside a table most images only decorate, so just those that tell a status count.
func (w *walker) icon(n *html.Node) (words string, ok bool) {
	if !w.cell {
		words = alternativeOf(n)
		return words, !w.link && n.DataAtom != atom.A && n.DataAtom != atom.Button && statusIcon.MatchString(words)
	}
	switch {
	case isForScreenReaders(n) && w.worded: // such as "opens in a new window"
		return "", true
	case hasClass(n, "tablesaw-cell-label", "ui-table-cell-label"): // the column's name, for narrow screens
		return "", true
	case isForScreenReaders(n):
		return collapse(rawText(n)), true
	}
	words = alternativeOf(n)
	if words != "" && w.worded {
		return "", true
	}
	if words != "" {
		return words, true
	}
	// An icon that is hidden from screen readers has its words beside it, or on the element around it.
	if attribute(n, "aria-hidden") == "true" && (isPicture(n) || !showsWords(n)) && hasWordsBeside(n) {
		return "", true
	}
	words = glyphOf(n)
	return words, words != ""
}

// alternativeOf returns the text alternative of an element that shows no words of its own.
func alternativeOf(n *html.Node) string {
	words := cmp.Or(attribute(n, "aria-label"), attribute(n, "alt"), drawingTitle(n), attribute(n, "title"),
		attribute(n, "data-original-title"), attribute(n, "data-bs-original-title"))
	if words == "" || isFrame(n) || !isPicture(n) && (showsWords(n) || holds(n, namesItself)) {
		return ""
	}
	return collapse(words)
}

// isPicture reports whether any letters in n are not meant to be read, as with a font that draws "close" as a cross.
func isPicture(n *html.Node) bool {
	return n.DataAtom == atom.Svg || attribute(n, "role") == "img" || strings.Contains(attribute(n, "class"), "material-icons") ||
		strings.Contains(attribute(n, "class"), "material-symbols")
}

func namesItself(n *html.Node) bool {
	return attribute(n, "alt") != "" || attribute(n, "aria-label") != "" || isForScreenReaders(n)
}

func drawingTitle(n *html.Node) string {
	if n.DataAtom != atom.Svg {
		return ""
	}
	for child := range n.ChildNodes() {
		if child.Data == "title" {
			return rawText(child)
		}
	}
	return ""
}

// hasWordsBeside reports whether the element next to an icon has words for screen readers.
func hasWordsBeside(n *html.Node) bool {
	before, after := n.PrevSibling, n.NextSibling
	if before != nil && before.Type == html.TextNode {
		before = before.PrevSibling
	}
	if after != nil && after.Type == html.TextNode {
		after = after.NextSibling
	}
	return before != nil && isForScreenReaders(before) || after != nil && isForScreenReaders(after)
}

// glyphOf returns the sign that a check box or an icon font draws, or "".
func glyphOf(n *html.Node) string {
	class, box := attribute(n, "class"), n.DataAtom == atom.Input && attribute(n, "type") == "checkbox"
	switch {
	case n.FirstChild != nil:
		return ""
	case tickName.MatchString(class) || box && hasAttribute(n, "checked"):
		return "✓"
	case crossName.MatchString(class):
		return "✗"
	}
	return ""
}

// rawText returns all the text in n, hidden or not.
func rawText(n *html.Node) string {
	var text strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			text.WriteString(d.Data)
		}
	}
	return text.String()
}
