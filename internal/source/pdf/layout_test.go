package pdf

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv"
	"factflow/internal/text/date"
)

func TestTextIsReadByPosition(t *testing.T) {
	left := []string{"Crews cleared the roads into town", "and opened a shelter at the school", "for all who had lost their homes."}
	right := []string{"The water is safe to drink again in", "most parts of the county, and the", "schools will open on Monday."}
	var across string
	for i := range left {
		across += put(72, 100+12*float64(i), left[i]) + put(250, 100+12*float64(i), right[i])
	}
	for name, test := range map[string]struct{ pages, want []string }{
		"columns drawn line by line": {[]string{across}, []string{strings.Join(left, " "), strings.Join(right, " ")}},
		"figures drawn before their labels": {
			[]string{put(250, 100, "19", "784") + put(72, 100, "Homes destroyed:", "Homes damaged:")},
			[]string{"* Homes destroyed: 19", "* Homes damaged: 784"},
		},
		"a table with an empty cell": {
			[]string{put(72, 100, "County", "Lee", "Polk") + put(200, 100, "Dead", "2") + put(300, 100, "Hurt", "14", "9")},
			[]string{"= County | Dead | Hurt", "= Lee | 2 | 14", "= Polk |  | 9"},
		},
		"nested bullets": {
			[]string{put(72, 100, `\225 Bring:`) + put(90, 112, `\225 water`) + put(72, 124, `\225 Call 211`)},
			[]string{"* Bring:", " * water", "* Call 211"},
		},
		"a footnote mark after a figure": {[]string{put(72, 100, "Homes: 175") + putSized(6, 125, 96, "3")}, []string{"Homes: 175"}},
		"a word broken at the line's end": {
			[]string{put(72, 100, "Federal assistance is open to all who need it, and the assis-", "tance is free.")},
			[]string{"Federal assistance is open to all who need it, and the assistance is free."},
		},
		"a compound at the line's end": {
			[]string{put(72, 100, "Help is open to all who need it, and above all to low-", "income homes.")},
			[]string{"Help is open to all who need it, and above all to low-income homes."},
		},
		"a page on its side": {[]string{"0 1 -1 0 792 0 cm " + put(72, 300, left...)}, []string{strings.Join(left, " ")}},
		"a watermark":        {[]string{put(72, 100, left...) + "BT /F 60 Tf .7 .7 -.7 .7 90 600 Tm (DRAFT) Tj ET"}, []string{strings.Join(left, " ")}},
		"a sentence across a footnote, a footer and a header": {
			[]string{
				put(72, 40, "Flood report") + put(72, 600, left[:2]...) + putSized(7, 72, 700, "As of May.") + put(72, 760, "County Hall, sheet 1"),
				put(72, 40, "Flood report") + put(72, 100, left[2]) + put(72, 760, "County Hall, sheet 2"),
			},
			[]string{"As of May.", strings.Join(left, " ")},
		},
		"a like line on each page": {
			[]string{put(72, 100, "Deaths: 1"), put(72, 100, "Deaths: 2")}, []string{"Deaths: 1", "Deaths: 2"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outline(mustRead(t, page.Input{Data: build("", test.pages...)})); !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestAPageWithoutTextIsStillCounted(t *testing.T) {
	doc := mustRead(t, page.Input{Data: build("", "", put(72, 300, "One."), "", put(72, 300, "Two."))})
	if pageOf(doc, "One") != 2 || pageOf(doc, "Two") != 4 {
		t.Errorf("pages at %v in %q", doc.Pages, doc.Text)
	}
}

func TestTheDateIsTheDocumentsOwn(t *testing.T) {
	for text, want := range map[string]fact.Date{
		"Release Date: Nov. 18, 2024": "2024-11-18", "18 de noviembre de 2024": "2024-11-18", "AUSTIN, Texas, July 9, 2024 – Aid came.": "2024-07-09",
		"Apply by December 13, 2024": "", "Deadline: December 13, 2024": "", "Lee | December 13, 2024": "", "August 2022": "",
	} {
		if got := whenOf([]opener{{text: text}}, nil, date.Parser{}).Date; got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestOffsetsHoldForAnyArrangementOfWords(t *testing.T) {
	words := rapid.Custom(func(t *rapid.T) word {
		w := word{
			text: rapid.SampledFrom([]string{"•", "1", "2.", "the", "Flood", "assis-", "Total:", "$", "-", "año.", "......", "*"}).Draw(t, "text"),
			left: 14 * float64(rapid.IntRange(0, 12).Draw(t, "x")), base: 4 * float64(rapid.IntRange(0, 20).Draw(t, "y")),
		}
		w.size, w.right = rapid.SampledFrom([]float64{10, 10, 6, 16}).Draw(t, "size"), w.left+11
		return w
	})
	testenv.Property(t, func(t *rapid.T) {
		var f file
		for _, onPage := range rapid.SliceOfN(rapid.SliceOfN(words, 0, 120), 1, 3).Draw(t, "pages") {
			f.sheets = append(f.sheets, sheet{bottom: 100, words: onPage})
		}
		doc, end := f.document(date.Parser{}), 0
		for _, b := range doc.Blocks {
			if b.Start < end || b.End < b.Start || b.End > len(doc.Text) {
				t.Fatalf("block %v after %d in %q", b, end, doc.Text)
			}
			end = b.End
		}
		if len(doc.Pages) != len(f.sheets) || !slices.IsSorted(doc.Pages) || slices.Max(doc.Pages) > len(doc.Text) {
			t.Fatalf("pages at %v in %q", doc.Pages, doc.Text)
		}
	})
}
