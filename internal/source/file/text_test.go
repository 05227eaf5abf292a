package file

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"factflow/internal/source/page"
	"factflow/internal/tabular/textfile"
	"factflow/internal/testenv"
)

func readInHawaii(t *testing.T, name, text string) page.Content {
	t.Helper()
	content, err := Kind.Read(t.Context(), page.Input{URL: name, Data: []byte(text), Zone: time.FixedZone("HST", -10*3600)})
	if err != nil || len(content.Documents) != 1 {
		t.Fatalf("%s, %q: got %+v, %v", name, text, content, err)
	}
	return content
}

func TestATextFileHasTheMomentThatItStates(t *testing.T) {
	letterhead := strings.Repeat("Office of Emergency Services\n", 12)
	for _, c := range []struct{ name, text, want string }{
		{"a.md", "---\ndate: 2025-03-10T07:15:00-04:00\n---\nLeave.", "2025-03-10 07:15 -04:00"},
		{"a.md", "---\nDate: 2025-03-10\nTime: 7:15 PM\n---\nLeave.", "2025-03-10 19:15 -10:00"},
		{"a.md", "---\npublished: true\nissued: 2025-03-10 07:15\nTime Zone: America/Denver\n---\nLeave.", "2025-03-10 07:15 -06:00"},
		{"a.md", "---\ndate: 2025-03-10\ntime: 07:15\ntimezone: Central\n---\nLeave.", "2025-03-10 07:15 -05:00"},
		{"a.md", "---\ndate: 2025-03-08\nlastmod: 2025-03-10T18:00:00Z\n---\nLeave.", "2025-03-10 18:00 UTC"},
		{"a.md", "---\ndate: 2025-03-10\n---\nIssued 10 March at 7:15 EDT\n\nLeave.", "2025-03-10 07:15 -04:00"},
		{"a.md", "---\ndate: 2025-03-10\n---\nDate: March 15, 2025\n\nCome.", "2025-03-10"},
		{"a.txt", letterhead + "341 PM EDT Sun Jul 9 2023\n\nLeave.", "2023-07-09 15:41 -04:00"},
		{"a.txt", "The center opens soon.\n" + letterhead + "July 9, 2023\n", "undated"},
		{"a.txt", strings.Repeat("The road is shut.\n", 12) + "Last updated: July 9, 2023 4 p.m.\n", "2023-07-09 16:00 -10:00"},
		{"2025-03-10-1830.txt", "Date: March 10, 2025\nLeave.", "2025-03-10 18:30 -10:00"},
		{"2025-03-10.txt", "Updated 6:30 p.m.\nLeave.", "2025-03-10 18:30 -10:00"},
		{"2025-03-10.txt", "Date: 3/10/25\nLeave.", "2025-03-10"},
		{"flood-2025.txt", "Issued Monday 10 March at 7:15 EDT\nLeave.", "2025-03-10 07:15 -04:00"},
		{"flood.txt", "Issued Monday 10 March at 7:15 EDT\nLeave.", "undated"},
	} {
		if got := readInHawaii(t, c.name, c.text).Documents[0].When().String(); got != c.want {
			t.Errorf("%s, %q: got %s, want %s", c.name, c.text, got, c.want)
		}
	}
}

func TestATimeThatCannotBePlacedIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"Updated: 3/10/2025 7:15 AM\n\nLeave.":                       "month first or day first",
		"---\ndate: 2025-03-10 07:15\ntimezone: Middle\n---\nLeave.": "the time zone Middle is unknown",
	} {
		unread := readInHawaii(t, "a.md", text).Unread
		if len(unread) != 1 || !strings.Contains(unread[0].Reason, want) {
			t.Errorf("%q: got %v, want a reason with %q", text, unread, want)
		}
	}
}

func TestACountysUpdatesHaveTheirMoments(t *testing.T) {
	names, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "data/county/sources"), "*.md"))
	for _, name := range names {
		data, err := textfile.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		when := readInHawaii(t, name, string(data)).Documents[0].When()
		if strings.Contains(string(data), ".m. CDT") == when.Issued.IsZero() {
			t.Errorf("%s is of %v", name, when)
		}
	}
}
