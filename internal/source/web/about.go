package web

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

var languageTag = regexp.MustCompile(`^([a-z]{2})(?:[-_][a-z0-9_-]+)?$`)

// Language returns the ISO 639-1 code of the language that a page declares, or "".
func Language(doc *goquery.Document) string {
	root := doc.Find("html")
	tag := cmp.Or(root.AttrOr("lang", ""), root.AttrOr("xml:lang", ""), meta(doc, "content-language", "dc.language", "og:locale"))
	if m := languageTag.FindStringSubmatch(strings.ToLower(strings.TrimSpace(tag))); m != nil {
		return m[1]
	}
	return ""
}

// titleOf prefers a main heading that the page's title repeats, since that has no site name attached.
func titleOf(doc *goquery.Document, scope *goquery.Selection) string {
	const mostHeadings = 5
	title := cmp.Or(meta(doc, "og:title"), headTitle(doc))
	headings := scope.Find("h1")
	var best string
	for i := range min(headings.Length(), mostHeadings) {
		if h := Phrase(headings.Eq(i)); len(h) > len(best) && strings.Contains(title, h) {
			best = h
		}
	}
	// A heading that only ends the title is the site's name.
	if best != "" && (strings.HasPrefix(title, best) || 2*len(best) > len(title)) {
		return best
	}
	return cmp.Or(title, Phrase(headings.First()))
}

// meta returns the content of the first of the named meta elements that the page has.
func meta(doc *goquery.Document, names ...string) string {
	elements := doc.Find("meta[content]").Nodes
	for _, name := range names {
		for _, n := range elements {
			key := cmp.Or(attribute(n, "property"), attribute(n, "name"), attribute(n, "itemprop"), attribute(n, "http-equiv"))
			if value := collapse(attribute(n, "content")); value != "" && strings.EqualFold(key, name) {
				return value
			}
		}
	}
	return ""
}
