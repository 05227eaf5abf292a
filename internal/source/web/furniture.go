package web

import (
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"factflow/internal/text/date"
)

// withoutFurniture returns a copy of the page's body without its menus, banners and footers. If the
// page marks its main part, only that is returned, and marked is true.
func withoutFurniture(doc *goquery.Document) (scope *goquery.Selection, marked bool) {
	body := doc.Find("body").First().Clone()
	for _, n := range body.Nodes {
		c := cleaner{sizes: map[*html.Node]size{}}
		c.total = c.measure(n).text
		c.clean(n, false)
	}
	for _, selector := range []string{"[role=main]", "main"} {
		if main := body.Find(selector); main.Length() == 1 && (showsWords(main.Get(0)) || holds(main.Get(0), isFrame)) {
			return main, true
		}
	}
	return body, false
}

// A cleaner removes a site's furniture from a tree.
type cleaner struct {
	sizes map[*html.Node]size
	total int
}

type size struct {
	text   int  // bytes outside links
	own    int  // those of them that are outside teasers
	main   bool // the element is or holds the main part
	h1     bool
	teases bool // the element is or holds a heading that is all a link
}

func (c cleaner) measure(n *html.Node) size {
	if n.Type == html.TextNode {
		length := len(strings.TrimSpace(n.Data))
		return size{text: length, own: length}
	}
	if n.Type != html.ElementNode || isHidden(n) {
		return size{}
	}
	s := size{main: isMain(n), h1: n.DataAtom == atom.H1}
	for child := range n.ChildNodes() {
		inner := c.measure(child)
		s.text, s.own = s.text+inner.text, s.own+inner.own
		s.main, s.h1, s.teases = s.main || inner.main, s.h1 || inner.h1, s.teases || inner.teases
	}
	const longestTeaser = 500
	switch n.DataAtom {
	case atom.A:
		s.text, s.own = 0, 0
	case atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		s.teases = s.text == 0
	default:
		if s.teases && s.text <= longestTeaser {
			s.own = 0
		}
	}
	c.sizes[n] = s
	return s
}

func (c cleaner) clean(n *html.Node, inContent bool) {
	inContent = inContent || isMain(n) || n.DataAtom == atom.Article
	for _, child := range slices.Collect(n.ChildNodes()) {
		switch {
		case child.Type != html.ElementNode:
		case isFrame(child) || isTable(child) && holdsData(child) && !c.isFurniture(child, inContent):
		case isHidden(child) || c.isFurniture(child, inContent):
			n.RemoveChild(child)
		default:
			c.clean(child, inContent)
		}
	}
}

var furnitureName = regexp.MustCompile(`(?i)(?:^|[\s_-])(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|footer|` +
	`pager|pagination|share|sharing|social|cookies?|consent|newsletter|subscribe|related|promo|advert|` +
	`advertisement|modal|skip|skipnav|feedback|pagesurvey|usa-banner|wp-calendar|ui-datepicker)(?:$|[\s_-])`)

func (c cleaner) isFurniture(n *html.Node, inContent bool) bool {
	s := c.sizes[n]
	if s.main {
		return false
	}
	switch attribute(n, "role") {
	case "navigation", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar":
		return true
	}
	switch n.DataAtom {
	case atom.Nav, atom.Dialog:
		return true
	case atom.Footer: // that of a post may have its time
		return !inContent || s.text > longestByline || !holds(n, isTime) && len(date.Find(phraseOf(n))) == 0
	case atom.Button, atom.Label: // in an accordion it holds the heading
		return !opensSection(n)
	case atom.Header:
		return !inContent && !s.h1 && !headsPost(n)
	case atom.Aside: // inside an article it is a box of facts as often as not
		if !inContent {
			return true
		}
	}
	// A name is a weak sign: "has-sidebar" is on the wrapper of a whole article. And the id of a section
	// is often made from its heading, as in "social-security".
	names := attribute(n, "class")
	if !inContent {
		names += " " + attribute(n, "id")
	}
	container := isBlock(n) && !isCell(n) || n.DataAtom == atom.Ul || n.DataAtom == atom.Ol || isTable(n)
	if !container || s.h1 || 2*s.text > c.total {
		return false
	}
	return furnitureName.MatchString(names) || furnitureCaption.MatchString(caption(n)) && s.own <= longestCaption
}

// headsPost tells the header of a dated post from that of the site, which may show today's date.
func headsPost(header *html.Node) bool {
	if header.Parent.DataAtom == atom.Body || attribute(header, "role") == "banner" || holds(header, isNav) {
		return false
	}
	return holds(header, isTime) || len(date.Find(phraseOf(header))) > 0
}

func isNav(n *html.Node) bool { return n.DataAtom == atom.Nav || attribute(n, "role") == "navigation" }

var accordionName = anyWord(`accordion|collapsible|collapse|expander`)

// opensSection reports whether a button, label or link is the heading of a part of an accordion.
func opensSection(n *html.Node) bool {
	if n.DataAtom == atom.A {
		return attribute(n, "data-toggle")+attribute(n, "data-bs-toggle") == "collapse"
	}
	return attribute(n, "aria-controls") != "" || attribute(n, "aria-expanded") != "" || n.Parent != nil && isHeading(n.Parent) ||
		attribute(n, "data-toggle")+attribute(n, "data-bs-toggle") == "collapse" || accordionName.MatchString(namesOf(n))
}

// longestCaption, in bytes, tells a box of links from a column of text that only opens with one.
const longestCaption = 80

var furnitureCaption = regexp.MustCompile(`(?i)^(?:share(?: this(?: \w+)?)?|compart(?:a|e|ir)(?: esta p[aá]gina)?|` +
	`(?:on|in) this page|en esta p[aá]gina|(?:table of )?contents|you (?:may|might) also (?:like|be interested in)|` +
	`(?:related|more|recommended|popular) (?:articles|stories|posts|content)|read next|most read|` +
	`tambi[eé]n (?:le|te) (?:puede|podr[ií]a) interesar|was this (?:page |article )?helpful)[\s\pP]*$`)

// caption returns the first words of an element, if they are few.
func caption(n *html.Node) string {
	const longest, farthest = 200, 20
	visited := 0
	for d := range n.Descendants() {
		visited++
		if visited > farthest || d.Type == html.TextNode && len(d.Data) > longest {
			break
		}
		if d.Type == html.TextNode && hasWords(d.Data) {
			return collapse(d.Data)
		}
	}
	return ""
}
