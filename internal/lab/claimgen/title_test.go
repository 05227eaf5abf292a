package claimgen

import (
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
)

func TestATitleIsASeedThatItsArticleHolds(t *testing.T) {
	const title = "Six shelters open after flooding in Missouri"
	docs := []fact.Document{{URL: "a", Title: title, Text: "They take pets."}, {URL: "b", Title: "Update 4", Text: "Update 4\nThe road is open."}}
	if got := Titles(docs); !slices.Equal(got, []Seed{{"a", title, title}}) {
		t.Errorf("got %+v", got)
	}
	if got := Titled(docs); !strings.HasPrefix(got[0].Text, title+"\n") || got[1].Text != docs[1].Text {
		t.Errorf("got %+v", got)
	}
}
