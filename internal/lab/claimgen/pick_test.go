package claimgen

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/text/sentence"
)

func article(url string, paragraphs ...string) fact.Document {
	doc := fact.Document{URL: url, Title: "News", Text: strings.Join(paragraphs, "\n\n")}
	doc.Sentences = sentence.Split(doc)
	return doc
}

func TestPickTakesOnlyStatementsThatStandAlone(t *testing.T) {
	for text, want := range map[string]bool{
		"The county has opened a shelter at the high school.":                  true,
		"RIVERTON – The county has opened a shelter at the high school.":       true,
		"This week the county has opened a shelter at the high school.":        true,
		"County Opens a Shelter at the Riverton High School":                   false,
		"Shelters at the high school and at the old town hall.":                false,
		"the county has opened a shelter at the high school.":                  false,
		"It has opened a shelter at the high school for renters.":              false,
		"Has the county opened a shelter at the high school?":                  false,
		"Call the county to ask whether the shelter is open.":                  false,
		"The county will call you when the shelter is open.":                   false,
		"The list of open shelters is posted at www.example.org daily.":        false,
		"Rumor: The county has closed the shelter at the high school.":         false,
		"FALSEHOOD: The county has closed the shelter at the high school.":     false,
		"El condado has abierto un refugio en la escuela para los residentes.": false,
	} {
		if got := Pick([]fact.Document{article("a", text)}, 1, 1); slices.Equal(got, []Seed{{"a", "News", text}}) != want || len(got) > 0 != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestPickSkipsBoilerplate(t *testing.T) {
	var docs []fact.Document
	for i := range boilerplateArticles {
		docs = append(docs, article(fmt.Sprint(i), "The office is open to all renters on weekdays."))
	}
	if few, many := Pick(docs[1:], 1, 1), Pick(docs, 1, 1); len(few) != len(docs)-1 || len(many) != 0 {
		t.Errorf("got %v and %v", few, many)
	}
}

func TestPickDependsOnTheSeedAndTheArticle(t *testing.T) {
	var paragraphs []string
	for i := range 20 {
		paragraphs = append(paragraphs, fmt.Sprintf("The county has sent %d trucks to the coast.", i+2))
	}
	docs := []fact.Document{article("b", "The town has opened a shelter at the school."), article("a", paragraphs...)}
	alone := Pick(docs[1:], 3, 1)
	if len(alone) != 3 || !slices.Equal(Pick(docs, 3, 1)[1:], alone) || slices.Equal(Pick(docs[1:], 3, 2), alone) {
		t.Errorf("got %v", alone)
	}
}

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
