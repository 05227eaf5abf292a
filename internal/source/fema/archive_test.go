package fema

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/source/web"
	"factflow/internal/testenv"
)

func readArchived(t *testing.T, pages map[string][]byte, address string) page.Content {
	t.Helper()
	c, err := readPage(Origin+address, string(pages[address]))
	if err != nil {
		t.Fatalf("%s: %v", address, err)
	}
	return c
}

// words drops what the reference keeps but a reader does not see: soft hyphens, bullets, empty cells.
func words(s string) string {
	return strings.Join(strings.Fields(strings.NewReplacer("\u00AD", "", "\u200B", "", "\uF0A7", "", "|", "").Replace(s)), " ")
}

var cellEdge = regexp.MustCompile(`[|:;,]`)

// hasCells reports whether text has every part of a row. The reference has rows bare, and the reader puts column names in.
func hasCells(text, row string) bool {
	text = strings.ReplaceAll(text, ",", "")
	return !slices.ContainsFunc(cellEdge.Split(row, -1), func(part string) bool { return !strings.Contains(text, words(part)) })
}

func TestArchivedArticlesAgreeWithTheReference(t *testing.T) {
	type article struct {
		URL, Title, Text, Lang, Disaster string
		Date                             fact.Date
	}
	pages := testenv.FEMAPages(t)
	var articles, lines, found int
	for _, want := range testenv.Rows[article](t, testenv.Shared(t, "data/disaster/articles.jsonl.gz")) {
		address := strings.TrimPrefix(want.URL, Origin)
		if pages[address] == nil {
			continue
		}
		docs := readArchived(t, pages, address).Documents
		if len(docs) != 1 {
			t.Fatalf("%s: %d documents", address, len(docs))
		}
		got := docs[0]
		if got.URL != want.URL || got.Title != want.Title || got.Date != want.Date || got.Language != want.Lang {
			t.Errorf("%s: got %q, %q, %q", address, got.Title, got.Date, got.Language)
		}
		first, _, _ := strings.Cut(want.Disaster, ",")
		if number, _ := strconv.Atoi(first); number != 0 && !slices.Contains(got.Disasters, number) {
			t.Errorf("%s: disasters %v, want %s", address, got.Disasters, want.Disaster)
		}
		text, reference := words(got.Text), words(want.Text)
		for _, block := range got.Blocks {
			line := block.In(got.Text)
			if !strings.Contains(reference, words(line)) && !(block.Role == fact.TableRow && hasCells(reference, line)) {
				t.Errorf("%s: %q is not the article's", address, line)
			}
		}
		var all, hits int
		for line := range strings.Lines(want.Text) {
			if words(line) == "Graphic" { // an image's label for screen readers
				continue
			}
			all++
			if strings.Contains(text, words(line)) || strings.Contains(line, "|") && hasCells(text, line) {
				hits++
			}
		}
		if hits < all {
			t.Errorf("%s: found %d of %d lines", address, hits, all)
		}
		articles, lines, found = articles+1, lines+all, found+hits
	}
	t.Logf("%d articles: found %d of %d lines", articles, found, lines)
	if articles != 147 {
		t.Errorf("compared %d articles, want 147", articles)
	}
}

func TestArchivedRumorsAgreeWithTheReference(t *testing.T) {
	pages := testenv.FEMAPages(t)
	var text strings.Builder
	dates := map[string]fact.Date{}
	for address := range pages {
		if !strings.Contains(address, "/rumor") && !strings.Contains(address, "/myth") {
			continue
		}
		for _, d := range readArchived(t, pages, address).Documents {
			if !strings.Contains(address, "/myth") && (!strings.HasPrefix(d.Text, "Rumor: ") || !strings.HasSuffix(d.Title, "Rumor Response")) {
				t.Errorf("%s: %q: %.60q", address, d.Title, d.Text)
			}
			text.WriteString(strings.ReplaceAll(d.Text, "Myth: ", "Rumor: ") + "\n")
			dates[d.URL] = max(dates[d.URL], d.Date)
		}
	}
	type pair struct {
		Rumor, Answer, URL, Page string
		Date                     fact.Date
	}
	compared := 0
	for _, want := range testenv.Rows[pair](t, testenv.Shared(t, "data/disaster/rumors.jsonl")) {
		date, archived := dates[want.URL]
		if !archived {
			continue
		}
		compared++
		if !strings.Contains(text.String(), "Rumor: "+want.Rumor+"\nFact: "+want.Answer+"\n") {
			t.Errorf("%s: %q or its answer is missing", want.URL, want.Rumor)
		}
		if strings.Contains(want.Page, "hurricane-rumor-response") && date != want.Date {
			t.Errorf("%s: dated %q, want %q", want.URL, date, want.Date)
		}
	}
	t.Logf("compared %d rumors", compared)
	if compared < 40 {
		t.Errorf("compared only %d rumors", compared)
	}
}

func TestEveryArchivedPageIsReadAndNoneOnceItsClassesChange(t *testing.T) {
	testenv.Slow(t)
	for address, data := range testenv.FEMAPages(t) {
		if !bytes.Contains(data, []byte("<html")) || address == "/sitemap" {
			continue
		}
		in := page.Input{URL: Origin + address, Data: data}
		doc, err := web.Parse(in)
		if err != nil {
			t.Fatalf("%s: %v", address, err)
		}
		c, err := readTree(in, doc)
		if !hasTheme(doc) || err != nil {
			t.Errorf("%s: matches: %t, error: %v", address, hasTheme(doc), err)
		}
		if len(c.Unread) > 0 {
			t.Errorf("%s: unread: %v", address, c.Unread)
		}
		if slices.ContainsFunc(c.Documents, func(d fact.Document) bool { return d.Banner }) {
			t.Errorf("%s: a banner", address)
		}
		if slices.ContainsFunc(c.Documents, func(d fact.Document) bool { return d.Text == "" || d.Title == "" }) {
			t.Errorf("%s: an empty document", address)
		}
		doc.Find("[role=main] *").Not("h1").RemoveAttr("class")
		if _, err := readTree(in, doc); !errors.Is(err, errChanged) {
			t.Errorf("%s without its classes: got %v", address, err)
		}
	}
}

func TestArchivedDisasterIsPutInSentences(t *testing.T) {
	const name = "Illinois Severe Storms, Tornadoes, Straight-line Winds, and Flooding (DR-4819-IL)"
	pages := testenv.FEMAPages(t)
	for address, sentences := range map[string][]string{
		"/disaster/4819": {
			"The incident period for " + name + " was from July 13, 2024 to July 16, 2024.",
			"FEMA has approved a total of $50,463,230.57 in Housing Assistance (HA) funding for " + name + ".",
			"FEMA has approved 29,659 Individual Assistance applications for " + name + ".",
			"Burnham Community Center is listed as a Disaster Recovery Center for DR-4819-IL, at 14020 Torrence Ave., Burnham, Illinois 60633, Cook.",
		},
		"/disaster/4819/designated-areas": {
			"St. Clair County is designated for Individual Assistance under disaster 4819 in Illinois.",
			"No area is designated for Public Assistance under disaster 4819 in Illinois.",
		},
	} {
		doc := readArchived(t, pages, address).Documents[0]
		for _, want := range sentences {
			if !slices.Contains(strings.Split(doc.Text, "\n"), want) {
				t.Errorf("%s lacks %q", address, want)
			}
		}
		if !slices.Equal(doc.Disasters, []int{4819}) {
			t.Errorf("%s: disasters %v", address, doc.Disasters)
		}
	}
}

func TestArchivedListings(t *testing.T) {
	pages := testenv.FEMAPages(t)
	for address, want := range map[string]struct {
		kinds string // the first letter of each link's kind
		left  int
	}{
		"/about/news-multimedia/press-releases":            {"eeeeeeeeeeooo", 485},
		"/about/news-multimedia/fact-sheets?page=145":      {"eeeeeee", 0},
		"/disaster/4819/news-media?page=2":                 {"eeeeeoo", 3},
		"/disaster/5544/news-media":                        {"", 0},
		"/disaster/4796/notices":                           {"eeeeeeeeeel", 1},
		"/disaster/4796/notices?page=1":                    {"e", 0},
		"/disaster/5545/notices":                           {"", 0},
		"/disaster/recover/rumor/hurricane-rumor-response": {"oo", 2},
		"/disaster/declarations":                           {strings.Repeat("l", 40) + "ooo", 91},
	} {
		c := readArchived(t, pages, address)
		var kinds string
		for _, link := range c.Links {
			kinds += string(link.Kind[:1])
		}
		if kinds != want.kinds || c.PagesLeft != want.left {
			t.Errorf("%s: got %q and %d pages left, want %v", address, kinds, c.PagesLeft, want)
		}
	}

	want := disasterLinks(Origin, 5547)
	for i := range want {
		want[i].Date, want[i].State = "2024-11-15", "NY"
	}
	if got := readArchived(t, pages, "/disaster/declarations").Links[:len(want)]; !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
