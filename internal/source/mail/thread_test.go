package mail

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/testenv"
)

const (
	correction = "a.eml | 2025-03-10 15:12 -05:00 | It is shut."
	notice     = "a.eml#quoted-1 | 2025-03-10 09:30 -05:00 | It is open."
)

func TestQuotedTextHasItsOwnEarlierTime(t *testing.T) {
	for program, text := range map[string]string{
		"Outlook": "It is shut.\n\n________________________________\nFrom: Ann Lee <ann@example.org>\n" +
			"Sent: Monday, March 10, 2025 9:30 AM\n" +
			"To: Bo <bo@example.org>;\n Cy <cy@example.org>\nSubject: Shelter\nImportance: High\n\nIt is open.",
		"older Outlook": "It is shut.\n\n-----Original Message-----\nFrom: Ann\nSent: March 10, 2025 9:30 AM\nSubject: Shelter\n" +
			"\nIt is open.",
		"Spanish Outlook": "It is shut.\n\nDe: Ann\nEnviado el: lunes, 10 de marzo de 2025 9:30\nPara: Bo\nAsunto: Refugio\n\n" +
			"It is open.",
		"Outlook in Gmail": "It is shut.\n\n*From:* Ann\n*Sent:* Monday, March 10, 2025 9:30 AM\n*Subject:* Shelter\n\nIt is open.",
		"Gmail's forward": "It is shut.\n\n---------- Forwarded message ---------\nFrom: Ann <ann@example.org>\n" +
			"Date: Mon, Mar 10, 2025 at 9:30\u202fAM\nSubject: A long\nsubject\nTo: <bo@example.org>\n\n\nIt is open.",
		"Gmail's reply": "It is shut.\n\nOn Mon, Mar 10, 2025 at 9:30\u202fAM Ann Lee <\nann@example.org> wrote:\n\n> It is open.\n>\n",
		"Apple's forward": "It is shut.\n\n> Begin forwarded message:\n> \n> From: Ann <ann@example.org>\n> Subject: Shelter\n" +
			"> Date: March 10, 2025 at 9:30:00 AM CDT\n> To: Bo\n> \n> It is open.",
		"a phone's forward": "It is shut.\n\nBegin forwarded message:\n\n> From: Ann\n> Date: March 10, 2025 at 9:30:00 AM CDT\n" +
			">\n> It is open.",
		"Apple's reply":        "It is shut.\n\n> On Mar 10, 2025, at 9:30 AM, Ann Lee <ann@example.org> wrote:\n> \n> It is open.",
		"Yahoo's reply":        "It is shut.\n\nOn Monday, March 10, 2025, 09:30:00 AM CDT, Ann <ann@example.org> wrote:\n\nIt is open.",
		"an answer underneath": "On 3/10/2025 9:30 AM, Ann Lee wrote:\n> It is open.\n\nIt is shut.",
	} {
		t.Run(program, func(t *testing.T) { check(t, mailOf("text/plain", text), correction, notice) })
	}
	for program, markup := range map[string]string{
		"Outlook": "<p>It is shut.</p><hr><div><b>From:</b> Ann<br><b>Sent:</b> Monday, March 10, 2025 9:30 AM<br><b>To:</b> Bo<br>" +
			"<b>Subject:</b> Shelter</div><p>It is open.</p>",
		"Gmail": `<div class="gmail_quote"><div>On Mon, Mar 10, 2025 at 9:30 AM Ann &lt;<a>ann@example.org</a>&gt; wrote:<br></div>` +
			`<blockquote class="gmail_quote">It is open.</blockquote></div>It is shut.`,
		"Apple": `It is shut.<div><blockquote type="cite">On Mar 10, 2025, at 9:30 AM, Ann wrote:<br></blockquote></div>` +
			`<blockquote type="cite"><div>It is open.</div></blockquote>`,
		"Thunderbird": `<p>It is shut.</p>-------- Forwarded Message --------` +
			`<table class="moz-email-headers-table"><tr><th>Subject: </th>` +
			`<td>Shelter</td></tr><tr><th>Date: </th><td>Mon, 10 Mar 2025 09:30:00 -0500</td></tr></table>It is open.`,
	} {
		t.Run(program+" in HTML", func(t *testing.T) { check(t, mailOf("text/html", markup), correction, notice) })
	}
}

func TestAThreadIsDealtOutToItsWriters(t *testing.T) {
	const ann = "On Mar 10, 2025, at 9:30 AM, Ann wrote:\n"
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"a forward without a word": {"-----Original Message-----\nSent: March 10, 2025 9:30 AM\n\nIt is open.", []string{notice}},
		"quotations within quotations": {
			"It is shut.\n" + ann + "> It is open.\n> On Mar 9, 2025, at 8:00 PM, Bo wrote:\n>> Is it?",
			[]string{correction, notice, "a.eml#quoted-2 | 2025-03-09 20:00 -05:00 | Is it?"},
		},
		"answers between the lines":  {ann + "> It is open.\nIt is shut.\n> Go there.", []string{correction, notice + "\nGo there."}},
		"a quotation without a time": {"It is shut.\n> It is open.", []string{correction, "a.eml#quoted-1 | undated | It is open."}},
		"a time from another zone": {
			"It is shut.\nOn Mar 10, 2025, at 4:00 PM, Ann wrote:\n> It is open.",
			[]string{correction, "a.eml#quoted-1 | 2025-03-10 | It is open."},
		},
	} {
		t.Run(name, func(t *testing.T) { check(t, mailOf("text/plain", test.text), test.want...) })
	}
}

func TestWhatOnlyLooksLikeAQuotationIsTheSendersOwn(t *testing.T) {
	for _, text := range []string{
		"From: Elm St\nTo: Oak St\nDate: March 12, 2025 8:00 AM",
		"On March 3, 2025, the mayor wrote:\nStay home.",
		">500 homes are dark.",
	} {
		check(t, mailOf("text/plain", text), "a.eml | 2025-03-10 15:12 -05:00 | "+text)
	}
}

func TestNoWordOfAThreadIsLostOrDoubled(t *testing.T) {
	pieces := []string{
		"Word.", "Word.", "", "-----Original Message-----", "On Mar 9, 2025, at 8:00 PM, Bo wrote:",
		"From: a@example.org\nSent: March 9, 2025 8:00 PM\n",
	}
	testenv.Property(t, func(r *rapid.T) {
		var text string
		for _, piece := range rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(r, "pieces") {
			marks := strings.Repeat("> ", rapid.IntRange(0, 3).Draw(r, "level"))
			text += marks + strings.ReplaceAll(piece, "\n", "\n"+marks) + "\n"
		}
		content, err := kind.Read(t.Context(), page.Input{URL: "a.eml", Data: []byte(mailOf("text/plain", text))})
		if err != nil {
			r.Fatal(err)
		}
		got := 0
		for _, doc := range content.Documents {
			got += strings.Count(doc.Text, "Word.")
		}
		if want := strings.Count(text, "Word."); got != want {
			r.Errorf("%d words of %d", got, want)
		}
	})
}

func TestAQuotedTableKeepsItsRows(t *testing.T) {
	markup := `It is shut.<blockquote type="cite"><h2>Roads</h2><table><tr><th>Road<th>Status<th>Updated` +
		`<tr><td>Elm St<td><s>Shut</s> Open<td>March 9, 2025</table></blockquote>`
	doc := mustRead(t, mailOf("text/html", markup)).Documents[1]
	row := fact.Span{Start: len("Roads\n"), End: len(doc.Text)}
	want := fact.Document{
		URL: "a.eml#quoted-1", Title: "Shelter", Text: "Roads\nRoad: Elm St; Status: Open; Updated: March 9, 2025",
		Blocks:  []fact.Block{{Span: fact.Span{End: len("Roads")}, Role: fact.Heading}, {Span: row, Role: fact.TableRow}},
		Entries: []fact.Entry{{Span: row, When: fact.When{Date: "2025-03-09"}, Row: 2}},
	}
	if diff := cmp.Diff(want, doc); diff != "" {
		t.Error(diff)
	}
}

func TestAForwardedRowIsNoLaterThanItsLetter(t *testing.T) {
	markup := "-----Original Message-----<br>Sent: March 3, 2025 9:30 AM<table><tr><th>Road<th>Updated<tr><td>Elm St<td>9:00 AM</table>"
	doc := mustRead(t, mailOf("text/html", markup)).Documents[0]
	doc.Sentences = []fact.Sentence{{}}
	if got := doc.WhenSaid(0).Date; got != "2025-03-03" {
		t.Errorf("it was said on %s", got)
	}
}

func TestAReplyIsLaterThanAQuotationThatHasOnlyItsDay(t *testing.T) {
	docs := mustRead(t, mailOf("text/plain", "It is shut.\nOn March 10, 2025, Ann wrote:\n> It is open.")).Documents
	if quoted := docs[1].EntryAt(0).When; quoted.Date == "" || docs[0].When().Compare(quoted) <= 0 {
		t.Errorf("the quotation is of %+v", quoted)
	}
}
