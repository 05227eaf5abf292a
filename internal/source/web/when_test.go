package web

import (
	"strings"
	"testing"
	"time"

	"factflow/internal/source/page"
)

func TestThePagesTime(t *testing.T) {
	const (
		text      = "<p>The road is open.<p>Crews are out.<p>Drive with care.</p>"
		grants    = "<h1>Flood grants</h1>"
		published = `<meta property="article:published_time" content="2024-03-10T09:00:00-05:00">`
		nextDay   = `<meta property="article:modified_time" content="2024-03-11T10:00:00-05:00">`
		nextYear  = `<meta property="article:modified_time" content="2025-06-01T10:00:00-05:00">`
		news      = `<script type="application/ld+json">{"@graph": [{"@type": "NewsArticle"}]}</script>`
		moment    = "2024-03-10 09:00 -05:00"
	)
	for name, test := range map[string]struct{ markup, want string }{
		"metadata keeps its moment": {published + text, moment},
		"midnight is a day":         {`<meta name="DC.date" content="2024-03-10T00:00:00+00:00">` + text, "2024-03-10"},
		"linked data, but not a comment's": {`<script type="application/ld+json">[{"@type": "Article", "datePublished": "2024-03-10",` +
			`"comment": {"datePublished": "2024-04-01"}}, {"@type": "ImageObject", "datePublished": "2020-01-01"}]</script>` + text, "2024-03-10"},
		"a byline":                      {grants + "<p>By Al Ruiz | March 8, 2025</p>" + text, "2025-03-08"},
		"a date above the heading":      {"<p>March 8, 2025</p>" + grants + text, "2025-03-08"},
		"a date below a summary":        {grants + "<p>Help is coming.<p>March 8, 2025</p>" + text, "2025-03-08"},
		"a label that a style sets off": {grants + "<p><span>Published</span><span>8 March 2025</span></p>" + text, "2025-03-08"},
		"a label on its own line":       {"<p>Release Date:<p>October 4, 2024" + text, "2024-10-04"},
		"in Spanish":                    {"<p>Publicado el 5 de octubre de 2024" + text, "2024-10-05"},
		"a time in the run's zone":      {grants + "<p>Updated March 8, 2025 at 4 p.m.</p>" + text, "2025-03-08 16:00 -06:00"},
		"a linked time element": {grants + `<a href=/>` +
			`<time datetime="2024-03-10T09:00:00-05:00">March 10, 2024</time></a>` + text, moment},
		"a relative time":            {grants + `<p>Posted <time datetime="2024-03-10T09:00:00-05:00">2 hours ago</time></p>` + text, moment},
		"metadata sharpens a byline": {published + grants + "<p>March 10, 2024</p>" + text, moment},
		"an evening written in UTC": {
			`<meta name=pubdate content="2024-03-11T01:30:00Z">` + grants + "<p>March 10, 2024</p>" + text, "2024-03-10 19:30 -06:00",
		},
		"the shown wins":             {published + nextYear + grants + "<p>March 2, 2024</p>" + text, "2024-03-02"},
		"a line at the foot":         {published + grants + text + "<p>Last updated: October 7, 2024", "2024-10-07"},
		"a line in the site's foot":  {"<main>" + text + "</main><footer><p>Page last updated October 7, 2024</footer>", "2024-10-07"},
		"a line in the post's foot":  {"<article>" + text + "<footer>Posted on October 7, 2024</footer></article>", "2024-10-07"},
		"the whole site's update":    {text + "<footer>Site last updated October 7, 2024</footer>", "undated"},
		"a status page's change":     {published + nextYear + "<h1>Road closures</h1>" + text, "2025-06-01 10:00 -05:00"},
		"an edit soon after":         {published + nextDay + grants + text, "2024-03-11 10:00 -05:00"},
		"a save long after":          {published + nextYear + grants + text, moment},
		"a release that was saved":   {published + nextDay + news + grants + text, moment},
		"a release with a foot":      {grants + "<p>Release date: March 2, 2024</p>" + text + "<p>Last updated June 1, 2025", "2024-03-02"},
		"a release's own update":     {published + news + grants + "<p>Updated March 12, 2024</p>" + text, "2024-03-12"},
		"a time in a sentence":       {grants + `<p>Apply by <time datetime="2024-10-08">October 8</time>.` + text, "undated"},
		"a time that opens one":      {grants + `<p><time datetime="2024-10-08">October 8</time> is the last day.` + text, "undated"},
		"an event's time":            {grants + `<p class=event-date><time datetime="2024-10-08">October 8, 2024</time>` + text, "undated"},
		"today's date in the header": {"<header><time>October 8, 2024</time></header>" + grants + text, "undated"},
		"a theme's hidden save": {
			grants + `<time class="entry-date published" datetime="2024-03-10T09:00:00-05:00">March 10, 2024</time>` +
				`<time class=updated datetime="2025-06-01T10:00:00-05:00">June 1, 2025</time>` + text, moment,
		},
		"other stories' times": {
			"<main><article>" + grants + "<time>March 2, 2024</time>" + text + "</article>" +
				strings.Repeat("<article><h3><a href=/a>Fair</a></h3><time>June 1, 2025</time>"+
					"<p>Come.</article>", 2) + "</main>", "2024-03-02",
		},
	} {
		doc, err := readPage(page.Input{Data: []byte(test.markup), Zone: time.FixedZone("", -6*3600)})
		if got := doc.When().String(); err != nil || got != test.want {
			t.Errorf("%s: got %s, %v, want %s", name, got, err, test.want)
		}
	}
}

func TestEachPostOfALogHasItsTime(t *testing.T) {
	earlier := strings.Repeat("Route 9 is closed, since water is over the road, and drivers should use the bypass. ", 8)
	for name, form := range map[string]string{
		"articles":            `<article><h2>TITLE</h2><time datetime="STAMP">DAY</time><p>TEXT</p></article>`,
		"a time in the foot":  `<article><h2>TITLE</h2><p>TEXT</p><footer>Posted <time datetime="STAMP">DAY</time></footer></article>`,
		"a header":            `<div><header><h2>TITLE</h2><time datetime="STAMP">3 hours ago</time></header><p>TEXT</p></div>`,
		"a typed byline":      `<div><h2>TITLE</h2><p>TEXT</p><p class=post-date>DAY</p></div>`,
		"details":             `<details><summary>TITLE<time datetime="STAMP">DAY</time></summary><p>TEXT</p></details>`,
		"an accordion":        `<button class=accordion><time datetime="STAMP">DAY</time>: TITLE</button><div hidden><p>TEXT</p></div>`,
		"a definition list":   `<dl><dt><time datetime="STAMP">yesterday</time><dd>TITLE<dd>TEXT</dl>`,
		"items":               `<li><time datetime="STAMP">7:15</time>TITLE. TEXT</li>`,
		"nothing around each": `<h2>TITLE</h2><p><relative-time datetime="STAMP"></relative-time></p><p>TEXT</p>`,
	} {
		post := func(title, stamp, day, text string) string {
			return strings.NewReplacer("TITLE", title, "STAMP", stamp, "DAY", day, "TEXT", text).Replace(form)
		}
		doc := mustRead(t, "<h1>Flood</h1><div>"+post("Reopened", "2025-03-12T07:15:00-05:00", "March 12, 2025", "It is open.")+
			post("Shut", "2025-03-08T07:15:00-06:00", "March 8, 2025", earlier)+"</div>")
		for words, want := range map[string]string{"Reopened": "03-12", "It is open": "03-12", "Shut": "03-08", "Route 9": "03-08"} {
			at := strings.Index(doc.Text, words)
			if got := doc.EntryAt(at).When; at < 0 || string(got.Date) != "2025-"+want {
				t.Errorf("%s: %q is at %d, and of %s", name, words, at, got)
			}
		}
	}
}

func TestALogThatIsOnlyTypedKeepsEveryPost(t *testing.T) {
	long := strings.Repeat("Route 9 is closed, since water is over the road, and drivers should use the bypass. ", 20)
	doc := mustRead(t, "<div><button class=accordion>March 12, 2025</button><p>It is open.</div><p><a href=/>Top</a></p>"+
		"<div><div><button class=accordion>March 8, 2025</button><p>"+long+"</div></div>")
	if !strings.HasPrefix(doc.Text, "March 12, 2025\nIt is open.\n") || !strings.Contains(doc.Text, "\nMarch 8, 2025\nRoute 9") {
		t.Errorf("got %.100q", doc.Text)
	}
}

func TestComingEventsAreNoPosts(t *testing.T) {
	doc := mustRead(t, `<h1>Meetings</h1><p>Town halls are planned.<ul><li><time datetime="2025-04-02">April 2</time> Easton library`+
		`<li><time datetime="2025-04-09">April 9</time> Weston armory</ul>`)
	if len(doc.Entries) > 0 {
		t.Errorf("got %v", doc.Entries)
	}
}
