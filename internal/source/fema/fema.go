// Package fema reads the pages of fema.gov: articles, disasters, rumors and the listings that lead
// to them. It goes by the site's Drupal markup, and says so when that no longer matches.
package fema

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/web"
)

// Kind is the pages of fema.gov, wherever they were saved, and the site as the source fema:.
var Kind = page.Kind{
	Matches: func(in page.Input) bool {
		return web.Kind.Matches(in) && (page.Under(in.URL, Origin) || web.Mentions(in, blockID))
	},
	Read: read,
	Site: &page.Site{
		Scheme: "fema", Forms: "fema:NUMBER (such as fema:4819), fema:news, fema:rumors and fema:all", Seeds: seeds,
		Origin: Origin, Alias: regexp.MustCompile(`(?i)^https?://(?:www\.)?fema\.gov(/|$)`),
		MirrorVariable: "FACTFLOW_FEMA_URL", Public: true,
	},
}

// blockID starts the ids of the blocks of the site's theme.
const blockID = "block-fema-uswds"

func hasTheme(doc *goquery.Document) bool { return doc.Find(`[id^="`+blockID+`"]`).Length() > 0 }

func read(_ context.Context, in page.Input) (page.Content, error) {
	doc, err := web.Parse(in)
	if err != nil {
		return page.Content{}, err
	}
	if !hasTheme(doc) && !page.Under(in.URL, Origin) {
		return web.ReadTree(in, doc)
	}
	return readTree(in, doc)
}

// A reader holds what all kinds of page have.
type reader struct {
	doc      *goquery.Document
	main     *goquery.Selection
	base     *url.URL // what links are relative to
	address  string   // the URL of the page's document
	title    string
	language string
}

// The paths of pages that are never articles. Were they read as articles after a change of markup, a
// crawl would end with nothing found and no error.
var (
	disasterPath = regexp.MustCompile(`^(?:/[a-z-]{2,7})?/disaster/(\d{1,6})/?$`)
	listingPath  = regexp.MustCompile(`/(?:disaster/(?:\d+/(?:news-media|notices|designated-areas)|declarations|` +
		`recover/rumor-control|recover/rumor/[^/]+)|news-multimedia/(?:press-releases|fact-sheets))/?$`)
)

// readTree returns the documents and links of a page of fema.gov. It leaves doc as it is.
func readTree(in page.Input, doc *goquery.Document) (page.Content, error) {
	r := reader{doc: doc, main: doc.Find("[role=main]").First(), language: web.Language(doc)}
	r.base, r.address = locate(in, doc)
	r.title = web.Phrase(doc.Find("h1.page-title").First())
	if r.title == "" {
		return page.Content{}, changed("title")
	}
	switch listing := r.listingView(); {
	case r.has(".incident-incident"):
		return r.disaster()
	case r.has(".view-designated-areas"):
		return r.designatedAreas()
	case r.isRumor():
		return r.rumorPage()
	case r.has(answersView):
		return r.answers()
	case listing.Length() > 0:
		return r.listing(listing)
	case disasterPath.MatchString(r.base.Path):
		return page.Content{}, changed("incident period")
	case listingPath.MatchString(r.base.Path):
		return page.Content{}, changed("list")
	}
	return r.article()
}

var errChanged = errors.New("the page does not have the markup that Factflow knows from fema.gov")

func changed(what string) error { return fmt.Errorf("%w: found no %s", errChanged, what) }

func (r reader) has(selector string) bool { return r.main.Find(selector).Length() > 0 }

// document returns lines as the page's own document, undated.
func (r reader) document(lines []web.Line) fact.Document {
	d := web.Document(lines)
	d.URL, d.Title, d.Language = r.address, r.title, r.language
	return d
}

// dateIn returns the day that the first element of sel prints. Its timestamp is in UTC, and so may be
// a day later; that serves only for languages whose months are unknown.
func dateIn(sel *goquery.Selection) fact.Date {
	sel = sel.First()
	return cmp.Or(web.Date(web.Phrase(sel)), web.Date(sel.Find("time").AddBack().Filter("time").AttrOr("datetime", "")))
}
