package sentence

import (
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
)

// describe writes each sentence as "role: text <intro> #heading", with white space collapsed.
func describe(doc fact.Document) []string {
	var out []string
	for _, s := range Split(doc) {
		d := s.In(doc.Text)
		if s.Role != fact.Prose {
			d = string(s.Role) + ": " + d
		}
		if !s.Intro.Empty() {
			d += " <" + s.Intro.In(doc.Text) + ">"
		}
		if !s.Heading.Empty() {
			d += " #" + s.Heading.In(doc.Text)
		}
		out = append(out, collapse(d))
	}
	return out
}

type layoutCase struct {
	name, text string
	want       []string
}

func testLayout(t *testing.T, markdown bool, tests []layoutCase) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			for _, newline := range []string{"\n", "\r\n"} {
				got := describe(fact.Document{Text: strings.ReplaceAll(test.text, "\n", newline), Markdown: markdown})
				if !slices.Equal(got, test.want) {
					t.Errorf("with %q:\ngot  %q\nwant %q", newline, got, test.want)
				}
			}
		})
	}
}

func TestOneParagraphALine(t *testing.T) {
	testLayout(t, false, []layoutCase{
		{
			"a short open line above prose is a heading",
			"Who Can Apply\nRenters can.\nIs there a fee?\nThere is none.\n###",
			[]string{"heading: Who Can Apply", "Renters can. #Who Can Apply",
				"heading: Is there a fee? #Who Can Apply", "There is none. #Is there a fee?"},
		},
		{
			"a colon opens a list and prose ends it",
			"Aid is open. It covers:\nLee County\nPolk County\nThe deadline is in May.",
			[]string{"Aid is open.", "It covers:", "item: Lee County <It covers:>",
				"item: Polk County <It covers:>", "The deadline is in May."},
		},
		{
			"a heading ends a list",
			"Bring:\nA utility bill\nNext Steps\nWait for a call.",
			[]string{"Bring:", "item: A utility bill <Bring:>", "heading: Next Steps", "Wait for a call. #Next Steps"},
		},
		{
			"the item after and is the last",
			"Grants pay for:\nRoofs; and\nWells.\nLoans pay for cars.",
			[]string{"Grants pay for:", "item: Roofs; and <Grants pay for:>", "item: Wells. <Grants pay for:>", "Loans pay for cars."},
		},
		{
			"a pointer to more information is no item",
			"You can:\nAppeal.\nFor more information, call us.",
			[]string{"You can:", "item: Appeal. <You can:>", "For more information, call us."},
		},
		{
			"long items of like length are not taken for wrapped text",
			"Have ready:\nA letter from your insurer that says what it has paid\nReceipts for the repairs that you have made yourself\nPictures of every room that the floodwater got into",
			[]string{"Have ready:", "item: A letter from your insurer that says what it has paid <Have ready:>",
				"item: Receipts for the repairs that you have made yourself <Have ready:>",
				"item: Pictures of every room that the floodwater got into <Have ready:>"},
		},
		{
			"each address lies under its place and keeps the intro",
			"Open now:\nTown Hall\n4 Oak St.\nHours: 9 a.m. to 5 p.m.\nMill Library\n7 Ash Road\nClosed Sunday\nBoth have ramps.",
			[]string{"Open now:", "heading: Town Hall <Open now:>", "item: 4 Oak St. <Open now:> #Town Hall",
				"item: Hours: 9 a.m. to 5 p.m. <Open now:> #Town Hall", "heading: Mill Library <Open now:> #Town Hall",
				"item: 7 Ash Road <Open now:> #Mill Library", "item: Closed Sunday <Open now:> #Mill Library",
				"Both have ramps. #Mill Library"},
		},
		{
			"a row is one sentence under the first row",
			"County | Note\nLee | Open. Call first.",
			[]string{"row: County | Note", "row: Lee | Open. Call first. <County | Note>"},
		},
		{
			"rows of fields have no header",
			"Acres: 90 | Contained: 5%\nCrews: 9 | Engines: 38",
			[]string{"row: Acres: 90 | Contained: 5%", "row: Crews: 9 | Engines: 38"},
		},
		{"one bar makes no table", "See Floods | Ready. It helps.", []string{"See Floods | Ready.", "It helps."}},
		{"an area code is no marker", "(555) 010-0199 is the fax.", []string{"(555) 010-0199 is the fax."}},
		{"blank text has no sentences", "\uFEFF \n\t\n---\n", nil},
	})
}

func TestPlainText(t *testing.T) {
	testLayout(t, false, []layoutCase{
		{
			"a wrapped sentence runs on before a capital",
			"Crews finished clearing the last of the fallen trees across\nMarion County on Friday. Power is back.",
			[]string{"Crews finished clearing the last of the fallen trees across Marion County on Friday.", "Power is back."},
		},
		{
			"a wrapped number or dash is no marker",
			"The center beside the old county courthouse opens on October\n19. Anyone who lost a home or a job may use the new helpline\n- free of charge - at any hour.",
			[]string{"The center beside the old county courthouse opens on October 19.",
				"Anyone who lost a home or a job may use the new helpline - free of charge - at any hour."},
		},
		{
			"a short line in wrapped text ends its paragraph",
			"ROAD CLOSURES\nThe bridge over the river will stay closed to all trucks and\nbuses until May.",
			[]string{"heading: ROAD CLOSURES",
				"The bridge over the river will stay closed to all trucks and buses until May. #ROAD CLOSURES"},
		},
		{
			"markers lie outside the items",
			"Pack:\n\n- Water\n* Food for\n  three days\n• Cash\n1. Maps\na) Pills\n\nThen go.",
			[]string{"Pack:", "item: Water <Pack:>", "item: Food for three days <Pack:>", "item: Cash <Pack:>",
				"item: Maps <Pack:>", "item: Pills <Pack:>", "Then go."},
		},
		{
			"underlined and numbered lines are headings",
			"Flood notes\n===========\n\n2. Safe Water\n\nBoil it.",
			[]string{"heading: Flood notes", "heading: Safe Water #Flood notes", "Boil it. #Safe Water"},
		},
		{"a rule under a sentence makes no heading", "Stay in.\n--------\nStay dry.", []string{"Stay in.", "Stay dry."}},
	})
}

func TestMarkdown(t *testing.T) {
	testLayout(t, true, []layoutCase{
		{"front matter gives no sentences", "---\ntitle: Flood. Again.\n---\nIt rained.", []string{"It rained."}},
		{"text between rules is not front matter", "---\nIt rained.\n\n---\nIt stopped.", []string{"It rained.", "It stopped."}},
		{
			"headings lose their markers",
			"# Flood #\nRoads\n-----\nAll are\nOpen now.\n\n**Rail**\n\nShut.",
			[]string{"heading: Flood", "heading: Roads #Flood", "All are Open now. #Roads", "heading: Rail #Roads", "Shut. #Rail"},
		},
		{"headings are not guessed", "Road Report\n\nAll are open.", []string{"Road Report", "All are open."}},
		{
			"items continue and nest",
			"Shelters:\n- Lee County\n  - Town Hall, by\n    the river\n- Polk County\n\n  Pets are welcome.\n\nMore will open.",
			[]string{"Shelters:", "item: Lee County <Shelters:>", "item: Town Hall, by the river <Lee County>",
				"item: Polk County <Shelters:>", "item: Pets are welcome. <Shelters:>", "More will open."},
		},
		{
			"items that share a number stay apart",
			"1. Leave\n1. Call\n7. Wait",
			[]string{"item: Leave", "item: Call", "item: Wait"},
		},
		{
			"a table's rule is no sentence",
			"| County | Aid |\n|---|--:|\n| Lee | $2 |\n\nDone.",
			[]string{"row: County | Aid", "row: Lee | $2 <County | Aid>", "Done."},
		},
		{"no sentence starts with a quote mark", "He wrote:\n> Go now.\n> Take pets.", []string{"He wrote:", "Go now.", "Take pets."}},
		{"code is kept line by line", "```sh\n# a. B\n- c\n```\nDone.", []string{"# a. B", "- c", "Done."}},
		{"a year is no marker", "2024. It rained.", []string{"2024. It rained."}},
		{"a wrapped day is no marker", "It opens October\n1. Go then.", []string{"It opens October 1.", "Go then."}},
		{"a list may follow a line of text", "Do this\n1. Go\n2. Call", []string{"Do this", "item: Go", "item: Call"}},
		{"typed bullets make a list", "Pack:\n• Water\n• Food", []string{"Pack:", "item: Water <Pack:>", "item: Food <Pack:>"}},
		{"a table needs no rule", "Town | Beds\nAlva | 40", []string{"row: Town | Beds", "row: Alva | 40 <Town | Beds>"}},
		{"indented text is prose", "    Go\n    now. Stay away.", []string{"Go now.", "Stay away."}},
		{"a rule under several lines makes no heading", "Go\nnow. Stay away.\n---", []string{"Go now.", "Stay away."}},
		{"a backslash is a hard break", "- Town Hall\\\n  4 Oak Street", []string{"item: Town Hall", "item: 4 Oak Street"}},
		{"a hard break ends a line of an address", "Town Hall  \n4 Oak Street", []string{"Town Hall", "4 Oak Street"}},
	})
}

func TestTheLayoutOfAnIncidentsPage(t *testing.T) {
	const closed = "Is closed from the old mill at the foot of the pass to Miller Road"
	const order = "The whole of the valley from the dam in the west to the county line, with all of its campgrounds"
	testLayout(t, false, []layoutCase{
		{
			"fields are no heading",
			"Size: 605 Acres | Contained: 1%\nThe fire was found on Monday.",
			[]string{"Size: 605 Acres | Contained: 1%", "The fire was found on Monday."},
		},
		{
			"labels in capitals head the lines below them",
			"ROAD CLOSURES: Plan ahead.\nRoute 18 north of the dam.\nANIMAL SHELTER: See below.\nThe fairgrounds take horses.\n" +
				"AIR QUALITY: It is poor.",
			[]string{"ROAD CLOSURES: Plan ahead. #ROAD CLOSURES", "Route 18 north of the dam. #ROAD CLOSURES",
				"ANIMAL SHELTER: See below. #ANIMAL SHELTER", "The fairgrounds take horses. #ANIMAL SHELTER",
				"AIR QUALITY: It is poor. #AIR QUALITY"},
		},
		{
			"a place in title case does not end its list",
			"Evacuation orders:\n" + order + "\nPine Lake Village\n" + order,
			[]string{"Evacuation orders:", "item: " + order + " <Evacuation orders:>", "item: Pine Lake Village <Evacuation orders:>",
				"item: " + order + " <Evacuation orders:>"},
		},
		{
			"a long line runs on into an aside",
			closed + "\n(Alder Co) until Friday\n\n" + closed + "\n- Due to a slide",
			[]string{closed + " (Alder Co) until Friday", closed + " - Due to a slide"},
		},
	})
}
