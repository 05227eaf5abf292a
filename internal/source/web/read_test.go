package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv"
)

func readPage(in page.Input) (fact.Document, error) {
	tree, err := Parse(in)
	if err != nil {
		return fact.Document{}, err
	}
	c, err := ReadTree(in, tree)
	if err != nil || len(c.Documents) == 0 {
		return fact.Document{}, err
	}
	return c.Documents[0], nil
}

func mustRead(t *testing.T, markup string) fact.Document {
	t.Helper()
	doc, err := readPage(page.Input{Data: []byte(markup)})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestReadKeepsTheArticleAndNothingElse(t *testing.T) {
	prose := strings.Repeat("Crews cleared the roads, opened a shelter, and handed out water on Monday. ", 8) + "More will come."
	article := "<h1>Flood update</h1><p>" + prose + "<p>Shelters:<ul><li>Alva<li>Olga</ul>" +
		"<table><tr><th>Town<th>Beds<tr><td>Alva<td>40</table><pre>RIVER  STAGE\nAlva   12</pre>"
	want := prose + "\nShelters:\nAlva\nOlga\nTown: Alva; Beds: 40\nRIVER  STAGE\nAlva   12"
	const links = "<div><a href=/a>Home</a><br><a href=/b>Jobs</a></div>"
	for name, body := range map[string]string{
		"bare divs":  links + "<div>" + article + "</div>" + links + "<div>Copyright the county</div>",
		"landmarks":  "<header>County</header><nav>Home</nav><main>" + links + article + "</main><aside>Adopt a pet.</aside><footer>Small print.</footer>",
		"named":      "<div class=cookie-bar>We use cookies.</div><div class=has-sidebar>" + article + "</div><div id=comments><p>It is all lies.</div>",
		"a form":     "<form>" + links + "<div>" + article + "</div></form>",
		"a tail":     "<main><article>" + article + "</article><h2>Questions?</h2><p>Ask us anything.<p><a href=#>Top</a></main>",
		"teasers":    "<main>" + article + "<div><h2>You might also like…</h2><div><h3><a href=/c>Fair</a></h3><p>" + prose[:150] + "</div></div></main>",
		"a contents": "<main><div><h2>On this page</h2><ul><li><a href=#s>Shelters</a></ul></div>" + article + "</main>",
	} {
		doc := mustRead(t, "<title>Flood update | County</title>"+body)
		if doc.Title != "Flood update" || doc.Text != want {
			t.Errorf("%s: got %q: %q", name, doc.Title, strings.Replace(doc.Text, prose, "PROSE", 1))
		}
	}
}

func TestReadKeepsEverySectionOfTheMainPart(t *testing.T) {
	long := "<p>" + strings.Repeat("Crews cleared the roads, opened a shelter, and handed out water. ", 20)
	for name, rest := range map[string]string{
		"a short section":          "<section><div><p><a href=/map>Map</a><p>Call 211</div></section>",
		"a table":                  "<div><table><tr><td>Help<td>Call 211</table></div>",
		"a column with a contents": "<div><h2>Contents</h2><a href=#a>Help</a><p>" + strings.Repeat("Help is at hand. ", 8) + "Call 211</div>",
	} {
		if doc := mustRead(t, "<main><div>"+long+"</div>"+rest+"</main>"); !strings.Contains(doc.Text, "Call 211") {
			t.Errorf("%s is lost", name)
		}
	}
}

func TestAPageWithoutTextIsAnError(t *testing.T) {
	for _, markup := range []string{"", "<div id=app>Loading...</div>", "<p>You need to enable JavaScript to run this app.", "<a href=/>Home</a>"} {
		if doc, err := readPage(page.Input{Data: []byte(markup)}); err == nil || !strings.Contains(err.Error(), "no text") {
			t.Errorf("%q: got %q, %v", markup, doc.Text, err)
		}
	}
}

func TestReadsRealPagesFromFirstWordToLast(t *testing.T) {
	tests := map[string]struct {
		title, language string
		date            fact.Date
		first, last     string
	}{
		"nhc-blas-public-advisory.html":          {"Hurricane BLAS Public Advisory", "", "2016-07-06", "000\nWTPZ33", "Forecaster Brown"},
		"nhc-florence-forecast-advisory-50.html": {"Hurricane FLORENCE", "", "2018-09-11", "ZCZC", "NNNN"},
		"usagov-disaster-area-help.html": {
			"Financial Assistance Within Designated Natural Disaster Areas", "en", "2023-02-14", "Following an event", "the agency directly.",
		},
		"usagov-five-tips-after-hurricane.html": {"Five Tips to Recover After a Hurricane", "en", "2021-09-13", "Date: September", "FEMA.gov."},
		"usagov-huracan-ian-es.html":            {"Huracán Ian", "es", "2022-10-05", "Obtenga información", "otras emergencias."},
		"usagov-hurricane-ian.html":             {"Hurricane Ian", "en", "2022-10-05", "Get the latest", "Ian updates."},
	}
	for name, want := range tests {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(testenv.Shared(t, "data/disaster/other-html"), name))
			if err != nil {
				t.Fatal(err)
			}
			c, err := read(t.Context(), page.Input{URL: name, Data: data})
			if err != nil {
				t.Fatal(err)
			}
			if len(c.Documents) != 1 || len(c.Unread) != 0 {
				t.Errorf("%d documents, and unread: %v", len(c.Documents), c.Unread)
			}
			doc := c.Documents[0]
			if doc.URL != name || doc.Title != want.title || doc.Language != want.language || doc.Date != want.date {
				t.Errorf("got %q, %q, %q, %q", doc.URL, doc.Title, doc.Language, doc.Date)
			}
			if !strings.HasPrefix(doc.Text, want.first) || !strings.HasSuffix(doc.Text, want.last) || strings.Contains(doc.Text, "On This Page") {
				t.Errorf("got %q", doc.Text)
			}
		})
	}
}
