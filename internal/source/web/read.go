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
	"golang.org/x/net/html"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/text/date"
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

// ReadTree returns the main text of any page as one document, and after it those of the site's banners.
// It leaves doc as it is.
func ReadTree(in page.Input, doc *goquery.Document) (page.Content, error) {
	whole := goquery.CloneDocument(doc)
	banners := Banners(in, whole)
	c, ok := content(in, whole)
	switch {
	case ok || len(c.Unread) > 0:
	case len(banners) == 0:
		return page.Content{}, errNoText
	default:
		// A page may be nothing but an alert, which is then its own.
		if c, ok := content(in, doc); ok {
			return c, nil
		}
		c.Unread = []page.Unread{{Part: "all but the banner", Reason: errNoText.Error()}}
	}
	c.Documents = append(c.Documents, banners...)
	c.Copyright = copyrightOf(doc)
	return c, nil
}

// copyrightOf returns the year of a page's copyright, or 0. The licences in its scripts and styles do not count.
func copyrightOf(doc *goquery.Document) (year int) {
	for _, n := range doc.Find("body, body :not(script, style)").Contents().Nodes {
		if n.Type == html.TextNode {
			year = max(year, date.CopyrightYear(n.Data))
		}
	}
	return year
}

// content returns a page's article and the frames in it. ok is false if it has no article.
func content(in page.Input, doc *goquery.Document) (c page.Content, ok bool) {
	scope, marked := withoutFurniture(doc)
	c.Unread = UnreadFrames(scope, in.URL)
	d, ok := article(in, doc, scope, marked)
	if ok {
		c.Documents = []fact.Document{d}
	} else if len(c.Unread) == 0 {
		c.Unread = UnreadFrames(doc.Selection, in.URL)
	}
	return c, ok
}

var errNoText = errors.New("the page has no text to read; if a script writes it, save it from a browser")

// article returns the document of a page's content. ok is false if that says nothing.
func article(in page.Input, doc *goquery.Document, scope *goquery.Selection, marked bool) (d fact.Document, ok bool) {
	all := Lines(scope)
	if len(all) == 0 {
		return fact.Document{}, false
	}
	title, dates := titleOf(doc, scope), in.Dates()
	// The page's time tells the year of a post's, but cannot be settled until the posts are known.
	dates.Near = near(pageTime(in, doc, title, all))
	dateAlerts(scope.Get(0), all, dates)
	posted := datePosts(all, dates)
	when := cmp.Or(pageTime(in, doc, title, all), posted)

	lines := preformatted(scope, all)
	if lines == nil {
		lines = withoutTail(readable(scope, all, marked || isLog(all)))
	} else {
		when = cmp.Or(when, timeIn(lines[:1], dates))
	}
	if len(lines) > 0 && lines[0].Role == fact.Heading && lines[0].Text == title {
		lines = lines[1:]
	}
	dates.Near = near(when)
	d = Document(lines, dates)
	d.URL, d.Title, d.Language = in.URL, title, Language(doc)
	d.SetWhen(when)
	return d, slices.ContainsFunc(lines, isStatement)
}

// isLog reports whether several lines give a time and little else. Readability would take one post for the whole.
func isLog(lines []Line) bool {
	stamps := 0
	for _, l := range lines {
		if l.when.Date != "" || !l.link && l.grid == nil && !isSentence(l.Text) && len(date.Find(l.Text)) > 0 {
			stamps++
		}
		if stamps > 1 {
			return true
		}
	}
	return false
}

func isStatement(l Line) bool {
	return !l.link && hasWords(l.Text) && !placeholder.MatchString(l.Text)
}
