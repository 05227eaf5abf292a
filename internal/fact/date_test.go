package fact_test

import (
	"testing"

	"factflow/internal/fact"
)

func TestADateInWordsHasItsWholeMonth(t *testing.T) {
	for date, want := range map[fact.Date]string{"2024-11-08": "November 8, 2024", "": "", "2024-13-01": ""} {
		if got := date.InWords(); got != want {
			t.Errorf("%q gives %q, want %q", date, got, want)
		}
	}
}

func TestAnUpdateMakesADatedDocumentsLastWordLater(t *testing.T) {
	for own, want := range map[fact.Date]fact.Date{"2025-03-01": "2025-03-12", "2025-03-20": "2025-03-20", "": ""} {
		doc := fact.Document{Date: own, Entries: []fact.Entry{{When: fact.When{Date: "2025-03-12"}}}}
		if got := doc.LatestDate(); got != want {
			t.Errorf("a document of %q gives %q, want %q", own, got, want)
		}
	}
}
