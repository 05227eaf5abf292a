package docx

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"factflow/internal/source/page"
	"factflow/internal/testenv"
)

func checkOutlines(t *testing.T, tests map[string]struct{ body, want string }) {
	t.Helper()
	parts := map[string]string{"footnotes": `<footnote id="2">` + par("Until noon.") + `</footnote>`, "comments": par("Is this so?")}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, outline(readOne(t, "a.docx", test.body, parts))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestParagraphsKeepTheirRoles(t *testing.T) {
	box := "<txbxContent>" + par("Boil water.") + "</txbxContent>"
	checkOutlines(t, map[string]struct{ body, want string }{
		"a heading with a German id":  {styled("berschrift1", "Roads"), "# Roads"},
		"a style based on a heading":  {styled("Lage", "Roads"), "# Roads"},
		"a heading style not defined": {styled("Heading2", "Roads"), "# Roads"},
		"an outline level": {
			parWith(`<outlineLvl val="1"/>`, "Roads") + parWith(`<outlineLvl val="9"/>`, "Open"), "# Roads\nOpen",
		},
		"a bold line": {
			"<p>" + runWith("<b/>", "Roads") + "</p><p>" + runWith("<b/>", "Go now.") + "</p>", "# Roads\nGo now.",
		},
		"lists": {
			parWith(`<numPr><ilvl val="0"/><numId val="1"/></numPr>`, "Bring") + styled("Punkt", "water"), "* Bring\n * water",
		},
		"a list switched off": {parWith(`<pStyle val="Punkt"/><numPr><numId val="0"/></numPr>`, "Go."), "Go."},
		"a table of contents": {styled("Verzeichnis1", "Deaths 3") + par("Go."), "Go."},
		"tabs":                {"<p><r><t>Beds:</t><tab/><t>40</t><tab/><tab/><t>Pets</t></r></p>", "Beds: 40 | Pets"},
		"line breaks": {
			"<p><r><t>Town Hall</t><br/><t>3 Elm St is</t><br/><t>open.</t></r></p>", "Town Hall\n3 Elm St is open.",
		},
		"a link and a content control": {
			"<sdt><sdtContent><p>" + run("See ") + "<hyperlink>" + run("maps.") + "</hyperlink></p></sdtContent></sdt>", "See maps.",
		},
		"a footnote": {
			"<p>" + run("It is open.") + `<r><footnoteReference id="2"/></r></p>` + par("Go."), "It is open.\nUntil noon.\nGo.",
		},
		"a typed footnote mark": {
			"<p>" + run("Homes: 175") + runWith(`<vertAlign val="superscript"/>`, "3") + "</p>", "Homes: 175^3",
		},
		"a rumor under its label": {styled("Lage", "Myth") + par("The dam broke."), "Myth: The dam broke."},
		"a symbol":                {`<p><r><t>40</t><sym font="Symbol" char="F0B0"/></r></p>`, "40°"},
		"check boxes":             {par("☐ Evacuate ☒ Stay in"), "[not checked] Evacuate [checked] Stay in"},
		"a text box, once": {
			"<p><r><AlternateContent><Choice><drawing>" + box + "</drawing></Choice><Fallback><pict>" + box +
				"</pict></Fallback></AlternateContent></r></p>",
			"Boil water.",
		},
		"a field's result": {
			"<p>" + fieldMark("begin") + "<r><instrText>IF</instrText></r>" + fieldMark("begin") + fieldMark("separate") +
				run("7") + fieldMark("end") +
				fieldMark("separate") + run("Open") + fieldMark("end") + run(" today.") + "</p>",
			"Open today.",
		},
		"a drop-down list": {
			`<p><r><fldChar fldCharType="begin"><ffData><ddList><result val="1"/>` +
				`<listEntry val="Open"/><listEntry val="Full"/></ddList></ffData></fldChar></r>` +
				fieldMark("end") + "</p>",
			"Full",
		},
	})
}

func TestWhatIsWithdrawnIsLeftOut(t *testing.T) {
	around := func(middle string) string { return "<p>" + run("It is ") + middle + run("open.") + "</p>" }
	checkOutlines(t, map[string]struct{ body, want string }{
		"a deletion":           {around(`<del><r><delText>not </delText><footnoteReference id="2"/></r></del>`), "It is open."},
		"an insertion":         {around("<ins>" + run("not ") + "</ins>"), "It is not open."},
		"an insertion deleted": {around("<ins><del>" + run("not ") + "</del></ins>"), "It is open."},
		"a move": {
			around("<moveFrom>" + run("not ") + "</moveFrom><moveTo>" + run("now ") + "</moveTo>"), "It is now open.",
		},
		"a strike":                  {around(runWith("<strike/>", "not ")), "It is open."},
		"a strike switched off":     {around(runWith(`<strike val="false"/>`, "not ")), "It is not open."},
		"a strike that was removed": {around(runWith("<rPrChange><rPr><strike/></rPr></rPrChange>", "not ")), "It is not open."},
		"a struck character style":  {around(runWith(`<rStyle val="Weg"/>`, "not ")), "It is open."},
		"a struck paragraph style":  {styled("Alt", "It is shut.") + around(""), "It is open."},
		"hidden text":               {around(runWith("<vanish/>", "not ")), "It is open."},
		"a comment":                 {around(`<r><commentReference id="0"/></r>`), "It is open."},
		"a form's prompt": {
			around("<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>" + run("Click here ") + "</sdtContent></sdt>"), "It is open.",
		},
		"a paragraph's end": {parWith("<rPr><del/></rPr>", "It is ") + par("open."), "It is open."},
		"a row": {
			tbl(row("Road", "Status"), strings.Replace(row("Mill Rd", "Closed"), "<tr>", "<tr><trPr><del/></trPr>", 1),
				row("Elm St", "Open")),
			"= Road: Elm St; Status: Open",
		},
	})
}

func TestRowsCarryTheirColumnNames(t *testing.T) {
	cell := func(format, text string) string { return "<tcPr>" + format + "</tcPr>" + par(text) }
	bold := func(text string) string { return "<p>" + runWith("<b/>", text) + "</p>" }
	marked := func(row string) string { return strings.Replace(row, "<tr>", "<tr><trPr><tblHeader/></trPr>", 1) }
	pets := func(cell string) string {
		return tbl(row("Shelter", "Pets"), row("Town Hall", "<p><r>"+cell+"</r></p>"))
	}
	checkOutlines(t, map[string]struct{ body, want string }{
		"cells merged down": {
			tbl(row("Town", "Shelter", "Status"), row(cell(`<vMerge val="restart"/>`, "Alva"), "Library", "Open"),
				row(cell("<vMerge/>", ""), "Gym", "Full")),
			"= Town: Alva; Shelter: Library; Status: Open\n= Town: Alva; Shelter: Gym; Status: Full",
		},
		"a header of two rows": {
			tbl(marked(row(cell(`<vMerge val="restart"/>`, "Shelter"), cell(`<gridSpan val="2"/>`, "Beds"))),
				marked(row(cell("<vMerge/>", ""), "Free", "Taken")), row("Gym", "4", "36")),
			"= Shelter: Gym; Beds Free: 4; Beds Taken: 36",
		},
		"a form with bold labels": {
			tbl(row(bold("Incident"), "Flood", bold("Author"), "Ruiz"), row(bold("Period"), "Day 2", bold("Level"), "Full")),
			"= Incident: Flood; Author: Ruiz\n= Period: Day 2; Level: Full",
		},
		"a form with its date": {
			tbl(row("Incident", "Flood", "Author", "Ruiz"), row("Date", "May 1, 2025", "Level", "Full")),
			"= Incident: Flood; Author: Ruiz\n= Date: May 1, 2025; Level: Full",
		},
		"a bold header":   {tbl(row(bold("Ward"), bold("Captain")), row("North", "Ruiz")), "= Ward: North; Captain: Ruiz"},
		"a check box":     {pets("<t>☒</t>"), "= Shelter: Town Hall; Pets: yes"},
		"a Wingdings box": {pets(`<sym font="Wingdings" char="F0A8"/>`), "= Shelter: Town Hall; Pets: no"},
		"an older check box": {
			pets(`<fldChar><ffData><checkBox><default val="0"/><checked/></checkBox></ffData></fldChar>`),
			"= Shelter: Town Hall; Pets: yes",
		},
		"an icon": {pets(`<drawing><docPr descr="Welcome"/><blip/></drawing>`), "= Shelter: Town Hall; Pets: Welcome"},
		"a table in a cell": {
			tbl(row("Shelter", "Hours"), row("Gym", tbl(row("Day", "Opens"), row("Monday", "8 a.m.")))),
			"= Shelter: Gym; Hours: (Day: Monday; Opens: 8 a.m.)",
		},
		"a table that arranges the page": {
			tbl(row(styled("Lage", "Roads")+tbl(row("Road", "Status"), row("Elm St", "Open")), styled("Lage", "Water")+par("Boil it."))),
			"# Roads\n= Road: Elm St; Status: Open\n# Water\nBoil it.",
		},
	})
}

func TestOnlyStandingWordsAreReadAndEachOnce(t *testing.T) {
	standing := []string{"%s", "<ins>%s</ins>", "<hyperlink>%s</hyperlink>", "<sdt><sdtContent>%s</sdtContent></sdt>",
		"<fldSimple>%s</fldSimple>"}
	withdrawn := []string{"<del>%s</del>", "<moveFrom>%s</moveFrom>"}
	testenv.Property(t, func(r *rapid.T) {
		body, want := "<p>"+run("Start "), []string{"Start"}
		for _, word := range rapid.SliceOf(rapid.StringMatching(`[A-Za-zé]{1,6}`)).Draw(r, "words") {
			wrapper := rapid.SampledFrom(standing).Draw(r, "wrapper")
			if rapid.Bool().Draw(r, "withdrawn") {
				wrapper = strings.Replace(wrapper, "%s", rapid.SampledFrom(withdrawn).Draw(r, "how"), 1)
			} else {
				want = append(want, word)
			}
			body += strings.Replace(wrapper, "%s", run(word+" "), 1) +
				rapid.SampledFrom([]string{"", "</p><p>", "<r><br/></r>"}).Draw(r, "break")
		}
		content, err := Kind.Read(t.Context(), page.Input{Data: build(t, body+"</p>", nil)})
		if err != nil {
			r.Fatal(err)
		}
		if diff := cmp.Diff(want, strings.Fields(outline(content.Documents[0]))); diff != "" {
			r.Error(diff)
		}
	})
}
