package premise

import (
	"slices"
	"strings"
	"testing"

	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/text/sentence"
)

// find splits a Markdown text, and returns the position of the sentence that holds part.
func find(t *testing.T, title, text, part string) (*fact.Document, int) {
	t.Helper()
	doc := &fact.Document{Title: title, Text: text, Markdown: true}
	doc.Sentences = sentence.Split(*doc)
	i := slices.IndexFunc(doc.Sentences, func(s fact.Sentence) bool { return strings.Contains(s.In(text), part) })
	if i < 0 {
		t.Fatalf("no sentence has %q", part)
	}
	return doc, i
}

func TestAListItemIsReadWithWhatGivesItMeaning(t *testing.T) {
	text := "Households in Ohio that were hit by the March tornadoes can now apply for help.\n\n" +
		strings.Repeat("Staff are going from door to door.\n\n", 20) + "## Who can apply\n\nThese counties are eligible:\n\n- **Logan**\n- Miami\n"
	doc, i := find(t, "Help opens", text, "Logan")
	if got, want := WithTitle(doc, i), "Help opens. Who can apply. These counties are eligible: Logan."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := InContext(doc, i, Notes{}, func(string) bool { return true }); !strings.HasPrefix(got, "Help opens. Households in Ohio") || !strings.Contains(got, "eligible: Logan.") || strings.Contains(got, "door") {
		t.Errorf("got %q", got)
	}
}

func TestARumorIsNeverStated(t *testing.T) {
	for opening, want := range map[string]Ruling{
		"Rumor: Grants are loans.\n\nFact: This is false.": Denied, "**Myth #2:** Grants are loans.\n\n**Fact:**": Denied,
		"FALSEHOOD: Grants are loans.\n\nFACT:": Denied, "Rumor: Grants are loans.\n\nFact: It depends.": Hedged, "Rumor: Grants are loans.\n\nFact:": NoRuling,
	} {
		doc, i := find(t, "Answers", opening+" Nothing is paid back.", "are loans")
		rumor, answered := Answered(doc, i+1)
		if Asserted(doc, doc.Sentences[i]) || !answered || rumor.Text != "Grants are loans." || rumor.Ruling != want || !strings.HasSuffix(rumor.Answer.In(doc.Text), "paid back.") {
			t.Errorf("%q: got %+v", opening, rumor)
		}
		for j := i + 1; j < len(doc.Sentences); j++ {
			if read := InContext(doc, j, Notes{}, func(string) bool { return true }) + titledWithoutRumor(doc, j); strings.Contains(read, "are loans") || !strings.Contains(read, "paid back") {
				t.Errorf("%q: the verifier would read %q", opening, read)
			}
		}
	}
}

func TestAnEventIsNamedAsItsDocumentNamesIt(t *testing.T) {
	for text, want := range map[string]string{
		"FEMA helps after Tropical Storm Zelda.":              "Tropical Storm Zelda",
		"FEMA helps after Typhoon Zelda.":                     "Typhoon Zelda",
		"FEMA helps after Post-Tropical Cyclone Zelda.":       "Post-Tropical Cyclone Zelda",
		"FEMA helps after Hurricane Zelda.":                   "Hurricane Zelda",
		"FEMA helps after Tropical Storms Zelda and Yolanda.": "Zelda",
	} {
		docs := []fact.Document{{Text: text}, {Text: "Texas was hit by Hurricane Zelda."}}
		g := scope.NewGazetteer(docs)
		got := Notes{Claim: g.OfText("Hurricane Zelda was costly"), Sentence: g.OfDocument(&docs[0])}.about()
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAnUpdateIsNotReadWithWhatWasSaidAtAnotherTime(t *testing.T) {
	const older = "The Mill Road bridge is closed to all traffic until engineers have inspected it."
	doc, i := find(t, "Roads", older+" It has reopened.", "reopened")
	doc.Date = "2025-03-08"
	doc.Entries = []fact.Entry{{Span: doc.Sentences[i].Span, When: fact.When{Date: "2025-03-12"}}}
	if got := InContext(doc, i, Notes{}, func(string) bool { return true }); strings.Contains(got, "closed") {
		t.Errorf("the premise is %q", got)
	}
}

func TestASentenceIsReadWithTheDenialThatFollowsIt(t *testing.T) {
	for text, want := range map[string]string{
		"Posts say that the dam has burst. That is not true. Stay tuned.": "Posts say that the dam has burst. That is not true.",
		"The dam is sound.\n\nThis is false.":                             "The dam is sound.",
	} {
		doc := fact.Document{Text: text}
		doc.Sentences = sentence.Split(doc)
		if got := InContext(&doc, 0, Notes{}, func(string) bool { return false }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnItemIsNotReadWithTheListAbove(t *testing.T) {
	doc, i := find(t, "Roads", "Closed:\n\n- Mill Road\n\nOpen again:\n\n- Route 9\n", "Route 9")
	if got, want := InContext(doc, i, Notes{}, func(string) bool { return true }), "Roads. Open again: Route 9."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPlaceInABulletinIsNotReadWithAnotherPlacesWarning(t *testing.T) {
	doc := &fact.Document{Text: "WTNT31 KNHC 021452\nTCPAT1\n\nA Hurricane Warning has been issued from Gull Point northward to Tern Inlet.\n\n" +
		"A Hurricane Watch is in effect for...\n* Heron Bay\n"}
	doc.Sentences = sentence.Split(*doc)
	got := InContext(doc, len(doc.Sentences)-1, Notes{}, func(string) bool { return true })
	if want := "A Hurricane Watch is in effect for... Heron Bay."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARumorsLabelHeadsNoTrueSentence(t *testing.T) {
	doc := &fact.Document{Text: "ROAD CLOSURES: None.\nAIR QUALITY: Good.\nANIMAL SHELTER: Open.\nMYTH: The dam broke.\nEngineers are on site.\nThe dam is intact."}
	doc.Sentences = sentence.Split(*doc)
	if got := WithHeading(doc, len(doc.Sentences)-1); got != "The dam is intact." {
		t.Errorf("got %q", got)
	}
}
