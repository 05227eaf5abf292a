package dataset

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func shared(t *testing.T, name string) File {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "data/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return File{Name: name, Data: data}
}

func mustRead(t *testing.T, format Format, f File) Set {
	t.Helper()
	s, err := Read(format, f)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func mustJoin(t *testing.T, s Set, ownOnly bool, corpus ...File) Set {
	t.Helper()
	for _, f := range corpus {
		if err := s.AddCorpus(f, ownOnly); err != nil {
			t.Fatal(err)
		}
	}
	s.Finish()
	return s
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func count(s Set, test func(Example) bool) int {
	return len(s.Examples) - len(slices.DeleteFunc(slices.Clone(s.Examples), test))
}

func TestPublicSetsAreReadWhole(t *testing.T) {
	testenv.Slow(t)
	for _, c := range []struct {
		format Format
		file   string
		// labels counts the supported, refuted, outdated and not_enough_info claims.
		labels      [4]int
		gold, given int
		claim       string
		notes       []string
	}{
		{FEVER, "fever/train.evidence.jsonl.gz", [4]int{80035, 29775, 0, 35639}, 0, 109135, "Nikolaj Coster-Waldau worked with the Fox Broadcasting Company.",
			[]string{leakNote, "The text of the evidence is missing for 675 of the 109810 claims that need it."}},
		{FEVER, "fever/dev.evidence.jsonl.gz", [4]int{2406, 2423, 0, 2404}, 0, 4829, "There is a capital called Mogadishu.", []string{leakNote}},
		{FEVER, "fever/dev.jsonl.gz", [4]int{2406, 2423, 0, 2404}, 4829, 0, "There is a capital called Mogadishu.", nil},
		{FEVER, "fever-top3/dev.jsonl.gz", [4]int{844, 859, 0, 818}, 0, 2521, "There is a capital called Mogadishu.", nil},
		{FEVER, "fever-pages/dev.jsonl.gz", [4]int{184, 210, 0, 200}, 394, 0, "Andrew Kevin Walker is only Chinese.", nil},
		{FEVER, "fever-symmetric/dev.jsonl.gz", [4]int{354, 354, 0, 0}, 0, 708, "Daggering is associated with the genre of death metal.", nil},
		{VitaminC, "vitaminc/dev_real.jsonl.gz", [4]int{5319, 3045, 0, 2231}, 0, 10595,
			"The YouTube channel Chuchu TV is placed 42nd and has more than 25 million subscribers.", nil},
		{VitaminC, "vitaminc/dev_synthetic.jsonl.gz", [4]int{3562, 3562, 0, 0}, 0, 7124, "A Good Day to Die Hard was written by Skip Woods.", nil},
		{SciFact, "scifact/claims_train.jsonl.gz", [4]int{332, 173, 0, 304}, 505, 0, "0-dimensional biomaterials lack inductive properties.", nil},
		{FM2, "fm2/dev.jsonl.gz", [4]int{596, 573, 0, 0}, 0, 1169, "Filming for the movie Gandhi in India was delayed due to political unrest.", nil},
		{WiCE, "wice/dev.jsonl.gz", [4]int{115, 0, 0, 234}, 319, 319, "Arnold is currently the publisher", []string{wiceNote}},
		{Claims, "disaster/claims.jsonl", [4]int{74, 70, 16, 40}, 160, 160, "", nil},
	} {
		t.Run(c.file, func(t *testing.T) {
			f := shared(t, c.file)
			s := mustRead(t, c.format, f)
			var labels [4]int
			for i, label := range []fact.Verdict{fact.Supported, fact.Refuted, fact.Outdated, fact.NotEnoughInfo} {
				labels[i] = count(s, func(e Example) bool { return e.Label == label })
			}
			equal(t, "labels", labels, c.labels)
			equal(t, "claims with gold", count(s, func(e Example) bool { return len(e.Gold) > 0 }), c.gold)
			equal(t, "claims with given evidence", count(s, func(e Example) bool { return len(e.Given) > 0 }), c.given)
			equal(t, "notes", s.Notes, c.notes)
			if got := s.Examples[0].Text; !strings.HasPrefix(got, c.claim) {
				t.Errorf("the first claim is %q, want %q", got, c.claim)
			}
			ids := map[string]bool{}
			for _, e := range s.Examples {
				ids[e.ID] = true
			}
			equal(t, "distinct ids", len(ids), len(s.Examples))
			if len(f.Data) > 2<<20 {
				return
			}
			for _, other := range Formats() {
				if _, err := Read(other, f); other != c.format && (err == nil || !strings.Contains(err.Error(), "looks like claims of the format "+string(c.format))) {
					t.Errorf("read as %s: %v", other, err)
				}
			}
		})
	}
}

func TestFEVERClaimsFindTheirPages(t *testing.T) {
	claims, pages := mustRead(t, FEVER, shared(t, "fever-pages/dev.jsonl.gz")), shared(t, "fever-pages/wiki-pages.jsonl.gz")
	all, own := mustJoin(t, claims, false, pages), mustJoin(t, claims, true, pages)
	equal(t, "pages with text", len(all.Corpus), 684)
	equal(t, "claims without a page", count(all, func(e Example) bool { return len(e.Own) == 0 }), 0)
	equal(t, "claims with given evidence", count(all, func(e Example) bool { return len(e.Given) > 0 }), 394)
	equal(t, "examples with only their own pages", own.Examples, all.Examples)
	if len(own.Corpus) > len(all.Corpus)/4 {
		t.Errorf("%d pages were kept as the claims' own", len(own.Corpus))
	}
	equal(t, "given", all.Examples[0].Given, []Quote{{
		Document: "Andrew_Kevin_Walker", Title: "Andrew Kevin Walker", Line: 1,
		Text: "Andrew Kevin Walker (born August 14, 1964) is an American BAFTA-nominated screenwriter.",
	}})
	equal(t, "notes", all.Notes, nil)
	equal(t, "notes on given evidence", all.GivenNotes(), []string{leakNote})
	equal(t, "given evidence of the set that was read", claims.Examples[0].Given, nil)
}

func TestSciFactClaimsFindTheirAbstracts(t *testing.T) {
	s := mustJoin(t, mustRead(t, SciFact, shared(t, "scifact/claims_train.jsonl.gz")), false, shared(t, "scifact/corpus.jsonl.gz"))
	equal(t, "abstracts", len(s.Corpus), 5183)
	equal(t, "claims with given evidence", count(s, func(e Example) bool { return len(e.Given) > 0 }), 505)
	equal(t, "own of an undecidable claim", s.Examples[0].Own, []string{"31715818"})
	q := s.Examples[1].Given[0]
	if q.Document != "13734012" || q.Line != 5 || q.Stance != fact.Refutes || !strings.Contains(q.Text, "493 per million") {
		t.Errorf("given: %+v", q)
	}
}

func TestWiCEBringsItsPages(t *testing.T) {
	s := mustRead(t, WiCE, shared(t, "wice/dev.jsonl.gz"))
	e, page := s.Examples[0], s.Corpus[0]
	equal(t, "pages", len(s.Corpus), 349)
	equal(t, "example", []any{e.ID, e.Label, e.OrRefuted, e.Kind, e.Own}, []any{"dev02986", fact.NotEnoughInfo, true, "partially_supported", []string{page.URL}})
	equal(t, "title", page.Title, "About Us – Media Play News")
	equal(t, "gold", []any{e.Gold[0][0].Line, e.Gold[0][0].Text}, []any{6, "Media Play News is the voice of the home entertainment industry."})
	equal(t, "sentence", page.Sentences[5].In(page.Text), e.Gold[0][0].Text)
}

func TestDisasterClaimsKeepJointEvidenceTogether(t *testing.T) {
	s := mustRead(t, Claims, shared(t, "disaster/claims.jsonl"))
	equal(t, "joint claims", count(s, func(e Example) bool { return len(e.Gold) == 1 && len(e.Gold[0]) == 2 }), 21)
	equal(t, "dated claims", count(s, func(e Example) bool { return e.AsOf != "" }), 18)
	d004, d027 := s.Examples[3], s.Examples[26]
	equal(t, "d004", []any{d004.ID, d004.AsOf, d004.Kind, len(d004.Gold)}, []any{"d004", fact.Date("2024-10-01"), "as_of", 2})
	equal(t, "own of an outdated claim", len(d027.Own), 2)
}
