package fact

import (
	"testing"
	"time"
)

func TestACitationSaysWhenAndWhere(t *testing.T) {
	morning := time.Date(2025, time.March, 10, 7, 15, 0, 0, time.FixedZone("", -4*60*60))
	for want, e := range map[string]Evidence{
		"undated, a.txt":            {URL: "a.txt"},
		"2025-03-10, a.pdf, page 3": {URL: "a.pdf", Date: "2025-03-10", Page: 3},
		`2025-03-10 07:15 -04:00, a.xlsx, sheet "Open", row 4`:           {URL: "a.xlsx", Date: "2025-03-10", Issued: morning, Sheet: "Open", Row: 4},
		"first seen 2025-03-10 07:15 -04:00, a.md, before it was edited": {URL: "a.md", FirstSeen: morning, Replaced: true},
	} {
		if got := e.Citation(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
