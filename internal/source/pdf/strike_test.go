package pdf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/source/page"
	"factflow/internal/testenv/readers"
)

func TestCrossedOutTextIsLeftOut(t *testing.T) {
	// The baseline is at 692. "closed" runs from 132.6 to 161.5, and the line ends at 213.
	sentence := put(72, 100, "The bridge is closed open today.")
	whole, mended := []string{"The bridge is closed open today."}, []string{"The bridge is open today."}
	area := "/Rect[132 690 162 700]/QuadPoints[132 700 162 700 132 690 162 690]>>"
	for name, test := range map[string]struct {
		content string
		want    []string
	}{
		"a thin rectangle":         {sentence + "132 694.5 30 .6 re f", mended},
		"a line":                   {sentence + "132 695 m 162 695 l S", mended},
		"a double line":            {sentence + "132 694 m 162 694 l 132 696 m 162 696 l S", mended},
		"a line in other units":    {sentence + ".1 0 0 .1 0 0 cm 8 w 1320 6950 m 1620 6950 l S", mended},
		"a line among others":      {sentence + "72 500 m 300 500 l 132 695 m 162 695 l S", mended},
		"a page on its side":       {"0 1 -1 0 792 0 cm " + sentence + "132 695 m 162 695 l S", mended},
		"a line in a highlight":    {"1 1 0 rg 132 690 30 10 re f 0 g " + sentence + "132 695 m 162 695 l S", mended},
		"an annotation":            {sentence + annotated + "<</Subtype/StrikeOut" + area, mended},
		"a bare annotation":        {sentence + annotated + "<</Subtype/StrikeOut/Rect[132 690 162 700]>>", mended},
		"a line drawn in a viewer": {sentence + annotated + "<</Subtype/Line/Rect[130 690 164 700]/L[132 695 162 695.5]>>", mended},
		"a part of a word":         {put(72, 100, "Beds: 4075") + "100 695 m 111.5 695 l S", []string{"Beds: 75"}},
		"a whole paragraph":        {sentence + put(72, 140, "Use the ferry.") + "72 695 m 215 695 l S", []string{"Use the ferry."}},

		"an underline":            {sentence + "132 690.5 30 .6 re f", whole},
		"a table's rules":         {sentence + "70 689 150 12 re S 70 701 m 220 701 l 145 680 m 145 710 l S", whole},
		"a highlight":             {"1 1 0 rg 132 690 30 10 re f 0 g " + sentence, whole},
		"a highlighter's stroke":  {"1 1 0 RG 10 w 132 695 m 162 695 l S " + sentence, whole},
		"a highlight annotation":  {sentence + annotated + "<</Subtype/Highlight" + area, whole},
		"an underline annotation": {sentence + annotated + "<</Subtype/Underline" + area, whole},
		"a caption set in a line": {"40 695 m 400 695 l S 1 g 70 688 150 14 re f 0 g " + sentence, whole},
		"a chart's grid":          {put(200, 100, "9 feet") + "72 695 m 500 695 l S", []string{"9 feet"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := outline(mustRead(t, page.Input{Data: build("", test.content)}))
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAFileThatIsAllCrossedOutSaysNothing(t *testing.T) {
	content := readers.Must(Kind)(t, page.Input{Data: build("", put(72, 100, "The bridge is closed.")+"72 695 m 166 695 l S")})
	if diff := cmp.Diff(page.Content{}, content); diff != "" {
		t.Error(diff)
	}
}

func TestAScannedPageIsNamed(t *testing.T) {
	image := func(width, height int) string {
		return fmt.Sprintf("q %d 0 0 %d 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n", width, height)
	}
	prose := put(72, 100, strings.Repeat("The shelter is open. ", 4), strings.Repeat("It takes pets. ", 4))
	for name, test := range map[string]struct{ pages, want []string }{
		"a scan":                  {[]string{prose, image(612, 792)}, []string{"page 2"}},
		"a scan in strips":        {[]string{strings.Repeat(image(612, 40), 19), prose}, []string{"page 1"}},
		"a scan with a stamp":     {[]string{prose, image(612, 792) + put(72, 760, "Received by fax")}, []string{"page 2"}},
		"letters drawn as shapes": {[]string{prose, strings.Repeat("72 600 m 74 606 76 606 78 600 c 76 603 74 603 72 600 c f\n", 300)}, []string{"page 2"}},
		"a blank page":            {[]string{prose, ""}, nil},
		"a page with only a logo": {[]string{prose, image(100, 60)}, nil},
		"a scan after OCR":        {[]string{image(612, 792) + prose}, nil},
		"a cover":                 {[]string{image(612, 792) + putSized(30, 72, 200, "Flood plan"), prose}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, unread := range readers.Must(Kind)(t, page.Input{Data: build("", test.pages...)}).Unread {
				got = append(got, unread.Part)
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// BenchmarkRuledPages reads pages with a table of 40 rows whose every cell has its own rules.
func BenchmarkRuledPages(b *testing.B) {
	var content strings.Builder
	for i := range 40 * 4 {
		x, y := 72+120*(i%4), 100+15*(i/4)
		content.WriteString(put(float64(x), float64(y), fmt.Sprint("Shelter ", i)))
		fmt.Fprintf(&content, "%d %d 120 .5 re f %[1]d %[2]d .5 15 re f\n", x-2, 788-y)
	}
	for _, count := range []int{5, 50} {
		pages := make([]string, count)
		for i := range pages {
			pages[i] = content.String()
		}
		in := page.Input{Data: build("", pages...)}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			if _, err := engine(); err != nil { // which is compiled once, and not timed
				b.Fatal(err)
			}
			for b.Loop() {
				if _, err := Kind.Read(b.Context(), in); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
