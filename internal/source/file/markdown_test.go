package file

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"factflow/internal/check/premise"
	"factflow/internal/fact"
	"factflow/internal/text/sentence"
)

// shown returns all that a verifier could be shown with each sentence that may be evidence, after the title.
func shown(doc fact.Document) (premises []string) {
	doc.Sentences = sentence.Split(doc)
	doc.Title = ""
	for i, s := range doc.Sentences {
		if premise.Asserted(&doc, s) {
			premises = append(premises, premise.InContext(&doc, i, premise.Notes{}, func(string) bool { return true }))
		}
	}
	return premises
}

func TestModelsSeeEachRowAloneAndNothingStruck(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"rows.csv": {"Site,Notes\nGym,Open. It has cots.\nHall,Closed\n", []string{
			"Site: Gym. Notes: Open. It has cots.", "Site: Hall. Notes: Closed."}},
		"rows.md": {"| Site | Status |\n|:--|--:|\n" +
			"| **Gym** | ~~Open~~ Full |\n| ~~Barn~~ | Open |\n| [Hall](x) | 9\\|5<br>daily |\n\nCall first.",
			[]string{"Site: Gym. Status: Full.", "Site: Hall. Status: 9|5 daily.", "Call first."}},
		"no header.md": {"| | |\n|-|-|\n| Deaths | 2 |\n| Injuries | 9 |", []string{"Deaths: 2.", "Injuries: 9."}},
		"rumors.md":    {"Rumor | Fact\n--- | ---\nThe dam broke. | It holds.", []string{"It holds."}},
		"rumors.csv":   {"Rumor,Fact\nThe dam broke.,It holds.", []string{"It holds."}},
		"part.md":      {"The gym closes at ~~5 p.m.~~ 7 p.m. today.", []string{"The gym closes at 7 p.m. today."}},
		"sentences.md": {"~~The bridge is shut. Go round.~~ The bridge is open.", []string{"The bridge is open."}},
		"items.md":     {"- <S>Elm Way is shut.</S>\n- ~~Oak Way\n  is shut.~~\n- Ash Way is shut.", []string{"Ash Way is shut."}},
		"blocks.md":    {"<del>\n\nBoil the water.\n\nDo not bathe.\n\n</del>\n\nIt is safe.", []string{"It is safe."}},
		"unclosed.md":  {"<strike>Boil the water.\n\nIt is safe.", []string{"It is safe."}},
		"tildes.md":    {"It rose ~5 to ~9 feet, as `~~a~~` says.", []string{"It rose ~5 to ~9 feet, as ~~a~~ says."}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, shown(readCentral(t, name, []byte(c.text)).Documents[0])); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMarkdownRowsPointIntoTheFile(t *testing.T) {
	text := "Date: March 14, 2025\r\n\r\n| Road | Updated |\r\n|---|---|\r\n| Elm Way | 4:15 p.m. |\r\n"
	wantOutline(t, readCentral(t, "a.md", []byte(text)), "a.md, a, 2025-03-14", "2 Elm Way | 4:15 p.m. @2025-03-14 16:15 -06:00")
}

func TestMarkdownEntriesAreInOrderWithinTheText(t *testing.T) {
	rapid.Check(t, func(t2 *rapid.T) {
		piece := rapid.SampledFrom([]string{
			"|", " | ", "\n", "\n\n", "\n|-|-|\n", "Rumor | Fact\n-|-\n", "é", "Site", "~~", "<s>", "</s>", "\\", "- ", "> ",
			"\n## Update, March 14, 2025 4 p.m.\n",
		})
		text := "a" + strings.Join(rapid.SliceOfN(piece, 0, 40).Draw(t2, "text"), "")
		doc := readCentral(t, "a.md", []byte(text)).Documents[0]
		end := 0
		for _, e := range doc.Entries {
			if e.Start < end || e.Empty() || e.End > len(text) {
				t2.Fatalf("%v does not fit after %d", e, end)
			}
			end = e.End
		}
		shown(doc)
	})
}
