package fema

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/web"
)

const (
	articleBody = ".field--name-body"
	noticeBody  = ".view-dfrn-notices blockquote"
	releaseDate = ".field--name-field-release-date .field__item"
	// mainBlock holds the text of the short pages, such as a rumor's, that have no body field.
	mainBlock = ".block-system-main-block"
	// furniture is what editors and templates put inside a body.
	furniture = "nav, form, .print__wrapper, .incident-view-page-in, .incident-on-this-page, .more-about-disaster"
)

func (r reader) article() (page.Content, error) {
	lines, unread := linesOf(r.body()), web.UnreadFrames(r.body(), r.base.String())
	if len(lines) == 0 && len(unread) > 0 {
		return page.Content{Unread: unread}, nil
	}
	if len(lines) == 0 {
		return page.Content{}, changed("body text")
	}
	d := r.document(lines)
	d.SetWhen(r.released())
	d.Disasters = r.disasters()
	if len(d.Disasters) == 0 && r.has(noticeBody) {
		d.Disasters = distinct([]int{firstNumber(siteCode, d.Text)})
	}
	// A fact sheet or a blog post may have no date, but these always do.
	if d.Date == "" && r.doc.Find(".page-node-type-press-release, .page-node-type-disaster-federal-register-notice").Length() > 0 {
		return page.Content{}, changed("release date")
	}
	return page.Content{Documents: []fact.Document{d}, Unread: unread}, nil
}

func (r reader) body() *goquery.Selection {
	for _, selector := range []string{noticeBody, mainBlock + " " + articleBody, articleBody} {
		if found := r.main.Find(selector); found.Length() > 0 {
			return outermost(found)
		}
	}
	if r.doc.Find("body").HasClass("page-node-type-filterable-node") {
		return r.main.Find(mainBlock).First()
	}
	return r.main.Slice(0, 0)
}

// outermost drops the elements that lie inside others of sel, whose text would come twice.
func outermost(sel *goquery.Selection) *goquery.Selection {
	var last *goquery.Selection
	return sel.FilterFunction(func(_ int, s *goquery.Selection) bool {
		if last != nil && last.Contains(s.Get(0)) {
			return false
		}
		last = s
		return true
	})
}

// linesOf returns the text of a body, or nothing if it has no words.
func linesOf(body *goquery.Selection) []web.Line {
	body = body.Clone()
	body.Find(furniture).Remove()
	lines := web.Lines(body)
	if !slices.ContainsFunc(lines, func(l web.Line) bool { return strings.ContainsFunc(l.Text, unicode.IsLetter) }) {
		return nil
	}
	return lines
}

// released never falls back on "Last updated", which moves with every small edit.
func (r reader) released() fact.When {
	in := func(selector string) fact.When { return r.timeIn(r.main.Find(selector)) }
	return cmp.Or(in(releaseDate), in(".view-press-releases time"), in(".view-dfrn-notices time"))
}

// disasters returns the numbers that an article is tagged with. A notice has them, as a rule, in its
// side bar or its title.
func (r reader) disasters() []int {
	const tags = ".field--name-field-dv2-related-disaster a, .field--name-field-related-disasters a, " +
		".view-disaster-federal-register-sidebar a"
	var numbers []int
	for _, link := range r.doc.Find(tags).EachIter() {
		numbers = append(numbers, r.disasterAt(link))
	}
	return distinct(append(numbers, numbersIn(siteCode, r.title)...))
}
