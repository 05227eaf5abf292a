// Package fema reads the pages of fema.gov: articles, disasters, rumors and the listings that lead
// to them. It goes by the site's Drupal markup, and says so when that no longer matches.
package fema

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/web"
	"factflow/internal/text/date"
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
	dates    date.Parser
}

// The paths of pages that are never articles. Were they read as articles after a change of markup, a
// crawl would end with nothing found and no error.
var (
	disasterPath = regexp.MustCompile(`^(?:/[a-z-]{2,7})?/disaster/(\d{1,6})/?$`)
	listingPath  = regexp.MustCompile(`/(?:disaster/(?:\d+/(?:news-media|notices|designated-areas)|declarations|` +
		`recover/rumor-control|recover/rumor/[^/]+)|news-multimedia/(?:press-releases|fact-sheets))/?$`)
)

// readTree returns the documents and links of a page of fema.gov. It takes the site's banners out of doc.
func readTree(in page.Input, doc *goquery.Document) (page.Content, error) {
	// With the site's own address, a banner is one document however many pages show it.
	banners := web.Banners(page.Input{URL: Origin + "/", Zone: in.Zone}, doc)
	r := reader{doc: doc, main: doc.Find("[role=main]").First(), language: web.Language(doc), dates: in.Dates()}
	r.base, r.address = locate(in, doc)
	r.title = web.Phrase(doc.Find("h1.page-title").First())
	if r.title == "" {
		return page.Content{}, changed("title")
	}
	c, err := r.content()
	if err != nil {
		return page.Content{}, err
	}
	c.Documents = append(c.Documents, banners...)
	return c, nil
}

func (r reader) content() (page.Content, error) {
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
	d := web.Document(lines, r.dates)
	d.URL, d.Title, d.Language = r.address, r.title, r.language
	return d
}

// timeIn returns the time that the first element of sel prints. A timestamp on the full hour is one that an editor left
// as the form offered it, and tells no more than the day.
func (r reader) timeIn(sel *goquery.Selection) fact.When {
	when := web.TimeOf(sel, r.dates)
	if when.Issued.Minute() == 0 && when.Issued.Second() == 0 {
		return fact.When{Date: when.Date}
	}
	return when
}

// Origin is where FEMA's site is.
const Origin = "https://" + host

const host = "www.fema.gov"

// seeds returns the listings of news, of rumors or of all disasters, or one disaster's pages.
func seeds(name, _ string, _ fact.Date) (links []page.Link, byState bool) {
	switch strings.ToLower(name) {
	case "news":
		return live(Origin, "/about/news-multimedia/press-releases", "/about/news-multimedia/fact-sheets"), false
	case "rumors", "rumours":
		return live(Origin, "/disaster/recover/rumor/hurricane-rumor-response", "/disaster/recover/rumor-control"), false
	case "all":
		return live(Origin, "/disaster/declarations"), true
	}
	if number := ParseDisaster(name); number > 0 {
		return disasterLinks(Origin, number), false
	}
	return nil, false
}

// disasterLinks returns a disaster's page, its designated areas, its news and its notices.
func disasterLinks(origin string, number int) []page.Link {
	return live(fmt.Sprintf("%s/disaster/%d", origin, number), "", "/designated-areas", "/news-media", "/notices")
}

func live(prefix string, paths ...string) []page.Link {
	links := make([]page.Link, len(paths))
	for i, path := range paths {
		links[i] = page.Link{URL: prefix + path, Kind: page.Live}
	}
	return links
}

// locate returns what a page's links are relative to, and its own address. A saved file has the address
// of its canonical link, or else its path.
func locate(in page.Input, doc *goquery.Document) (base *url.URL, address string) {
	if u, err := url.Parse(in.URL); err == nil && page.IsWeb(u) {
		return u, in.URL
	}
	origin := &url.URL{Scheme: "https", Host: host}
	canonical := strings.TrimSpace(doc.Find("link[rel=canonical]").AttrOr("href", ""))
	if u, err := origin.Parse(canonical); err == nil && canonical != "" && page.IsWeb(u) {
		u.User = nil
		return u, u.String()
	}
	return origin, in.URL
}

// target returns where the first link of sel leads, on the page's own host, or nil if it leaves the site.
func (r reader) target(sel *goquery.Selection) *url.URL {
	href := strings.TrimSpace(sel.AttrOr("href", ""))
	u, err := r.base.Parse(href)
	if href == "" || href[0] == '#' || err != nil || !page.IsWeb(u) {
		return nil
	}
	if name := strings.ToLower(u.Host); name != strings.ToLower(r.base.Host) && name != host && name != "fema.gov" {
		return nil
	}
	u.Scheme, u.Host, u.User, u.Fragment, u.RawFragment = r.base.Scheme, r.base.Host, nil, "", ""
	return u
}

// disasterAt returns the number of the disaster whose page a link leads to, or 0.
func (r reader) disasterAt(link *goquery.Selection) int {
	if u := r.target(link); u != nil {
		return firstNumber(disasterPath, u.Path)
	}
	return 0
}
