package web

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/source/page"
	"factflow/internal/testenv"
	"factflow/internal/text/date"
)

func TestMarkupBecomesBlocks(t *testing.T) {
	for _, test := range []struct {
		name, markup string
		want         []string // role, a ">" for each level of depth, and text
	}{
		{"inline markup and odd spaces vanish", "<p>Ap<i>ply</i>&nbsp; by\n Ju&shy;ne.</p>", []string{":Apply by June."}},
		{"a break ends a line but no heading", "<h2>Lee<br>County</h2>12 Main St<br>Alva", []string{"heading:Lee County", ":12 Main St", ":Alva"}},
		{"a bold line heads, a bold sentence does not", "<p><b>Hours</b><p><b>Go now.</b>", []string{"heading:Hours", ":Go now."}},
		{"lists nest", "<ul><li>Home<ol><li><p>Roof</ol><li>Car</ul>", []string{"item:Home", "item>:Roof", "item:Car"}},
		{
			"rows keep their columns and a label that spans them",
			"<table><tr><th>County<th>Town<th>Beds<tr><td rowspan=2>Lee<td><td>4<tr><td>Alva<td>9</table>",
			[]string{"row:County: Lee; Beds: 4", "row:County: Lee; Town: Alva; Beds: 9"},
		},
		{"a table of one column is only layout", "<table><tr><td><p>One.<p>Two.</table>", []string{":One.", ":Two."}},
		{"pre keeps its lines", "<pre>WIND  40\n\n\n  RAIN</pre>", []string{":WIND  40\n\n  RAIN"}},
		{"a footnote adds no digit", "<p>$750<sup>1</sup> on the 4<sup>th</sup>", []string{":$750^1 on the 4th"}},
		{"hidden and struck text is left out", "<p>By <del>May 1</del> June 1<script>x</script><span class=sr-only>link</span>", []string{":By June 1"}},
		{"a rumor joins the label above it", "<h3>Myth #1</h3><p>Aid is taxed.<h3>Fact</h3><p>It is not.", []string{":Myth: Aid is taxed.", ":Fact: It is not."}},
		{"a numbered rumor gets a colon", "<p>Myth 2. Aid is taxed.<p>Myth #3: Aid is a loan.", []string{":Myth: Aid is taxed.", ":Myth #3: Aid is a loan."}},
		{
			"a column of rumors labels each",
			"<table><tr><th>Myth<th>Fact<tr><td>Aid is taxed.<td>It is not.</table>",
			[]string{":Myth: Aid is taxed.", ":Fact: It is not."},
		},
		{"a heading about rumors is no label", "<h2>Rumors</h2><p>Check first.", []string{"heading:Rumors", ":Check first."}},
	} {
		t.Run(test.name, func(t *testing.T) {
			doc := Fragment(test.markup, date.Parser{})
			var got []string
			for _, b := range doc.Blocks {
				got = append(got, string(b.Role)+strings.Repeat(">", b.Depth)+":"+b.In(doc.Text))
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestTextOfAFragment(t *testing.T) {
	const table = "<table><tr><td>a<td>b</table>"
	for fragment, want := range map[string]string{
		"<p>Rain &amp; wind<p>Floods":           "Rain & wind\nFloods",
		table + table:                           "a: b\n\na: b",
		strings.Repeat("<div>", 5000) + "Rain.": "Rain.",
	} {
		if got := Text(fragment); got != want {
			t.Errorf("%.30q: got %q, want %q", fragment, got, want)
		}
	}
}

func TestBlocksCoverTheTextOfAnyPage(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"<p>", "<div>", "</div>", "<main>", "<article>", "</article>", "<nav>", "</nav>", "<h1>", "<h2>", "</h2>", "<ul>", "<li>", "</ul>",
		"<table>", "<tr>", "<td rowspan=2>", "<td>", "</table>", "<pre>", "</pre>", "<b>", "<a href=/>", "</a>", "<br>", "<sup>", "<frameset>",
		"<th colspan=3>", "<div role=alert>", "<div class=comment>", "<s>", "</s>", "<img alt=No>", "<iframe srcdoc='<p>In.'></iframe>",
		"<time datetime=2025-03-10T07:15Z>2 hours ago</time>", "<time datetime=2025-03-08></time>", "<p>Updated March 9, 2025</p>",
		"<style>div>p{text-decoration:line-through}</style>", "<h2>3 Comments</h2>", "<details>", "<footer>", "<div role=table><div role=row>",
		"Myth", "Fact", "The road is open, and crews are out.", "4", "\n", " ", "ñ", "\xff",
	})
	testenv.Property(t, func(t *rapid.T) {
		in := page.Input{Data: []byte(strings.Join(rapid.SliceOfN(pieces, 5, 80).Draw(t, "pieces"), ""))}
		doc, err := readPage(in)
		if err != nil || doc.Text == "" {
			return
		}
		end := 0
		for _, e := range doc.Entries {
			if e.Empty() || e.Start < end || e.End > len(doc.Text) {
				t.Fatalf("entry %v after offset %d of %q", e, end, doc.Text)
			}
			end = e.End
		}
		end = 0
		for _, b := range doc.Blocks {
			if b.Empty() || strings.Trim(doc.Text[end:b.Start], "\n") != "" {
				t.Fatalf("block %v after offset %d of %q", b, end, doc.Text)
			}
			end = b.End
		}
		if end == 0 || end != len(doc.Text) {
			t.Fatalf("blocks end at %d of %q", end, doc.Text)
		}
	})
}
