package docx

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/source/page"
	"factflow/internal/testenv"
	"factflow/internal/testenv/readers"
)

const section = `<sectPr><headerReference type="default" id="header"/><headerReference type="first" id="first"/>` +
	`<footerReference type="default" id="footer"/></sectPr>`

func TestTheTimeIsTheOneThatTheDocumentStates(t *testing.T) {
	const moment = "2025-03-10 18:00 -05:00"
	for name, test := range map[string]struct{ file, body, header, footer, want string }{
		"a line": {body: par("Issued March 10, 2025 at 6 p.m. CDT"), want: moment},
		"a line under a heading": {
			body: `<p><pPr><pStyle val="Titel"/></pPr><r><t>Report</t><br/><t>March 10, 2025</t></r></p>`, want: "2025-03-10",
		},
		"a label to the left": {
			body: tbl(row("Incident", "Flood", "Date/Time", "10 March 2025 1800 CDT"), row("No.", "5", "By", "EOC")), want: moment,
		},
		"a date and a time": {body: tbl(row("Date:", "March 10, 2025"), row("Time:", "6:00 PM CDT")), want: moment},
		"labels above":      {body: tbl(row("Report", "Date", "Time"), row("5", "March 10, 2025", "6:00 PM CDT")), want: moment},
		"a numbered form": {
			body: tbl(row("1. Incident: Flood", "2. Date/Time: 3/10/2025 1800 CDT"), row("3. By", "4. To")), want: moment,
		},
		"a letterhead":           {body: tbl(row("Lee County", "March 10, 2025")), want: "2025-03-10"},
		"a page header":          {header: "<p><r><t>Lee County</t><tab/><t>March 10, 2025, 6 p.m. CDT</t></r></p>", want: moment},
		"a table in the header":  {header: tbl(row("Lee County", "Report 5"), row("EOC", "March 10, 2025")), want: "2025-03-10"},
		"the hour in the header": {body: par("March 10, 2025"), header: par("As of 6 p.m. CDT"), want: moment},
		"a stale page header":    {body: par("March 10, 2025"), header: par("March 9, 2025, 6 p.m. CDT"), want: "2025-03-10"},
		"a page footer":          {footer: par("Updated March 10, 2025"), want: "2025-03-10"},
		"the file's name":        {file: "in/2024-01-01/sitrep_2025-03-10.docx", want: "2025-03-10"},
		"a form's revision":      {footer: par("Revised May 1, 2019"), want: "undated"},
		"a deadline":             {body: tbl(row("Deadline", "May 1, 2025")), want: "undated"},
		"the dates of rows": {
			body: tbl(row("Road", "Date"), row("Elm St", "March 1, 2025"), row("Oak St", "March 2, 2025")), want: "undated",
		},
	} {
		t.Run(name, func(t *testing.T) {
			parts := map[string]string{
				"header": test.header, "footer": test.footer, "first": par("January 1, 2020"),
				"core": "<created>2013-12-23T23:15:00Z</created>",
			}
			doc := readOne(t, test.file, test.body+par("It is open.")+section, parts)
			if got := doc.When().String(); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestTheTitleComesFromTheTextFirst(t *testing.T) {
	large := "<p>" + runWith(`<sz val="40"/>`, "Bridge shut") + "</p>"
	for name, test := range map[string]struct{ body, declared, want string }{
		"the Title style": {styled("Lage", "Lee County") + styled("Titel", "Bridge shut"), "Template", "Bridge shut"},
		"a heading": {
			par("For immediate release") + par("March 10, 2025") + styled("Lage", "Bridge shut"), "Template", "Bridge shut",
		},
		"the largest line": {par("Lee County") + large, "Template", "Bridge shut"},
		"a memo's subject": {par("MEMO") + par("To: All staff") + par("Subject: Bridge shut"), "Template", "Bridge shut"},
		"the properties":   {"", "Bridge shut", "Bridge shut"},
		"the file's name":  {"", "", "road notice"},
	} {
		t.Run(name, func(t *testing.T) {
			doc := readOne(t, "in/road_notice.docx", test.body+par("Use the ferry."),
				map[string]string{"core": "<title>" + test.declared + "</title>"})
			if doc.Title != test.want {
				t.Errorf("got %q, want %q", doc.Title, test.want)
			}
		})
	}
}

func TestHeadersAndFootersThatAreShownAreReadWithoutThePageNumber(t *testing.T) {
	parts := map[string]string{
		"header": styled("Lage", "Lee County"), "first": par("The shelter is shut."),
		"footer": "<p><r><t>Call 211</t><tab/><t>Page 1 of 2</t></r></p>",
	}
	if diff := cmp.Diff("Lee County\nIt is open.\nCall 211",
		outline(readOne(t, "a.docx", par("It is open.")+section, parts))); diff != "" {
		t.Error(diff)
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	picture := func(size int) string {
		return fmt.Sprintf(`<drawing><inline><extent cx="%d" cy="%[1]d"/><blip/></inline></drawing>`, size)
	}
	body := par("It is open.") + "<altChunk/><p><r><object><OLEObject/></object><drawing><chart/></drawing>" +
		picture(900_000) + picture(7_000_000) + "</r></p>"
	var got []string
	for _, unread := range readers.Must(Kind)(t, page.Input{Data: build(t, body, nil)}).Unread {
		got = append(got, unread.Part)
	}
	if diff := cmp.Diff([]string{"inserted file 1", "embedded object 1", "chart or diagram 1", "full-page picture 1"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	whole := build(t, par("It is open."), nil)
	for name, test := range map[string]struct {
		data []byte
		want error
	}{
		"a .doc":         {[]byte(compoundMagic + "text"), errOldFormat},
		"RTF":            {[]byte(`{\rtf1 text}`), errOldFormat},
		"a password":     {[]byte(compoundMagic + encryptedStream), errEncrypted},
		"half a file":    {whole[:len(whole)/2], errDamaged},
		"no bytes":       {nil, errDamaged},
		"broken XML":     {build(t, "<p>", nil), errDamaged},
		"another zip":    {zipped(t, map[string]string{"a.txt": "text"}), errNotWord},
		"only a picture": {build(t, "<p><r><drawing><blip/></drawing></r></p>", nil), errPictures},
		"a zip bomb":     {build(t, strings.Repeat(" ", maxBytes), nil), errTooLarge},
		"too many tags":  {build(t, strings.Repeat("<p/>", maxTags), nil), errTooLarge},
		"deep nesting":   {build(t, strings.Repeat("<tbl><tr><tc>", 10_000), nil), errTooDeep},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Kind.Read(t.Context(), page.Input{URL: "a.docx", Data: test.data})
			if !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v", err, test.want)
			}
		})
	}
}

func TestAResponseIsMatchedByItsContent(t *testing.T) {
	for _, test := range []struct {
		url  string
		data []byte
		want bool
	}{
		{"https://example.org/download?id=7", build(t, "", nil), true},
		{"https://example.org/a.doc?v=2", []byte(compoundMagic), true},
		{"https://example.org/a.docx", []byte("<html>Sign in"), false},
		{"https://example.org/a.xls", []byte(compoundMagic), false},
		{"https://example.org/download", zipped(t, map[string]string{"xl/workbook.xml": ""}), false},
	} {
		if got := Kind.Matches(page.Input{URL: test.url, Data: test.data, Remote: true}); got != test.want {
			t.Errorf("%s: %t", test.url, got)
		}
	}
}

func TestACountysReportHasItsMoment(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "data/county/sources/sitrep-05.docx"))
	if err != nil {
		t.Fatal(err)
	}
	doc := readers.Must(Kind)(t, page.Input{Data: data}).Documents[0]
	if got := doc.When().String(); got != "2020-08-27 18:00 -05:00" {
		t.Errorf("it is of %s", got)
	}
}

// BenchmarkPages reads pages that each have a heading, ten paragraphs and a table of twenty rows.
func BenchmarkPages(b *testing.B) {
	onePage := styled("Lage", "Shelters") + strings.Repeat("<p>"+
		strings.Repeat(runWith(`<sz val="22"/>`, "The shelter is open. "), 8)+"</p>", 10) +
		tbl(row("Shelter", "Status", "Beds", "Updated"), strings.Repeat(row("Town Hall", "Open", "40", "March 10, 2025 6 p.m."), 20))
	for _, pages := range []int{20, 200} {
		in := page.Input{Data: build(b, strings.Repeat(onePage, pages), nil)}
		b.Run(fmt.Sprint(pages), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Kind.Read(b.Context(), in); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
