package fema

import (
	"fmt"
	"regexp"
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
		target, when := r.target(heading.Find("a")), r.timeIn(row.Find(".views-meta time"))
		row = row.Clone()
		row.Find(".list-view-title, .views-meta").Remove()
		answer := linesOf(row)
		if target != nil && isCutShort(answer) {
			c.Links = append(c.Links, page.Link{URL: target.String(), Kind: page.Entry, Date: when.Date})
			continue
		}
		d, ok := r.answer(heading, answer)
		if !ok {
			return page.Content{}, changed("heading or answer in an entry")
		}
		d.URL, d.Title, d.Language = fmt.Sprintf("%s#answer-%d", r.address, i+1), r.title, r.language
		d.SetWhen(when)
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
		return r.rumor(text[len(label):], answer)
	case linked != "" && strings.Contains(r.base.Path, "rumor"): // the label is gone, or in another language
		return r.rumor(linked, answer)
	}
	return web.Document(slices.Insert(answer, 0, web.Line{Text: text, Role: fact.Heading}), r.dates), text != "" && len(answer) > 0
}

func isCutShort(answer []web.Line) bool {
	if len(answer) == 0 {
		return true
	}
	last := strings.ToLower(answer[len(answer)-1].Text)
	return strings.HasSuffix(last, "…") || strings.HasSuffix(last, "...") || strings.HasSuffix(last, "read more")
}

// rumorTitle stands in for the title of a rumor's own page, which is the rumor. A title is read as
// the agency's word.
const rumorTitle = "FEMA Rumor Response"

var (
	rumorLabel = regexp.MustCompile(`(?i)^(?:rumou?r|myth|mito)(?:\s*(?:#|no\.)?\s*\d+\s*[:.–—-]|\s*:|\s+[–—-])\s*`)
	factLabel  = regexp.MustCompile(`(?i)^(?:facts?|truth|reality|realidad|hechos?|verdad|dato)(?:\s*#?\s*\d+)?(?:\s*:|\s+[–—-]|$)\s*`)
	// Whatever its language, a rumor's own page has a word or two and a colon before the rumor.
	anyLabel = regexp.MustCompile(`^[^\s:：]+(?: [^\s:：]+)?\s*[:：]\s*`)
)

// rumor returns a document with the labels by which a verifier tells the rumor from the answer. It has
// no URL or title. ok is false if either part is missing.
func (r reader) rumor(text string, answer []web.Line) (d fact.Document, ok bool) {
	answer = slices.Clone(answer)
	if len(answer) > 0 {
		answer[0].Text = factLabel.ReplaceAllString(answer[0].Text, "")
		if answer[0].Text == "" {
			answer = answer[1:]
		}
	}
	if text == "" || len(answer) == 0 {
		return fact.Document{}, false
	}
	answer[0] = web.Line{Text: "Fact: " + answer[0].Text}
	return web.Document(slices.Insert(answer, 0, web.Line{Text: "Rumor: " + text}), r.dates), true
}

func (r reader) isRumor() bool {
	if strings.Contains(r.base.Path, "/node/rumor-") {
		return true
	}
	// An article may be called "Myth: ..." too, but it has a body field.
	heading := web.Phrase(r.main.Find(mainBlock + " > h2").First())
	return !r.has(articleBody) && (rumorLabel.MatchString(r.title) || factLabel.MatchString(heading))
}

func (r reader) rumorPage() (page.Content, error) {
	answer := linesOf(r.main.Find(mainBlock).First())
	if len(answer) > 1 && answer[0].Role == fact.Heading && len(strings.Fields(answer[0].Text)) <= 2 &&
		r.has(mainBlock+" > h2:first-child") {
		answer = answer[1:] // "Fact" in the page's language
	}
	label := rumorLabel
	if r.language != "en" && !label.MatchString(r.title) {
		label = anyLabel
	}
	d, ok := r.rumor(label.ReplaceAllString(r.title, ""), answer)
	if !ok {
		return page.Content{}, changed("answer to the rumor")
	}
	d.URL, d.Title, d.Language = r.address, rumorTitle, r.language
	d.SetWhen(r.released())
	return page.Content{Documents: []fact.Document{d}}, nil
}
