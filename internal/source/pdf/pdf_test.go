package pdf

import (
	"context"
	"errors"
	"slices"
	"sort"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv/readers"
)

var archived = readers.Archive("pdf").Input

func mustRead(t *testing.T, in page.Input) fact.Document {
	t.Helper()
	content, err := Kind.Read(t.Context(), in)
	if err != nil || !Kind.Matches(in) || len(content.Documents) != 1 {
		t.Fatalf("%d documents, error %v", len(content.Documents), err)
	}
	return content.Documents[0]
}

// outline gives the blocks, each after a sign for its role.
func outline(doc fact.Document) []string {
	signs := map[fact.Role]string{fact.Heading: "# ", fact.ListItem: "* ", fact.TableRow: "= "}
	var lines []string
	for _, b := range doc.Blocks {
		lines = append(lines, strings.Repeat(" ", b.Depth)+signs[b.Role]+b.In(doc.Text))
	}
	return lines
}

func pageOf(doc fact.Document, phrase string) int {
	return sort.SearchInts(doc.Pages, strings.Index(doc.Text, phrase)+1)
}

func TestArchivedFiles(t *testing.T) {
	for _, test := range []struct {
		name, title string
		date        fact.Date
		pages       int
		// inOrder are parts of the outline, and overleaf is on the last page.
		inOrder, absent []string
		overleaf        string
	}{
		{
			"PDAReport_FEMA4819DR-IL.pdf", "Preliminary Damage Assessment Report: Illinois – Severe Storms", "2024-09-20", 2,
			[]string{"Federal assistance is necessary.\n", `# Individual Assistance
* Total Number of Residences Impacted: 2,175
 * Destroyed - 19
 * Major Damage - 784
 * Minor Damage - 746
 * Affected - 626
* Percentage of insured residences: 59.1% Flood 11.3%
* Percentage of poverty households: 11.5%
* Percentage of ownership households: 73.4%
* Population receiving other government assistance such as SSI and SNAP: 4.3% SSI, 13.4% SNAP
* Pre-Disaster Unemployment: 5.9%
* Age 65 and older: 17.9%
* Age 18 and under: 22.2%
* Disability: 13.0%
* IHP Cost to Capacity (ICC) Ratio: 13.54
* Total Individual Assistance cost estimate: $15,082,945
`, "* Statewide per capita impact indicator: $1.84\n", "\nBased on State population"}, nil, "Disability",
		},
		{
			"PDAReport_FEMA4810DR-VT.pdf", "Preliminary Damage Assessment Report: Vermont", "2024-08-20", 2,
			[]string{
				"Impacted: 1,115\n * Destroyed - 21\n", "government assistance such as SSI and SNAP: 5.5% SSI, 10.3% SNAP\n",
				"* Total Public Assistance cost estimate: $7,996,409\n", "impact: Addison County ($5.08), Caledonia County ($130.92), Chittenden",
			}, nil, "$7,996,409",
		},
		{
			"PDAReport_FEMA4834DRexpedited-FL.pdf", "Preliminary Damage Assessment Report: Florida – Hurricane Milton", "2024-10-11", 2,
			[]string{"Impacted: -\n", "* Total Individual Assistance cost estimate: N/A\n", "* Countywide per capita impact indicator: $4.72\n"}, nil, "$1.89",
		},
		{
			"fema_after-flood_fact-sheet_spanish_2016.pdf", "Después de las inundaciones: Consejos", "", 2,
			[]string{
				"* Cierre el gas. Esté alerta a las fugas de gas.\n", "# Algunos sencillos consejos", "acondicionadores de aire y deshumidificadores.\n",
				"# Llame a un profesional\n", "# Guía general\n",
			}, []string{"Página", "La misión de FEMA", "Agencia Federal para"}, "Llame a un profesional",
		},
		{
			"fema_community-disaster-loan_fact-sheet.pdf", "What is the Community Disaster Loan (CDL) Program?", "", 1,
			[]string{
				"* Not be in arrears with respect to any payments due on previous loans.", "# Apply for a CDL:\n",
				"# What is the term of the loan?\n* The term of the loan is five years, and can be extended to ten years",
			}, []string{" | "}, "loan cap",
		},
		{
			"press-release-688444.pdf", "Disaster Recovery Center Opening in Oconee County", "2024-11-18", 2,
			[]string{"\n100 Vocational Drive\nSeneca, SC 29672\n", "For a video with American Sign Language"},
			[]string{"Page 1", "Page printed", "11/24/2024"}, "American Sign Language",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			doc := mustRead(t, archived(t, test.name))
			if !strings.HasPrefix(doc.Title, test.title) || doc.Date != test.date || len(doc.Pages) != test.pages || pageOf(doc, test.overleaf) != test.pages {
				t.Errorf("%q of %q, with pages at %v", doc.Title, doc.Date, doc.Pages)
			}
			rest := strings.Join(outline(doc), "\n")
			for _, part := range test.inOrder {
				at := strings.Index(rest, part)
				if at < 0 {
					t.Fatalf("%q is not in:\n%s", part, rest)
				}
				rest = rest[at:]
			}
			for _, part := range test.absent {
				if strings.Contains(doc.Text, part) {
					t.Errorf("%q is in the text", part)
				}
			}
		})
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	whole := build("", put(72, 100, "The shelter is open."))
	zeros := "<" + strings.Repeat("00", 32) + ">"
	for cause, files := range map[string][][]byte{
		"probably a scan": {build("", "0 0 612 792 re f"), build("", put(300, 760, "1"), put(300, 760, "2"))},
		"encrypted":       {build("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O"+zeros+"/U"+zeros+">>", "")},
		"damaged":         {whole[:len(whole)-40], []byte("%PDF-1.7\nnonsense\n%%EOF"), nil},
		"1001 pages":      {build("", make([]string, maxPages+1)...)},
	} {
		for _, data := range files {
			if _, err := Kind.Read(t.Context(), page.Input{Data: data}); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want %q", err, cause)
			}
		}
	}
}

func TestAReadThatIsEndedLeavesTheEngineFree(t *testing.T) {
	data := build("", put(72, 100, "The shelter is open."))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for range maxAtOnce + 1 {
		if _, err := extract(t.Context(), data, -time.Second); !errors.Is(err, errTooSlow) {
			t.Errorf("past the limit: %v", err)
		}
		if _, err := Kind.Read(ended, page.Input{Data: data}); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled: %v", err)
		}
	}
	if got := outline(mustRead(t, page.Input{Data: data})); !slices.Equal(got, []string{"The shelter is open."}) {
		t.Errorf("got %q", got)
	}
}

func TestMatchesGoesByContentBeforeName(t *testing.T) {
	for _, test := range []struct {
		name, data string
		want       bool
	}{
		{"download", "\n%PDF-1.4", true}, {"a.PDF", "junk %PDF-1.4", true}, {"a.pdf", "\x00\x00", true},
		{"a.pdf", "<html>%PDF-1.4", false}, {"a.pdf", "Not found", false}, {"a.jsonl", `{"text":"%PDF-1.4"}`, false}, {"a.txt", "See %PDF-1.4", false},
	} {
		if got := Kind.Matches(page.Input{URL: test.name, Data: []byte(test.data), Remote: true}); got != test.want {
			t.Errorf("%s with %q: %t", test.name, test.data, got)
		}
	}
}
