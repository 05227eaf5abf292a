package sentence

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

// withBlocks makes a block of each line. A line opens with "h:" for a heading, "r:" for a row, or "i:"
// or "ii:" for an item; an empty one is no block.
func withBlocks(lines ...string) fact.Document {
	kinds := map[string]fact.Block{
		"h": {Role: fact.Heading}, "r": {Role: fact.TableRow}, "i": {Role: fact.ListItem}, "ii": {Role: fact.ListItem, Depth: 1},
	}
	var doc fact.Document
	for _, line := range lines {
		kind, rest, _ := strings.Cut(line, ":")
		b, marked := kinds[kind]
		if marked {
			line = rest
		}
		if b.Span = (fact.Span{Start: len(doc.Text), End: len(doc.Text) + len(line)}); line != "" {
			doc.Blocks = append(doc.Blocks, b)
		}
		doc.Text += line + "\n"
	}
	return doc
}

func TestBlocksTellTheLayout(t *testing.T) {
	for _, test := range []struct {
		name        string
		lines, want []string
	}{
		{
			"a heading need not look like one",
			[]string{"h:what to bring.", "Bring a bill. A lease will do."},
			[]string{"heading: what to bring.", "Bring a bill. #what to bring.", "A lease will do. #what to bring."},
		},
		{
			"a list ends where its markup does",
			[]string{"Aid is open. It covers:", "i:Rent is paid.", "i:Repairs", "ii:Roofs", "i:Food", "Rent is taxed."},
			[]string{
				"Aid is open.", "It covers:", "item: Rent is paid. <It covers:>", "item: Repairs <It covers:>",
				"item: Roofs <Repairs>", "item: Food <It covers:>", "Rent is taxed.",
			},
		},
		{
			"an intro needs no colon",
			[]string{"The following are shut.", "i:Route 9", "Crews are out.", "i:Boil water"},
			[]string{"The following are shut.", "item: Route 9 <The following are shut.>", "Crews are out.", "item: Boil water"},
		},
		{
			"typed bullets make a list",
			[]string{"Bring:", "• A bill", "• A lease"},
			[]string{"Bring:", "item: A bill <Bring:>", "item: A lease <Bring:>"},
		},
		{
			"each table has its own first row",
			[]string{"r:County | Aid", "r:Lee | $5. Paid.", "", "r:Town | Beds", "r:Alva | 40"},
			[]string{"row: County | Aid", "row: Lee | $5. Paid. <County | Aid>", "row: Town | Beds", "row: Alva | 40 <Town | Beds>"},
		},
		{
			"an address keeps both its name and the heading above",
			[]string{"h:Lee County", "Alva Library", "12 Main St", "Hours: 9 a.m. to 5 p.m."},
			[]string{
				"heading: Lee County", "Alva Library #Lee County", "item: 12 Main St <Alva Library> #Lee County",
				"item: Hours: 9 a.m. to 5 p.m. <Alva Library> #Lee County",
			},
		},
		{
			"places in bold keep the sentence that announces them",
			[]string{"These close today:", "h:Alva Library", "12 Main St", "h:Town Hall", "3 Elm St"},
			[]string{
				"These close today:", "heading: Alva Library <These close today:>", "item: 12 Main St <These close today:> #Alva Library",
				"heading: Town Hall <These close today:> #Alva Library", "item: 3 Elm St <These close today:> #Town Hall",
			},
		},
		{
			"blocks are never joined",
			[]string{"Crews cleared all of the roads into town and opened the", "shelter on Monday."},
			[]string{"Crews cleared all of the roads into town and opened the", "shelter on Monday."},
		},
		{
			"a block of several lines is laid out as plain text",
			[]string{"Read this.", "OUTLOOK\n-------\nThe storm is moving toward the west, and this motion is\nexpected to continue."},
			[]string{"Read this.", "heading: OUTLOOK", "The storm is moving toward the west, and this motion is expected to continue. #OUTLOOK"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := describe(withBlocks(test.lines...)); !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestBlocksThatDoNotFitTheTextAreIgnored(t *testing.T) {
	for name, spans := range map[string][]fact.Span{
		"past the end":    {{Start: 0, End: 99}},
		"negative":        {{Start: -1, End: 4}},
		"backwards":       {{Start: 5, End: 1}},
		"overlapping":     {{Start: 0, End: 6}, {Start: 4, End: 8}},
		"inside a letter": {{Start: 0, End: 2}},
	} {
		doc := fact.Document{Text: "Año nuevo. Hay ayuda."}
		for _, span := range spans {
			doc.Blocks = append(doc.Blocks, fact.Block{Span: span})
		}
		if got := texts(doc); !slices.Equal(got, []string{"Año nuevo.", "Hay ayuda."}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

// blocked gives half of the documents blocks of any role, which end at line breaks and cover the text.
func blocked(documents *rapid.Generator[fact.Document]) *rapid.Generator[fact.Document] {
	roles := rapid.SampledFrom([]fact.Role{fact.Prose, fact.Prose, fact.Heading, fact.ListItem, fact.TableRow})
	return rapid.Custom(func(t *rapid.T) fact.Document {
		doc := documents.Draw(t, "text")
		if rapid.Bool().Draw(t, "plain") {
			return doc
		}
		var span fact.Span
		for line := range strings.Lines(doc.Text) {
			if span.End += len(line); span.End == len(doc.Text) || rapid.Bool().Draw(t, "ends") {
				doc.Blocks = append(doc.Blocks, fact.Block{Span: span, Role: roles.Draw(t, "role"), Depth: rapid.IntRange(-1, 2).Draw(t, "depth")})
				span.Start = span.End
			}
		}
		return doc
	})
}

func TestSentenceLiesInOneBlock(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		doc := blocked(documents()).Draw(t, "doc")
		for _, s := range Split(doc) {
			holds := func(b fact.Block) bool { return b.Start <= s.Start && s.End <= b.End }
			if len(doc.Blocks) > 0 && !slices.ContainsFunc(doc.Blocks, holds) {
				t.Fatalf("sentence %v, blocks %v", s.Span, doc.Blocks)
			}
		}
	})
}
