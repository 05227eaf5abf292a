package source

import (
	"encoding/base64"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/source/page"
	"factflow/internal/testenv"
)

func TestAMailsAttachmentsGoToTheReadersOfTheirKinds(t *testing.T) {
	report, err := os.ReadFile(testenv.Shared(t, "data/county/sources/sitrep-05.docx"))
	if err != nil {
		t.Fatal(err)
	}
	mail := "From: a@example.org\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n"
	for _, file := range [][2]string{{"report.docx", string(report)}, {"page.html", "<p>The bridge is shut.</p>"},
		{"old.doc", "\xd0\xcf\x11\xe0"}} {
		mail += "--b\nContent-Disposition: attachment; filename=" + file[0] + "\nContent-Transfer-Encoding: base64\n\n" +
			base64.StdEncoding.EncodeToString([]byte(file[1])) + "\n"
	}
	content, err := readKind(t.Context(), page.Input{URL: "https://example.org/7", Data: []byte(mail + "--b--\n"), Remote: true})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, doc := range content.Documents {
		got = append(got, doc.URL)
	}
	for _, unread := range content.Unread {
		got = append(got, unread.Part)
	}
	want := []string{"https://example.org/7#report.docx", "https://example.org/7#page.html", "attachment old.doc"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnAttachmentOfAnotherKindGetsAdvice(t *testing.T) {
	_, err := readKind(t.Context(), page.Input{URL: "briefing.pptx", Data: []byte("PK")})
	if err == nil {
		t.Fatal("it was read")
	}
	testenv.Holds(t, err.Error(), "export it as PDF")
}
