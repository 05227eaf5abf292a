package fema

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/source/page"
	"factflow/internal/source/web"
	"factflow/internal/text/state"
)

const listingViews = ".view-feed-on-disaster-pages, .view-dfrn-notices, .view-disasters, " +
	".view-fact-sheets, .view-press-releases"

// listingView returns the list that the page exists to show, if there is one. A release uses one of
// the same views for its date, and other pages embed them as teasers, without the search form.
func (r reader) listingView() *goquery.Selection {
	return r.main.Find(listingViews).FilterFunction(func(_ int, view *goquery.Selection) bool {
		if view.HasClass("view-dfrn-notices") { // a notice's own page uses it for its text
			return r.has(".view-notices")
		}
		return view.ChildrenFiltered(".view-filters").Length() > 0
	}).First()
}

func (r reader) listing(view *goquery.Selection) (page.Content, error) {
	var c page.Content
	for _, row := range rowsOf(view).EachIter() {
		link := row.Find(".views-field-title a, .list-view-title a").First()
		if link.Length() == 0 {
			return page.Content{}, changed("link in an entry of the list")
		}
		if view.HasClass("view-disasters") {
			c.Links = append(c.Links, r.declaration(row, link)...)
		} else if u := r.target(link); u != nil {
			c.Links = append(c.Links, page.Link{URL: u.String(), Kind: page.Entry, Date: r.timeIn(row.Find("time").Last()).Date})
		}
	}
	// Notices run oldest first, so a new one appears on the last page, and a crawl must not stop short of it.
	if view.HasClass("view-dfrn-notices") {
		return r.finishList(c, view, page.Live)
	}
	return r.finishList(c, view, page.Older)
}

func rowsOf(view *goquery.Selection) *goquery.Selection { return outermost(view.Find(".views-row")) }

var stateCode = regexp.MustCompile(`-\d+-([A-Z]{2})\)$`)

// tribal stands for the state of a tribe's declaration, which has none in its code.
const tribal = "tribal"

// stateOf returns the state in a declaration's code, or else the one in a tribe's name.
func stateOf(title string) string {
	if m := stateCode.FindStringSubmatch(title); m != nil {
		return m[1]
	}
	_, after, _ := strings.Cut(title, " of ")
	words := strings.Fields(after)
	for n := min(len(words), 2); n > 0; n-- {
		if code, ok := state.Code(strings.Join(words[:n], " ")); ok {
			return code
		}
	}
	return tribal
}

func (r reader) declaration(row, link *goquery.Selection) []page.Link {
	number := r.disasterAt(link)
	if number == 0 { // a large disaster may be linked by its name
		number = firstNumber(siteCode, web.Phrase(link))
	}
	if number == 0 {
		return nil
	}
	// The dates before the last field are those of the incident.
	declared := r.timeIn(row.Find(".views-field").Last().Find("time").Last()).Date
	links := disasterLinks(r.base.Scheme+"://"+r.base.Host, number)
	for i := range links {
		links[i].Date, links[i].State = declared, stateOf(web.Phrase(link))
	}
	return links
}

// finishList refuses a list without entries unless it says that it is empty. It adds every later page that the
// view's pager shows, not only the next, so that a crawl gets past one that is missing.
func (r reader) finishList(c page.Content, view *goquery.Selection, kind page.LinkKind) (page.Content, error) {
	if len(c.Documents)+len(c.Links) == 0 && view.ChildrenFiltered(".view-empty").Length() == 0 {
		return page.Content{}, changed("entries in the list")
	}
	pager := view.Find(".pager").First()
	if pager.Length() == 0 {
		return c, nil
	}
	current, _ := strconv.Atoi(r.base.Query().Get("page"))
	pages := map[int]string{}
	for _, link := range pager.Find("a").EachIter() {
		u := r.target(link)
		if u == nil {
			continue
		}
		if n, err := strconv.Atoi(u.Query().Get("page")); err == nil && n >= 0 {
			pages[n] = u.String()
			if link.Parent().HasClass("is-active") {
				current = max(current, n) // a saved page has no number in its address
			}
		}
	}
	if len(pages) == 0 {
		return page.Content{}, changed("page numbers in the pager")
	}
	current = max(current, 0)
	for _, n := range slices.Sorted(maps.Keys(pages)) {
		if n > current {
			c.Links = append(c.Links, page.Link{URL: pages[n], Kind: kind})
			c.PagesLeft = n - current
		}
	}
	return c, nil
}
