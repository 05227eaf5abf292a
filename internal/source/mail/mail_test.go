package mail

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/source/file"
	"factflow/internal/source/page"
	"factflow/internal/testenv"
	"factflow/internal/testenv/readers"
)

var kind = Kind(file.Kind.Read)

const header = "From: bo@example.org\nSubject: Shelter\nDate: Mon, 10 Mar 2025 15:12:00 -0500 (CDT)\nMIME-Version: 1.0\n"

func part(contentType, content string) string {
	return "Content-Type: " + contentType + "\n\n" + content
}
func mailOf(contentType, content string) string { return header + part(contentType, content) }

func multipart(subtype string, parts ...string) string {
	boundary := fmt.Sprint("edge", len(strings.Join(parts, "")), "x")
	return part("multipart/"+subtype+"; boundary="+boundary,
		"--"+boundary+"\n"+strings.Join(parts, "\n--"+boundary+"\n")+"\n--"+boundary+"--\n")
}

func attached(name, content string) string {
	return `Content-Disposition: attachment; filename="` + name + "\"\n" + encoded("application/octet-stream", content)
}

func encoded(contentType, content string) string {
	return "Content-Transfer-Encoding: base64\n" + part(contentType, base64.StdEncoding.EncodeToString([]byte(content)))
}

func withFiles(parts ...string) string {
	return header + multipart("mixed", append([]string{part("text/plain", "It is shut.")}, parts...)...)
}

func gzipped(content string) string {
	var data bytes.Buffer
	w, _ := gzip.NewWriterLevel(&data, gzip.BestSpeed)
	_, _ = w.Write([]byte(content)) // a buffer takes all
	_ = w.Close()
	return data.String()
}

func mustRead(t *testing.T, mail string) page.Content {
	t.Helper()
	return readers.Must(kind)(t, page.Input{URL: "a.eml", Data: []byte(mail)})
}

// summary has a line for each document, and then the name of each unread part.
func summary(content page.Content) []string {
	var lines []string
	for _, doc := range content.Documents {
		lines = append(lines, doc.URL+" | "+doc.When().String()+" | "+doc.Text)
	}
	for _, unread := range content.Unread {
		lines = append(lines, "unread: "+unread.Part)
	}
	return lines
}

func check(t *testing.T, mail string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, summary(mustRead(t, mail))); diff != "" {
		t.Error(diff)
	}
}

func TestTheTextIsDecoded(t *testing.T) {
	for name, test := range map[string]struct{ part, want string }{
		"Windows' Latin-1": {
			"Content-Transfer-Encoding: quoted-printable\n" + part("text/plain; charset=iso-8859-1", "Caf=E9=92s sh=\nut."),
			"Café’s shut.",
		},
		"base64":        {encoded("text/plain; charset=utf-8", "Café’s shut.\r\n"), "Café’s shut."},
		"no type":       {"\nIt is shut.", "It is shut."},
		"flowed":        {part("text/plain; format=flowed", "It is \nshut.\n From now on."), "It is shut.\nFrom now on."},
		"flowed, delsp": {part("text/plain; format=flowed; delsp=yes", "It is sh \nut."), "It is shut."},
		"HTML over plain": {
			multipart("alternative", part("text/plain", "It is open shut."), part("text/html", "It is <s>open</s> shut.")), "It is shut.",
		},
		"an empty HTML": {multipart("alternative", part("text/plain", "It is shut."), part("text/html", "<br>")), "It is shut."},
		"in two parts": {
			multipart("mixed", part("text/html", "It is shut."), part("text/plain", "Go home.")), "It is shut.\nGo home.",
		},
		"only a subject": {"\n", "Shelter"},
	} {
		t.Run(name, func(t *testing.T) { check(t, header+test.part, "a.eml | 2025-03-10 15:12 -05:00 | "+test.want) })
	}
}

func TestTheSubjectIsTheTitle(t *testing.T) {
	doc := mustRead(t, "\uFEFFSubject: =?windows-1252?Q?Caf=E9?=\r\n =?utf-8?B?IHNodXQ=?=\r\n\r\nGo home.").Documents[0]
	if doc.Title != "Café shut" {
		t.Errorf("got %q", doc.Title)
	}
}

func TestAServersUTCGivesWayToTheUsersZone(t *testing.T) {
	mail := "Date: Tue, 11 Mar 2025 01:12:00 +0000\n\nIt is shut.\n-----Original Message-----\nSent: March 10, 2025 9:30 AM\n\nIt is open."
	content := readers.Must(kind)(t, page.Input{URL: "a.eml", Data: []byte(mail), Zone: time.FixedZone("", -5*60*60)})
	if diff := cmp.Diff([]string{"a.eml | 2025-03-10 20:12 -05:00 | It is shut.", notice}, summary(content)); diff != "" {
		t.Error(diff)
	}
}

func TestEachAttachmentIsADocumentOrIsNamed(t *testing.T) {
	const sent = " | 2025-03-10 15:12 -05:00 | "
	picture := func(side int) string {
		var data bytes.Buffer
		_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, side, side))) // a buffer takes all
		return "Content-ID: <a>\n" + encoded("image/png; name=a.png", data.String())
	}
	older := "Date: Sun, 9 Mar 2025 08:00:00 -0500\n" +
		multipart("mixed", part("text/plain", "It is open.\n> Is it?"), attached("b.txt", "Go."))
	for name, test := range map[string]struct{ parts, want []string }{
		"undated": {[]string{attached("b.txt", "Go.")}, []string{"a.eml#b.txt" + sent + "Go."}},
		"dated":   {[]string{attached("b.txt", "March 1, 2025\nGo.")}, []string{"a.eml#b.txt | 2025-03-01 | March 1, 2025\nGo."}},
		"gzipped": {[]string{attached("b.txt.gz", gzipped("Go."))}, []string{"a.eml#b.txt.gz" + sent + "Go."}},
		"without a name": {
			[]string{"Content-Disposition: attachment\n" + part("text/plain", "Go.")}, []string{"a.eml#part-1" + sent + "Go."},
		},
		"named as a URL": {[]string{attached("https://example.gov/b.txt", "Go.")}, []string{"a.eml#b.txt" + sent + "Go."}},
		"two of a name": {
			[]string{attached("b.txt", "Go."), attached("b.txt", "Stay.")},
			[]string{"a.eml#b.txt" + sent + "Go.", "a.eml#2-b.txt" + sent + "Stay."},
		},
		"a mail": {[]string{part("message/rfc822", older)}, []string{
			"a.eml#part-1 | 2025-03-09 08:00 -05:00 | It is open.", "a.eml#part-1/quoted-1 | undated | Is it?",
			"a.eml#part-1/b.txt | 2025-03-09 08:00 -05:00 | Go.",
		}},
		"an unknown kind": {[]string{attached("map.dwg", "AC1027")}, []string{"unread: attachment map.dwg"}},
		"a pasted flyer":  {[]string{picture(800)}, []string{"unread: attachment a.png"}},
		"a logo, a signature": {
			[]string{picture(100), encoded("application/pkcs7-signature", "0"), attached("Bo.vcf", "BEGIN:VCARD")}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) { check(t, withFiles(test.parts...), append([]string{correction}, test.want...)...) })
	}
}

func TestAForwardDoesNotMakeAnAttachmentNew(t *testing.T) {
	text := part("text/plain", "-----Original Message-----\nSent: March 10, 2025 9:30 AM\n\nIt is open.")
	mail := strings.Replace(header, "Shelter", "FW: Shelter", 1) + multipart("mixed", text, attached("b.txt", "Go."))
	check(t, mail, notice, "a.eml#b.txt | 2025-03-10 09:30 -05:00 | Go.")
}

func TestAMailThatIsCutShortKeepsWhatItHas(t *testing.T) {
	whole := withFiles(attached("b.txt", strings.Repeat("Go. ", 50)))
	check(t, whole[:len(whole)-50], correction, "unread: the end of the mail", "unread: attachment b.txt")
}

func TestAttachmentsShareOneLimitOfSize(t *testing.T) {
	var workbook bytes.Buffer
	z := zip.NewWriter(&workbook)
	if _, err := z.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: maxBytes}); err != nil {
		t.Fatal(err)
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	half := attached("b.bin.gz", gzipped(string(make([]byte, maxBytes/2))))
	for name, mail := range map[string]string{
		"a zip":                    withFiles(attached("b.xlsx", workbook.String())),
		"gzip in an attached mail": withFiles(half, attached("c.eml", withFiles(half))),
	} {
		t.Run(name, func(t *testing.T) {
			unread := mustRead(t, mail).Unread
			if len(unread) == 0 || unread[len(unread)-1].Reason != errTooLarge.Error() {
				t.Errorf("unread are %q", unread)
			}
		})
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	nested, forwarded := part("text/plain", "Go."), mailOf("text/plain", "Go.")
	for range maxDepth + 1 {
		nested, forwarded = multipart("mixed", nested), mailOf("message/rfc822", forwarded)
	}
	for name, test := range map[string]struct {
		data string
		want error
	}{
		"Outlook's .msg": {"\xd0\xcf\x11\xe0_\x00_\x00s\x00u\x00b\x00s\x00t\x00g\x00", errOutlook},
		"a note":         {"It is shut.\n", errNotMail},
		"no bytes":       {"", errNotMail},
		"encrypted":      {mailOf("application/pkcs7-mime", "0"), errEncrypted},
		"nested parts":   {header + nested, errTooMany},
		"nested mails":   {forwarded, errTooMany},
		"too many parts": {withFiles(make([]string, maxParts)...), errTooMany},
		"too many lines": {mailOf("text/plain", strings.Repeat("\n", maxLines+1)), errTooLong},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := kind.Read(t.Context(), page.Input{URL: "a.eml", Data: []byte(test.data)})
			if !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v", err, test.want)
			}
		})
	}
}

func TestAResponseIsMatchedByItsContent(t *testing.T) {
	for data, want := range map[string]bool{
		mailOf("text/plain", "Go."): true, "From: The mayor\nDate: May 1\n\nMessage-ID: 1": false, "<html>From: a\nReceived: b": false,
	} {
		if got := kind.Matches(page.Input{URL: "https://example.org/7", Data: []byte(data), Remote: true}); got != want {
			t.Errorf("%q: %t", data, got)
		}
	}
}

func TestACountysForwardHasBothMoments(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "data/county/sources/fw-school-closure.eml"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, doc := range mustRead(t, string(data)).Documents {
		got = append(got, doc.When().String())
	}
	if diff := cmp.Diff([]string{"2020-08-27 15:12 -05:00", "2020-08-27 14:58 -05:00"}, got); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkThread reads a thread in HTML and in plain text, with an attachment of 100 KB for each message.
func BenchmarkThread(b *testing.B) {
	one := "From: Ann\nSent: March 10, 2025 9:30 AM\nSubject: Shelter\n\n" +
		strings.Repeat("The shelter at the town hall is open all night.\n", 40)
	for _, messages := range []int{10, 100} {
		text := strings.Repeat(one, messages)
		parts := []string{multipart("alternative", part("text/plain", text), part("text/html", strings.ReplaceAll(text, "\n", "<br>")))}
		for range messages {
			parts = append(parts, attached("b.txt", strings.Repeat("Go home.\n\n", 10_000)))
		}
		in := page.Input{URL: "a.eml", Data: []byte(withFiles(parts...))}
		b.Run(fmt.Sprint(messages), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := kind.Read(b.Context(), in); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
