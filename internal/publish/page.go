package publish

import (
	"bytes"
	"cmp"
	"html/template"
	"net/url"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/publish/claimreview"
)

var pageTemplate = template.Must(template.New("page.html").Funcs(template.FuncMap{"host": hostOf}).ParseFS(theme, "theme/page.html"))

// signs go with a status's word, so that colour is never the only difference.
var signs = map[string]string{
	string(fact.Supported): "✓", string(fact.Refuted): "✕", string(fact.Outdated): "✕", string(fact.Conflicting): "≠",
	string(fact.NotEnoughInfo): "?", string(fact.Answered): "→", rechecking: "↻",
}

// rechecking is the status of an item that has no verdict for now.
const rechecking = "rechecking"

// edition is the site in one language.
type edition struct {
	Labels  *labels
	site    Site
	address string
}

// Title returns the desk's own for the language if there is one, and else the language's.
func (e edition) Title() string {
	if e.Labels == inSpanish {
		return cmp.Or(e.site.TitleES, e.Labels.Title)
	}
	return cmp.Or(e.site.Title, e.Labels.Title)
}

func (e edition) author() string { return cmp.Or(e.site.Organization, e.Labels.Organization) }

// link returns the address of one of the edition's files, which is relative if the site's own is not known.
func (e edition) link(file string) string {
	if e.address == "" {
		return file
	}
	return e.address + e.Labels.Folder + file
}

// moment is a time for machines and for readers.
type moment struct{ ISO, Words string }

func (e edition) moment(t time.Time) moment {
	if t.IsZero() {
		return moment{}
	}
	t = t.In(e.site.zone)
	return moment{t.Format(time.RFC3339), e.Labels.day(t) + " " + e.Labels.clock(t)}
}

// card is an item in one language.
type card struct {
	Item
	Labels *labels
	// Status is the verdict or rechecking, and Label is that for readers.
	Status, Sign, Label string
	// Rumor and Answer are in the reader's language, if the item has them so. While it is rechecked, Answer says that.
	Rumor, Answer           Text
	RumorLabel, AnswerLabel string
	Page                    string
	Time                    moment
}

func (e edition) card(item Item) card {
	l := e.Labels
	c := card{
		Item: item, Labels: l, Status: string(item.Verdict), Label: l.Verdicts[item.Verdict],
		Page: item.page(), Time: e.moment(item.Updated),
		Rumor: item.Rumor[l.Code], Answer: item.Answer[l.Code], RumorLabel: l.Rumor, AnswerLabel: l.Answer,
	}
	if item.IsQuestion {
		c.RumorLabel = l.Question
	}
	switch {
	case item.IsTakenBack:
		c.Answer = Text{l.TakenBackText, l.Code}
	case item.Rechecking:
		c.Status, c.Label, c.Answer = rechecking, l.Rechecking, Text{l.RecheckingText, l.Code}
	case item.Verdict == fact.Supported, item.Verdict == fact.Refuted, item.Verdict == fact.Outdated:
		c.AnswerLabel = l.Fact
	}
	c.Sign = signs[c.Status]
	return c
}

// Headline puts the verdict first, so that a rumor is not repeated without it where a title is cut short.
func (c card) Headline() string {
	if c.IsTakenBack {
		return c.Labels.TakenBack
	}
	return c.Label + ": " + strings.Join(strings.Fields(c.Rumor.Words), " ")
}

// page is what the template gets.
type page struct {
	edition
	Other *labels
	// Name is the page's file, and Canonical its address if the site's is known.
	Name, Canonical string
	Organization    string
	Mark            string
	Checked         moment
	Paused          bool
	// An index has Cards. An item's page has Card, and its ClaimReview if it has one.
	Cards       []card
	Card        *card
	ClaimReview claimreview.Node
}

func (e edition) newPage(name string) page {
	p := page{
		edition: e, Other: e.Labels.other(), Name: name, Organization: e.site.Organization, Mark: mark,
		Checked: e.moment(e.site.Checked), Paused: e.site.Paused,
	}
	if e.address != "" {
		p.Canonical = e.link(name)
	}
	return p
}

func (e edition) indexPage() ([]byte, error) {
	p := e.newPage(IndexName)
	for _, item := range e.site.Items {
		p.Cards = append(p.Cards, e.card(item))
	}
	return p.render()
}

func (e edition) itemPage(item Item) ([]byte, error) {
	p, c := e.newPage(item.page()), e.card(item)
	p.Card, p.ClaimReview = &c, e.claimReview(c)
	return p.render()
}

func (p page) render() ([]byte, error) {
	var b bytes.Buffer
	err := pageTemplate.Execute(&b, p)
	return b.Bytes(), err
}

// claimReview returns nil for a question, and for a rumor that is being checked again. Search engines take one ClaimReview to a
// page, so an index has none.
func (e edition) claimReview(c card) claimreview.Node {
	finding := claimreview.Finding{Claim: c.Rumor.Words, Verdict: c.Verdict, Label: c.Label, Explanation: c.Answer.Words}
	review, isRated := claimreview.New(finding)
	if !isRated || c.IsQuestion {
		return nil
	}
	author := claimreview.Node{"@type": "Organization", "name": e.author()}
	if e.address != "" {
		author["url"] = e.address
	}
	review["author"], review["url"], review["inLanguage"] = author, e.link(c.Page), c.Answer.Language
	review["datePublished"], review["dateModified"] = e.moment(c.Published).ISO, c.Time.ISO
	var citations []claimreview.Node
	for _, source := range c.Sources {
		name := cmp.Or(source.Title, hostOf(source.URL))
		citations = append(citations, claimreview.Node{"@type": "WebPage", "url": source.URL, "name": name})
	}
	if citations != nil {
		review["citation"] = citations
	}
	return review
}

// hostOf returns the name by which readers know the site of an address.
func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(u.Hostname(), "www.")
}
