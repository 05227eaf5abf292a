package markdown

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"factflow/internal/testenv"
)

func TestPlainDropsMarkup(t *testing.T) {
	for passage, want := range map[string]string{
		"**Boil** *all* _tap_ __water__ ***now***.":     "Boil all tap water now.",
		"See [the *map*](https://a.org/m_(1) \"Map\").": "See the map.",
		"![Flooded road](road.png)":                     "Flooded road",
		"Text `*ZONE*` to 888.":                         "Text *ZONE* to 888.",
		"It is ~~open~~ <del>full</del> shut.":          "It is shut.",
		"**Do not drink.":                               "Do not drink.",
		"Boil it.__":                                    "Boil it.",
		"**Date:**August 25":                            "Date:August 25",
		`Parks &amp; Rec, 1\. \*\*`:                     "Parks & Rec, 1. **",
		"Go to the\n> > shelter\r\n> now.":              "Go to the shelter now.",
	} {
		if got := Plain(passage); got != want {
			t.Errorf("Plain(%q) = %q, want %q", passage, got, want)
		}
	}
}

func TestPlainKeepsWhatOnlyLooksLikeMarkup(t *testing.T) {
	for _, passage := range []string{
		"1. Leave * now", "# of beds_", "- 5 degrees & falling", "> 50 mph & rising", "--- *", "``` *",
		"5*3*2 is 30", "2 * 3 * 4", "2**10 and 2 ** 10", "*Note: 5*3", "$5*, or $10*, a day", "(*) and (*)", "*.txt and *.md",
		"a_b_c and a__b", "https://a.org/_layouts_/x", "Winds <5 mph & >2 mph", "<name of county> & <b>town</b>", "<!-- a & b -->",
		"~~ Notice ~~ & ~5", "Zone [A](north side)", "[1]: https://a.org", "AT&T", `C:\Users`,
		"*" + strings.Repeat("a", maxInline) + "*",
	} {
		if got := Plain(passage); got != passage {
			t.Errorf("Plain(%.80q) = %.80q", passage, got)
		}
	}
}

// lines writes each block as its lines, trimmed, with ¦ between them.
func lines(document string) (blocks []string) {
	for _, b := range Blocks(document) {
		var lines []string
		for _, l := range b.Lines {
			lines = append(lines, strings.TrimSpace(l.In(document)))
		}
		blocks = append(blocks, strings.Join(lines, "¦"))
	}
	return blocks
}

func TestBlocksHideNoWords(t *testing.T) {
	for _, test := range []struct {
		name, document string
		want           []string
	}{
		{"HTML", "<div>\nGo now.\n</div>", []string{"<div>¦Go now.¦</div>"}},
		{"indented text", "    Go\n    now.\n\nStay.", []string{"Go¦now.", "Stay."}},
		{"a link's definition", "[Update]: closed", []string{"[Update]: closed"}},
		{"cells beyond the header", "|a|\n|-|\n|b|c|", []string{"|a|¦|-|¦|b|c|"}},
		{"marks after an item's marker", "- > 50 mph\n- # of beds\n- 5. Main", []string{"- > 50 mph", "- # of beds", "- 5. Main"}},
		{"an item after a tab", "- a\n\n\t1. b", []string{"- a", "1. b"}},
		{"a number alone", "77550.", []string{"77550."}},
		{"words after a fence", "~~~ Leave now ~~~\nGo.", []string{"Leave now ~~~¦Go."}},
		{"prose between rules", "---\nUpdate: shut.\n\nGo now.\n\n---", []string{"Update: shut.", "Go now."}},
		{"front matter is not text", "\n---\n# c\ntitle: A: b\ntags:\n- x\nrelease date: 1\n...\nGo.", []string{"Go."}},
		{"marks below the deepest quote", strings.Repeat(">", maxDepth+2) + " Go.", []string{">> Go."}},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, newline := range []string{"\n", "\r\n", "\r"} {
				if got := lines(strings.ReplaceAll(test.document, "\n", newline)); !slices.Equal(got, test.want) {
					t.Errorf("with %q: got %q, want %q", newline, got, test.want)
				}
			}
		})
	}
}

func TestALongDocumentIsReadWhole(t *testing.T) {
	line := strings.Repeat("rain ", 200) + "fell."
	const count = 2500 // lines enough for three pieces
	for name, unit := range map[string]string{"paragraphs": line + "\n\n", "items": "- " + line + "\n"} {
		if got := lines(strings.Repeat(unit, count)); !slices.Equal(got, slices.Repeat([]string{strings.TrimSpace(unit)}, count)) {
			t.Errorf("%s: the %d blocks are not the %d that were written", name, len(got), count)
		}
	}
}

func content(s string) string {
	return string(slices.DeleteFunc([]rune(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
}

func joined(pieces ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 80), func(s []string) string { return strings.Join(s, "") })
}

// Fences here are followed by a line break, since the name of a language is dropped.
func TestBlocksHoldEveryLetterAndDigitOnce(t *testing.T) {
	documents := joined("\n", "\n", "\n\n", "\r\n", "\r", " ", "  ", "    ", "\t", "\uFEFF", "\xff", "\x00", "\v", "\f", `\`, "a", "é", "7",
		"- ", "-", "* ", "1. ", "1.", "2024) ", ">", "> ", "# ", "#", "---", "===", "```\n", "~~~\n", "|", "<p>", "[a]")
	testenv.Property(t, func(t *rapid.T) {
		document := documents.Draw(t, "document")
		if got, want := content(strings.Join(lines(document), "")), content(document); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// Passages here have no round brackets or semicolons, since addresses and entities are dropped.
func TestPlainHoldsEveryLetterAndDigitOnce(t *testing.T) {
	passages := joined(" ", " ", "\n", "\xff", "a", "é", "7", "*", "**", "_", "__", "`", "[", "![", "]", "<", ">", `\`, "&", "~~", "1. ", "#")
	testenv.Property(t, func(t *rapid.T) {
		passage := passages.Draw(t, "passage")
		if got, want := content(Plain(passage)), content(passage); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
