package web

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const oldArticle = `<meta property="article:published_time" content="2019-05-01"><main><article>` + story + `</article></main>`

func bannerTexts(t *testing.T, markup string) (texts []string) {
	t.Helper()
	for _, d := range mustReadAll(t, markup).Documents[1:] {
		texts = append(texts, d.Text)
	}
	return texts
}

func TestABannerIsADocumentOfItsOwn(t *testing.T) {
	const said = "The Elm shelter has closed."
	for name, markup := range map[string]string{
		"USWDS": `<section class=usa-site-alert><div class=usa-alert>` +
			`<p class=usa-alert__text>` + said + `</div></section>` + oldArticle,
		"in the header": `<header class=has-alert><div role=alert>` + said + `<button>Close</button></div>` +
			`<nav>Home</nav></header>` + oldArticle,
		"in the menu": `<nav><div aria-live=polite><b>` + said + `</b></div><a href=/>Home</a></nav>` + oldArticle,
		"a link": `<div id=divAlertToolbar><a href=/all>Emergency Alert</a><div>` +
			`<a class=alert href=/1>` + said + ` <span>Read On...</span></a></div></div>` + oldArticle,
		"Bootstrap": `<div class="alert alert-danger fade show">` + said + `<button>` +
			`<span aria-hidden=true>×</span></button></div>` + oldArticle,
		"underscores":    `<div class=important_alert_wrapper><h2>` + said + `</h2><p><a href=/1>Read more</a></div>` + oldArticle,
		"with an offer":  `<aside class=emergency-banner><p>` + said + `<p>Sign up for county alerts.</aside>` + oldArticle,
		"above the h1":   `<main><div class=alert>` + said + `</div>` + story + `</main>`,
		"without a main": `<div class=alert-bar>` + said + `</div><div>` + story + `</div>`,
		"twice":          `<div class="alert d-none d-md-block">` + said + `</div><div class=alert>` + said + `</div>` + oldArticle,
		"beside cookies": `<div class=alerts><div class=alert>We use cookies.</div><div class=alert>` + said + `</div></div>` + oldArticle,
	} {
		got := bannerTexts(t, markup)
		if len(got) != 1 || strings.TrimPrefix(got[0], "Emergency Alert\n") != said {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestWhatOnlyLooksLikeABannerIsLeftOut(t *testing.T) {
	for _, markup := range []string{
		`<div role=alert>This site uses cookies to work well.</div>`,
		`<div id=consent><div role=alertdialog>We value what you choose.</div></div>`,
		`<div class=alert-bar>An official website of the State of Ohio.</div>`,
		`<div class=alert>You are using an outdated browser.</div>`,
		`<div class=alert-box><p>Hear from us every week.</p><input type=email></div>`,
		`<div class=alert-signup><a href=/s>Join AlertAlder right now</a></div>`,
		`<div role=alert hidden>The office is closed for snow.</div>`,
		`<style>#snow{display:none}</style><div id=snow><p class=alert>The office is closed for snow.</div>`,
		`<div class=alert>{{ alert.title }} until {{ alert.end }}</div>`,
		`<div class=site-alert><h2>Emergency alert</h2><button>Dismiss</button></div>`,
		`<div class=swiper-wrapper aria-live=polite>Come and see our parks.</div>`,
		`<header><a class=alerts href=/a>Emergency Alerts and Notifications</a></header>`,
		`<div class=alerts>There are no active alerts.</div>`,
		`<nav><ul><li class=alerts><a href=/a>Alerts and road closures</a></ul></nav>`,
	} {
		c := mustReadAll(t, markup+oldArticle)
		if len(c.Documents) != 1 {
			t.Errorf("%s: got %q", markup, c.Documents[1].Text)
		}
	}
}

func TestABannerHasOnlyItsOwnTime(t *testing.T) {
	for rest, want := range map[string]string{
		"":                                 "undated",
		" It reopens on March 12, 2025.":   "undated",
		" Updated March 10, 2025 4 pm CDT": "2025-03-10 16:00 -05:00",
		"<p>Posted 3/14/2025":              "2025-03-14",
		`<p><time datetime="2025-03-10T16:00:00-05:00">an hour ago</time>`: "2025-03-10 16:00 -05:00",
		` It is shut until <time datetime="2025-03-12">March 12</time>.`:   "undated",
	} {
		docs := mustReadAll(t, "<div role=alert>The Elm shelter has closed."+rest+"</div>"+oldArticle).Documents
		got := []string{docs[0].When().String(), docs[1].When().String()}
		if diff := cmp.Diff([]string{"2019-05-01", want}, got); diff != "" {
			t.Errorf("%s: %s", rest, diff)
		}
	}
}

func TestAnAlertInTheArticleStaysInItsPlace(t *testing.T) {
	doc := mustRead(t, `<meta name=date content=2019-05-01><main>`+story+`<div class=alert>`+
		`<p>Boil your water.<p>Posted March 10, 2025</div>`+
		`<div class=alert style="display:none">All is well again.</div></main>`)
	if !strings.HasSuffix(doc.Text, "Friday.\nBoil your water.\nPosted March 10, 2025") {
		t.Errorf("got %q", doc.Text)
	}
	if got := doc.EntryAt(strings.Index(doc.Text, "Boil")).Date; got != "2025-03-10" || doc.Date != "2019-05-01" {
		t.Errorf("the alert is of %q, and the page of %q", got, doc.Date)
	}
}

func TestAnUndatedBannerIsNotOlderThanItsPage(t *testing.T) {
	docs := mustReadAll(t, "<div role=alert>The Elm shelter has closed.</div>"+oldArticle).Documents
	if got := docs[0].When().Compare(docs[1].When()); got != 0 {
		t.Errorf("the page compares to its banner as %d", got)
	}
}

func TestAPageThatIsOnlyAnAlertKeepsItsTime(t *testing.T) {
	for _, markup := range []string{
		"<div class=alert><h2>Notice</h2><p>Boil your water.</div>",
		"<main><div role=alert><h1>Notice</h1><p>Boil your water.</div><p>Call us.</main>",
	} {
		c := mustReadAll(t, "<meta name=date content=2025-03-10>"+markup)
		if len(c.Documents) != 1 || len(c.Unread) != 0 {
			t.Fatalf("%s: got %v", markup, c)
		}
		if got := c.Documents[0].Date; got != "2025-03-10" {
			t.Errorf("%s: dated %q", markup, got)
		}
	}
}
