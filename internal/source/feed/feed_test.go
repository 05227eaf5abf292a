package feed

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv"
	"factflow/internal/testenv/readers"
)

var archived = readers.Archive("feeds").Input

var mustRead = readers.Must(Kind)

func rss(site, items string) page.Input {
	return page.Input{URL: "http://127.0.0.1/news/feed", Data: []byte(`<rss version="2.0"><channel><link>` + site + `</link>` + items + `</channel></rss>`)}
}

func TestArchivedFeedsGiveADocumentAnEntry(t *testing.T) {
	for _, test := range []struct {
		name               string
		documents, links   int
		entry              int
		date               fact.Date
		title, phrase, end string
	}{
		{"gdacs-2019.rss", 16, 16, 1, "2019-12-28", "Green earthquake alert (Magnitude 5.5M", "On December 28, 2019 3:36:35 PM, an earthquake occurred in South Africa", ""},
		{"nhc-laura-2020.rss", 19, 17, 1, "2020-08-24", "Summary for Tropical Storm Laura", "1001 mb with maximum sustained winds of about 60 mph.", ""},
		{"nhc-quiet-2024.rss", 2, 2, 1, "2024-09-02", "There are no tropical cyclones", "There are no tropical cyclones at this time.", ""},
		{"nws-alerts-2018.atom", 163, 163, 0, "2018-08-15", "High Wind Warning for Eastern Beaufort Sea Coast in Alaska", "until 7:00 AM on Thursday, August 16, 2018.", "2018-08-16 15:00"},
		{"usgs-2.5-day-2023.atom", 40, 40, 0, "2023-07-10", "M 4.7 - 12 km ESE of Kishtwār", "A magnitude 4.7 earthquake occurred 12 km east-southeast of Kishtwār, India on July 10, 2023", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			in := archived(t, test.name)
			got := mustRead(t, in)
			if len(got.Documents) != test.documents || len(got.Links) != test.links {
				t.Fatalf("%d documents and %d links", len(got.Documents), len(got.Links))
			}
			doc, end := got.Documents[test.entry], ""
			if !doc.Expires.IsZero() {
				end = doc.Expires.UTC().Format("2006-01-02 15:04")
			}
			if !strings.HasPrefix(doc.Title, test.title) || doc.Date != test.date || end != test.end {
				t.Errorf("%q of %s, until %q", doc.Title, doc.Date, end)
			}
			testenv.Holds(t, doc.Text, test.phrase)
			seen := map[string]bool{}
			for _, d := range got.Documents {
				if seen[d.URL] || d.Date == "" || tag.MatchString(d.Text) {
					t.Errorf("%s is repeated, undated or has markup:\n%s", d.URL, d.Text)
				}
				seen[d.URL] = true
			}
			in.Data = in.Data[:len(in.Data)/2]
			if _, err := Kind.Read(t.Context(), in); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("half of it gives %v", err)
			}
		})
	}
}

func TestLinksAreAbsoluteOnTheWebAndFetchedOnlyOnRequest(t *testing.T) {
	got := mustRead(t, rss("", `<item><title>A</title><link>a#top</link><pubDate>Mon, 18 Nov 2024 23:30:00 -0500</pubDate></item>
		<item><title>B</title><link>mailto:press@example.org</link></item>
		<item><title>C</title><guid>http://me:secret@127.0.0.1/c</guid></item>`))
	want := []page.Link{{URL: "http://127.0.0.1/news/a", Kind: page.Linked, Date: "2024-11-18"}, {URL: "http://127.0.0.1/c", Kind: page.Linked}}
	want[0].Issued = time.Date(2024, time.November, 19, 4, 30, 0, 0, time.UTC)
	if diff := cmp.Diff(want, got.Links); diff != "" {
		t.Error(diff)
	}
	if len(got.Documents) != 3 {
		t.Errorf("got %d documents", len(got.Documents))
	}
}

func TestGDACSDatesAreReadInTheOrderOfTheirForm(t *testing.T) {
	const item = `<item><title>Quake 10/12/2019 15:36 UTC</title><description>On 12/10/2019 3:36:35 PM, it shook.</description></item>`
	testenv.Holds(t, mustRead(t, rss("http://www.gdacs.org/", item)).Documents[0].Text, "Quake December 10, 2019 15:36", "On December 10, 2019 3:36:35 PM")
	testenv.Holds(t, mustRead(t, rss("http://127.0.0.1/", item)).Documents[0].Text, "Quake 10/12/2019")
}

func TestFullContentIsPreferredAndStrayBytesAreMended(t *testing.T) {
	in := page.Input{Data: []byte(`<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Bayam` + "\xf3" + `n</title><summary>Teaser</summary>` +
		`<content type="html">&lt;p>Open &amp;amp; staffed.&lt;/p>&lt;p>Call 211.&lt;/p></content></entry></feed>`)}
	if got := mustRead(t, in).Documents[0].Text; got != "Bayamón\nOpen & staffed.\nCall 211." {
		t.Errorf("got %q", got)
	}
}

func TestAFeedWithoutEntriesIsEmptyButOneCutShortIsAnError(t *testing.T) {
	for _, in := range []page.Input{rss("", ""), {Data: []byte(`<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"/>`)}} {
		if got := mustRead(t, in); len(got.Documents) != 0 {
			t.Errorf("got %+v", got)
		}
	}
	if _, err := Kind.Read(t.Context(), page.Input{Data: []byte(`<feed><entry><title>A</title></entry><link href="a"/>`)}); err == nil {
		t.Error("half a feed was read")
	}
}

func TestOtherFilesDoNotMatch(t *testing.T) {
	for _, text := range []string{"", `{"text":"<rss>"}`, `<!DOCTYPE html><html><feed>`, `<?xml version="1.0"?><urlset/>`, `<rdf:RDF/>`, "See <rss>."} {
		if Kind.Matches(page.Input{Data: []byte(text)}) {
			t.Errorf("%q matches", text)
		}
	}
}
