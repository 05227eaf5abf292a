package fema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/web"
)

// answersView lists rumors or frequent questions, each with its answer.
const answersView = ".view-filterable-node-views"

// answers returns a document for each entry, at the entry's own address. An answer that is cut short
// could leave out its point, so that entry is only a link.
func (r reader) answers() (page.Content, error) {
	view := r.main.Find(answersView).First()
	var c page.Content
	taken := map[string]bool{}
	for i, row := range rowsOf(view).EachIter() {
		heading := row.Find(".list-view-title").First()
		target, date := r.target(heading.Find("a")), dateIn(row.Find(".views-meta time"))
		row = row.Clone()
		row.Find(".list-view-title, .views-meta").Remove()
		answer := linesOf(row)
		if target != nil && isCutShort(answer) {
			c.Links = append(c.Links, page.Link{URL: target.String(), Kind: page.Entry, Date: date})
			continue
		}
		d, ok := r.answer(heading, answer)
		if !ok {
			return page.Content{}, changed("heading or answer in an entry")
		}
		d.URL, d.Title, d.Date, d.Language = fmt.Sprintf("%s#answer-%d", r.address, i+1), r.title, date, r.language
		if target != nil && !taken[target.String()] {
			d.URL = target.String()
			taken[d.URL] = true
		}
		c.Documents = append(c.Documents, d)
	}
	return r.finishList(c, view, page.Older)
}

func (r reader) answer(heading *goquery.Selection, answer []web.Line) (fact.Document, bool) {
	text, linked := web.Phrase(heading), web.Phrase(heading.Find("a").First())
	switch label := rumorLabel.FindString(text); {
	case label != "":
		return rumor(text[len(label):], answer)
	case linked != "" && strings.Contains(r.base.Path, "rumor"): // the label is gone, or in another language
		return rumor(linked, answer)
	}
	return web.Document(slices.Insert(answer, 0, web.Line{Text: text, Role: fact.Heading})), text != "" && len(answer) > 0
}

func isCutShort(answer []web.Line) bool {
	if len(answer) == 0 {
		return true
	}
	last := strings.ToLower(answer[len(answer)-1].Text)
	return strings.HasSuffix(last, "…") || strings.HasSuffix(last, "...") || strings.HasSuffix(last, "read more")
}
