package fema

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/fact"
	"factflow/internal/source/page"
)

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
