package sentence

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func collapse(s string) string { return strings.Join(strings.Fields(s), " ") }

// documents strings together pieces that the rules care about, and more.
func documents(more ...*rapid.Generator[string]) *rapid.Generator[fact.Document] {
	pieces := rapid.SampledFrom([]string{
		" ", " ", " ", "\n", "\n", "\n\n", "\r\n", "\r", "\t", "  ", "\u00A0", "\uFEFF",
		".", ". ", "...", "?", "!", ":", ",", "。", `"`, "'", "“", "”", "(", ")", "[2024]",
		"- ", "* ", "•", "# ", "> ", " | ", "|", "---", "===", "|---|", "**",
		"The", "flood", "Lee County", "U.S.", "p.m.", "Oct.", "St.", "2024", "año", "4000 Main Street",
		"crews cleared the roads into town and opened the shelter at the",
	})
	return rapid.Custom(func(t *rapid.T) fact.Document {
		piece := rapid.OneOf(append([]*rapid.Generator[string]{pieces, pieces}, more...)...)
		return fact.Document{
			Text:     strings.Join(rapid.SliceOfN(piece, 20, 200).Draw(t, "pieces"), ""),
			Markdown: rapid.Bool().Draw(t, "markdown"),
		}
	})
}

func anyDocuments() *rapid.Generator[fact.Document] {
	return documents(
		rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) })),
		rapid.SampledFrom([]string{"\n1. ", "\na) ", "\n```", "\n~~~\n", "---\nkey: ", "- [x] ", strings.Repeat("é", maxBytes)}),
	)
}

func TestSpansAreTrimmedOrderedAndOnRuneBoundaries(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		doc := blocked(anyDocuments()).Draw(t, "doc")
		edges := map[int]bool{len(doc.Text): true}
		for i := range doc.Text {
			edges[i] = true
		}
		end := 0
		for _, s := range Split(doc) {
			if s.Start < end || s.End-s.Start > maxBytes || !hasContent(s.In(doc.Text)) {
				t.Fatalf("sentence %v after offset %d", s.Span, end)
			}
			for _, span := range []fact.Span{s.Span, s.Paragraph, s.Heading, s.Intro} {
				if text := span.In(doc.Text); !edges[span.Start] || !edges[span.End] || text != strings.TrimSpace(text) {
					t.Fatalf("span %v holds %q", span, text)
				}
			}
			end = s.End
		}
	})
}

func TestSentenceLiesInItsParagraphBelowItsContext(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		for _, s := range Split(blocked(anyDocuments()).Draw(t, "doc")) {
			p := s.Paragraph
			if s.Start < p.Start || s.End > p.End || s.Heading.End > p.Start || s.Intro.End > p.Start {
				t.Fatalf("%+v", s)
			}
		}
	})
}

// The documents here have no numbered markers, front matter or code fences, which hold letters.
func TestNoLetterOrDigitIsLost(t *testing.T) {
	content := func(s string) string {
		return string(slices.DeleteFunc([]rune(s), func(r rune) bool { return !hasContent(string(r)) }))
	}
	testenv.Property(t, func(t *rapid.T) {
		doc := blocked(documents()).Draw(t, "doc")
		if got, want := content(strings.Join(texts(doc), " ")), content(doc.Text); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	})
}

func TestLongTextIsCutAtSpacesOrElseBetweenRunes(t *testing.T) {
	for _, test := range []struct{ text, joint string }{
		{strings.Repeat("rain ", maxBytes) + "ends", " "},
		{strings.Repeat("雨", maxBytes), ""},
	} {
		got := texts(fact.Document{Text: test.text})
		if strings.Join(got, test.joint) != test.text {
			t.Errorf("the pieces of %.20q do not make it up", test.text)
		}
		for _, piece := range got {
			if len(piece) > maxBytes || !utf8.ValidString(piece) {
				t.Errorf("piece of %d bytes, valid: %t", len(piece), utf8.ValidString(piece))
			}
		}
	}
}

func TestSplitIsSafeForConcurrentUse(t *testing.T) {
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if got := texts(fact.Document{Text: "Aid reached Tampa. Roads are open."}); len(got) != 2 {
				t.Errorf("got %q", got)
			}
		})
	}
	wg.Wait()
}

func TestAgreesWithTheEnglishReferenceSet(t *testing.T) {
	f, err := os.Open(testenv.Shared(t, "data/sentences/en.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	z, err := gzip.NewReader(f)
	if err != nil {
		t.Fatal(err)
	}
	var right, rows int
	for d := json.NewDecoder(z); d.More(); rows++ {
		var row struct {
			Input     string
			Sentences []string
		}
		if err := d.Decode(&row); err != nil {
			t.Fatal(err)
		}
		got := texts(fact.Document{Text: row.Input})
		if slices.EqualFunc(got, row.Sentences, func(a, b string) bool { return collapse(a) == collapse(b) }) {
			right++
		} else {
			t.Logf("row %d: got %q", rows+1, got)
		}
	}
	t.Logf("%d of %d rows agree", right, rows)
	if rows == 0 || 100*right < 95*rows {
		t.Error("want at least 95 %")
	}
}

// BenchmarkSplit runs each input at two sizes. Time is linear if both give the same MB/s.
func BenchmarkSplit(b *testing.B) {
	for _, input := range []struct{ name, unit string }{
		{"prose", "Gov. Reyes toured Tampa on Oct. 19. Centers close at 7 p.m. The roads are open. "},
		{"unpunctuated", "rain "},
		{"one word", "a"},
		{"dots", "."},
		{"spaced dots", ". "},
		{"dotted word", "a.B"},
		{"initials", "A. "},
		{"brackets", "((a.)[1] "},
		{"short lines", "Lee\n"},
		{"items", "- a:\n"},
		{"wrapped", "crews cleared the roads into town and opened a shelter at the\n"},
		{"quotes", "> "},
		{"invalid", "\xff. "},
	} {
		for _, size := range []struct {
			name  string
			bytes int
		}{{"1MB", 1 << 20}, {"5MB", 5 << 20}} {
			b.Run(input.name+"/"+size.name, func(b *testing.B) {
				text := "A " + strings.Repeat(input.unit, size.bytes/len(input.unit))
				b.SetBytes(int64(2 * len(text)))
				for b.Loop() {
					Split(fact.Document{Text: text})
					Split(fact.Document{Text: text, Markdown: true})
				}
			})
		}
	}
}

func TestTheHeaderThatDatesAFileIsNoSentence(t *testing.T) {
	for text, want := range map[string]int{
		"Date: March 10, 2025, 8:00 a.m. CDT\n\nLeave now.": 1,
		"**Issued** 10 March at 7:15 EDT\n\nLeave now.":     1,
		"Date: March 15, 2025\n\nCome then.":                2,
		"Effective: March 10, 2025\n\nLeave now.":           2,
		"The last day is:\n\nMarch 10, 2025":                2,
	} {
		if got := texts(fact.Document{Text: text, Date: "2025-03-10", Markdown: true}); len(got) != want {
			t.Errorf("%q gives %q, want %d sentences", text, got, want)
		}
	}
}
