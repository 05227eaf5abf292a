package fema

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"factflow/internal/source/page"
	"factflow/internal/source/web"
)

func readPage(address, markup string) (page.Content, error) {
	in := page.Input{URL: address, Data: []byte(markup)}
	doc, err := web.Parse(in)
	if err != nil {
		return page.Content{}, err
	}
	return readTree(in, doc)
}

func sitePage(title, main string) string {
	return `<html lang=en><div class=field--name-body>An official website</div><div role=main><h1 class=page-title>` + title + `</h1>` + main + `</div>`
}

func view(class, content string) string {
	return `<div class="` + class + `"><div class=view-filters></div>` + content + `</div>`
}

func entry(href, title string) string {
	return `<div class=views-row><div class=list-view-title><a href="` + href + `">` + title + `</a></div></div>`
}

func TestChangedMarkupIsAnError(t *testing.T) {
	const period = `<div class=subtitle>DR-4000-IL</div><div class=incident-incident><p>Incident Period: May 1, 2024</div>`
	for _, test := range []struct{ path, markup, missing string }{
		{"/press-release/a", "<h1>News</h1><p>Text.", "title"},
		{"/press-release/a", sitePage("News", "<div class=field--name-body>&nbsp;</div>"), "body text"},
		{"/press-release/a", "<body class=page-node-type-press-release>" + sitePage("News", "<div class=field--name-body>Text.</div>"), "release date"},
		{"/disaster/4000", sitePage("Storm", "<div class=field--name-body>Text.</div>"), "incident period"},
		{"/disaster/4000", sitePage("Storm", period+"<a id=funding-obligations></a><table><tr><td>Aid<td>$5</table>"), "dollar totals"},
		{"/disaster/4000/designated-areas", sitePage("Areas: 4000", "<div class=view-designated-areas><p id=individual-assistance>Lee</div>"), "list of areas"},
		{"/disaster/4000/news-media", sitePage("News", view("view-feed-on-disaster-pages", "")), "entries"},
		{"/disaster/declarations", sitePage("All", view("view-disasters", entry("/disaster/4000", "A")+"<p class=views-row>B")), "link in an entry"},
		{"/disaster/declarations", sitePage("All", view("view-disasters", entry("/disaster/4000", "A")+"<nav class=pager><a href=?p=2>2</a></nav>")), "page numbers"},
		{"/node/rumor-a", sitePage("Rumor: Aid is taxed.", ""), "answer"},
	} {
		if _, err := readPage(Origin+test.path, test.markup); !errors.Is(err, errChanged) || !strings.Contains(err.Error(), test.missing) {
			t.Errorf("%s: got %v, want no %s", test.path, err, test.missing)
		}
	}
}

func TestLinksStayOnTheMirror(t *testing.T) {
	rows := entry(Origin+"/a#top", "A") + entry("https://other.example/b", "B") + entry("javascript:;", "C")
	c, err := readPage("http://mirror.example/news?page=1", sitePage("News", view("view-press-releases",
		rows+`<nav class=pager><a href="?page=0">1</a><a href="?page=9">Last</a><a href="?page=2">3</a></nav>`)))
	want := []page.Link{
		{URL: "http://mirror.example/a", Kind: page.Entry},
		{URL: "http://mirror.example/news?page=2", Kind: page.Older},
		{URL: "http://mirror.example/news?page=9", Kind: page.Older},
	}
	if err != nil || !slices.Equal(c.Links, want) || c.PagesLeft != 8 {
		t.Errorf("got %v, %v", c, err)
	}
}

func TestADeclarationLinkedByNameIsFoundByItsCode(t *testing.T) {
	c, err := readPage(Origin+"/disaster/declarations", sitePage("All", view("view-disasters", entry("/disaster/current/storm", "Storm (DR-4000-FL)"))))
	if err != nil || len(c.Links) == 0 || c.Links[0] != (page.Link{URL: Origin + "/disaster/4000", Kind: page.Live, State: "FL"}) {
		t.Errorf("got %v, %v", c, err)
	}
}

func TestASavedPageHasItsCanonicalAddress(t *testing.T) {
	markup := sitePage("News", "<div class=field--name-body>Text.</div>")
	for head, want := range map[string]string{`<link rel=canonical href="/fact-sheet/a">`: Origin + "/fact-sheet/a", "": "saved/a.html"} {
		if c, err := readPage("saved/a.html", head+markup); err != nil || c.Documents[0].URL != want || c.Documents[0].Text != "Text." {
			t.Errorf("got %v, %v, want %s", c, err, want)
		}
	}
}

func TestARumorIsLabelledAndNeverTheTitle(t *testing.T) {
	for _, title := range []string{"Rumor: Aid is taxed.", "Aid is taxed."} {
		c, err := readPage(Origin+"/node/aid", sitePage(title, "<div class=block-system-main-block><h2>Fact</h2><p>No.<p>It is a grant.</div>"))
		if err != nil || c.Documents[0].Title != rumorTitle || c.Documents[0].Text != "Rumor: Aid is taxed.\nFact: No.\nIt is a grant." {
			t.Errorf("%s: got %v, %v", title, c, err)
		}
	}
}

func TestAnAnswerCutShortIsOnlyALink(t *testing.T) {
	row := `<div class=views-row><div class=list-view-title><a href=/node/rumor-a>Rumor: Aid is taxed.</a></div><p>Some say…</div>`
	c, err := readPage(Origin+"/disaster/recover/rumor-control", sitePage("Rumors", view("view-filterable-node-views", row)))
	if err != nil || len(c.Documents) != 0 || !slices.Equal(c.Links, []page.Link{{URL: Origin + "/node/rumor-a", Kind: page.Entry}}) {
		t.Errorf("got %v, %v", c, err)
	}
}

func TestAnIncidentPeriodEndsOnlyIfThePageSaysSo(t *testing.T) {
	for value, want := range map[string]string{
		"Oct 5, 2024 - Nov 2, 2024":  "was from October 5, 2024 to November 2, 2024",
		"Oct 5, 2024 and continuing": "began on October 5, 2024 and is continuing",
		"Oct 5, 2024":                "began on October 5, 2024",
	} {
		if got := period(value); got != want {
			t.Errorf("%s: got %q", value, got)
		}
	}
}

func TestTheSitesBannerIsADocumentOfItsOwn(t *testing.T) {
	const banner = `<section class=usa-site-alert><p>The helpline is closed today.</section>`
	c, err := readPage(Origin+"/fact-sheet/a", banner+sitePage("News", "<div class=field--name-body>Text.</div>"))
	if err != nil || len(c.Documents) != 2 {
		t.Fatalf("got %v, %v", c, err)
	}
	if got := c.Documents[1]; got.URL != Origin+"/#alert" || got.Text != "The helpline is closed today." {
		t.Errorf("got %q at %s", got.Text, got.URL)
	}
}

func TestAnArticleThatIsOnlyAFrameIsUnread(t *testing.T) {
	c, err := readPage(Origin+"/fact-sheet/a", sitePage("Map", "<div class=field--name-body><iframe src=/map></iframe></div>"))
	if err != nil || len(c.Unread) != 1 || !strings.Contains(c.Unread[0].Reason, Origin+"/map") {
		t.Errorf("got %v, %v", c, err)
	}
}

func TestAReleaseKeepsItsOwnTime(t *testing.T) {
	const rest = `<div class=field--name-body>Text.</div><div class=views-field-changed>Last updated <time>May 9, 2025</time></div>`
	for stamp, want := range map[string]string{"2024-11-15T18:32:39Z": "2024-11-15 18:32 UTC", "2024-11-15T21:00:00Z": "2024-11-15"} {
		released := `<div class=view-press-releases><time datetime="` + stamp + `">November 15, 2024</time></div>`
		c, err := readPage(Origin+"/press-release/a", sitePage("News", released+rest))
		if err != nil || c.Documents[0].When().String() != want {
			t.Errorf("%s: got %v, %v", stamp, c, err)
		}
	}
}
