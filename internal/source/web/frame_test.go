package web

import (
	"html"
	"strings"
	"testing"

	"factflow/internal/source/page"
)

func mustReadAll(t *testing.T, markup string) page.Content {
	t.Helper()
	c, err := read(t.Context(), page.Input{URL: "https://county.example/roads/", Data: []byte(markup), Remote: true})
	if err != nil {
		t.Fatalf("%s: %v", markup, err)
	}
	return c
}

func TestAFrameWithContentIsListed(t *testing.T) {
	for markup, want := range map[string]string{
		`<iframe src="list.html"></iframe>`:                                              "https://county.example/roads/list.html",
		`<frameset><frame name=menu src=m.html><frame name=main src=/a.html></frameset>`: "https://county.example/a.html",
		`<main><iframe src="//al:pw@maps.example/d?id=4&token=abc#key=x"></iframe>` +
			`</main>`: "https://maps.example/d?id=4&token=REDACTED,",
		story + `<iframe src=about:blank data-src="https://sheets.example/pubhtml"></iframe>`:   "https://sheets.example/pubhtml",
		story + `<object data=/order.pdf><embed src=/order.pdf></object>`:                       "https://county.example/order.pdf",
		story + `<div role=tabpanel hidden><embed src=/order.pdf width=100% height=500></div>`:  "https://county.example/order.pdf",
		story + `<iframe src=/chart style="width: 0; min-width: 100%" height=400></iframe>`:     "https://county.example/chart",
		story + `<table><tr><th>Road<th>Map<tr><td>Mill<td><iframe src=/mill></iframe></table>`: "https://county.example/mill",
		`<object class=tableauViz style="display:none"><param name=host_url value="https%3A%2F%2Fviz.example%2F">` +
			`<param name=name value="Flood/Roads"></object>`: "https://viz.example/views/Flood/Roads",
	} {
		if got := mustReadAll(t, markup).Unread; len(got) != 1 || !strings.Contains(got[0].Reason, want) {
			t.Errorf("%s: got %v", markup, got)
		}
	}
}

func TestOtherFramesAreNotListed(t *testing.T) {
	for _, frame := range []string{
		`<iframe src="https://www.youtube-nocookie.com/embed/a"></iframe>`,
		`<iframe src="https://tv.example/e/1" title="Video of the briefing"></iframe>`,
		`<iframe src="https://www.google.com/recaptcha/api2/anchor"></iframe>`,
		`<iframe src="https://www.facebook.com/plugins/like.php"></iframe>`,
		`<iframe id="google_ads_iframe_1" src="https://a.example/"></iframe>`,
		`<iframe src="https://t.example/" width=1 height=1></iframe>`,
		`<iframe src="https://t.example/" style="display:none"></iframe>`,
		`<style>.sync{visibility:hidden}</style><div class=sync><iframe src="https://t.example/"></iframe></div>`,
		`<noscript><iframe src="https://t.example/"></iframe></noscript>`,
		`<footer><iframe src="https://badge.example/"></iframe></footer>`,
		`<object type="image/svg+xml" data="/seal"></object>`,
		`<iframe></iframe>`,
	} {
		if got := mustReadAll(t, story+frame).Unread; len(got) > 0 {
			t.Errorf("%s: got %v", frame, got)
		}
	}
}

func framed(markup string) string {
	return `<iframe srcdoc="` + html.EscapeString(markup) + `" src=/old></iframe>`
}

func TestAFrameWithItsOwnMarkupIsRead(t *testing.T) {
	c := mustReadAll(t, "<p>Roads:"+framed("<style>p{text-decoration:line-through}</style>"+
		"<p>Oak is closed.</p>"+framed("<p>Mill is closed.")))
	if got := c.Documents[0].Text; got != "Roads:\nMill is closed." {
		t.Errorf("got %q", got)
	}
	if len(c.Unread) > 0 {
		t.Errorf("unread: %v", c.Unread)
	}
}

func TestFramesNestedTooDeeplyAreRefused(t *testing.T) {
	_, err := Parse(page.Input{Data: []byte(framed(framed(framed(framed("<p>Deep.")))))})
	if err == nil || !strings.Contains(err.Error(), "nested") {
		t.Errorf("got %v", err)
	}
}
