package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/fact"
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

var (
	linkedDate   = regexp.MustCompile(`"datePublished"\s*:\s*"([^"]+)"`)
	labelledDate = regexp.MustCompile(`(?i)^(?:release date|publication date|date published|published(?: on)?|` +
		`posted(?: on)?|for immediate release|fecha de publicaci[oó]n|publicado(?: el)?)\s*:?\s+(.{6,60})$`)
	// The line on which a National Weather Service product gives its time of issue.
	issuedDate = regexp.MustCompile(`(?im)^\d{3,4} (?:[AP]M )?[A-Z]{3,4} (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) ([A-Z]{3} +\d\d? \d{4})$`)
)

// published returns the day on which a page says that it was published. A date with no such label could
// be that of an event, or of the last edit.
func published(doc *goquery.Document, lines []Line) fact.Date {
	const openingLines = 6
	tagged := meta(doc, "article:published_time", "datePublished", "dcterms.issued", "dc.date.issued",
		"citation_publication_date", "pubdate", "publish-date", "dcterms.created", "dc.date.created")
	var linked, marked, labelled []fact.Date
	for _, m := range linkedDate.FindAllStringSubmatch(doc.Find(`script[type="application/ld+json"]`).Text(), -1) {
		linked = append(linked, Date(m[1]))
	}
	for _, n := range doc.Find("time[pubdate], time[itemprop=datePublished], time.published").Nodes {
		marked = append(marked, Date(attribute(n, "datetime")))
	}
	opening := slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return l.link })
	for i, l := range opening[:min(len(opening), openingLines)] {
		if strings.HasSuffix(l.Text, ":") && i+1 < len(opening) { // a label on a line of its own
			l.Text += " " + opening[i+1].Text
		}
		for _, pattern := range []*regexp.Regexp{labelledDate, issuedDate} {
			if m := pattern.FindStringSubmatch(l.Text); m != nil {
				labelled = append(labelled, Date(m[1]))
			}
		}
	}
	return cmp.Or(Date(tagged), agreed(linked), agreed(marked), cmp.Or(labelled...))
}

// agreed returns the day that all of dates are, or else "". Several days are those of a list of other pages.
func agreed(dates []fact.Date) fact.Date {
	if len(slices.Compact(dates)) != 1 {
		return ""
	}
	return dates[0]
}

var fromSpanish = strings.NewReplacer(" de ", " ", " del ", " ",
	"enero", "jan", "febrero", "feb", "marzo", "mar", "abril", "apr", "mayo", "may", "junio", "jun", "julio", "jul",
	"agosto", "aug", "septiembre", "sep", "setiembre", "sep", "octubre", "oct", "noviembre", "nov", "diciembre", "dec",
	"ene ", "jan ", "abr ", "apr ", "ago ", "aug ", "dic ", "dec ")

// Date reads a day written in English or Spanish, and returns the zero Date for any other text.
func Date(text string) fact.Date {
	const longestDate = 80
	if len(text) > longestDate {
		return ""
	}
	date, _ := fact.ParseDate(fromSpanish.Replace(strings.ToLower(text)))
	return date
}
