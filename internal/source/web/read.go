package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/text"
)

// placeholder is what a page shows until its script has run.
var placeholder = regexp.MustCompile(`(?i)^(?:loading|please wait|redirecting)\W*$|^.{0,40}\b(?:enable|requires?) javascript.{0,60}$`)

// Kind is the HTML pages of any site.
var Kind = page.Kind{Extensions: []string{".htm", ".html", ".xhtml"}, Matches: isHTML, Read: read}

func isHTML(in page.Input) bool {
	return strings.Contains(page.MediaType(in.ContentType), "html") || page.MediaType(http.DetectContentType(in.Data)) == "text/html" ||
		strings.Contains(in.Extension(), "htm")
}

func read(_ context.Context, in page.Input) (page.Content, error) {
	doc, err := Parse(in)
	if err != nil {
		return page.Content{}, err
	}
	return ReadTree(in, doc)
}

// ReadTree returns the main text of any page as one document. It leaves doc as it is.
func ReadTree(in page.Input, doc *goquery.Document) (page.Content, error) {
	scope, marked := withoutFurniture(doc)
	lines := Lines(scope)
	date := published(doc, lines) // its line may lie outside the article
	if product := preformatted(scope, lines); product != nil {
		lines = product
	} else {
		lines = withoutTail(readable(scope, lines, marked))
	}
	title := titleOf(doc, scope)
	if len(lines) > 0 && lines[0].Role == fact.Heading && lines[0].Text == title {
		lines = lines[1:]
	}
	if !slices.ContainsFunc(lines, isStatement) {
		return page.Content{}, errors.New("the page has no text to read; if a script writes it, save it from a browser")
	}
	d := Document(lines)
	d.URL, d.Title, d.Language = in.URL, title, Language(doc)
	d.Date = cmp.Or(published(doc, lines), date)
	return page.Content{Documents: []fact.Document{d}}, nil
}

func isStatement(l Line) bool {
	return !l.link && strings.ContainsFunc(l.Text, text.IsLetterOrDigit) && !placeholder.MatchString(l.Text)
}

// preformatted returns the page's pre elements if they are most of its text, as with a weather
// bulletin. Readability judges by commas and paragraphs, and would choose the page's small print.
func preformatted(scope *goquery.Selection, all []Line) []Line {
	if scope.Find("h1 ~ p, h2 ~ p").Length() > 0 { // an article with long quotations
		return nil
	}
	isPre := func(l Line) bool { return strings.Contains(l.Text, "\n") }
	if countBytes(all, isPre) <= countBytes(all, func(l Line) bool { return !isPre(l) && !l.link }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(all), func(l Line) bool { return !isPre(l) })
}
