package translation

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/text/sentence"
)

const (
	release     = "The shelter at Weller School is open. The old Elm bridge is closed. The government pays 750 for hurricane damage."
	translation = "El refugio de la escuela Weller está abierto. El viejo puente Elm está cerrado. El gobierno paga 750 por daños del huracán."
)

func inEnglish(date fact.Date, text string) fact.Document {
	return fact.Document{URL: "en/" + string(date), Language: "en", Date: date, Text: text}
}

func inSpanish(date fact.Date, text string) fact.Document {
	return fact.Document{URL: "es/" + string(date), Language: "es", Date: date, Text: text}
}

// timesOf marks the documents, and returns the day on which each sentence of the last one counts as said.
func timesOf(docs ...fact.Document) (days []fact.Date) {
	Mark(docs)
	last := docs[len(docs)-1]
	last.Sentences = sentence.Split(last)
	for i := range last.Sentences {
		days = append(days, last.WhenSaid(i).Date)
	}
	return days
}

func TestATranslationHasTheTimeOfItsOriginal(t *testing.T) {
	const first, second, third, muchLater = "2024-10-01", "2024-10-02", "2024-10-03", "2025-03-01"
	original := inEnglish(first, release)
	changed := func(from, to string) fact.Document {
		return inSpanish(third, strings.Replace(translation, from, to, 1))
	}
	for name, c := range map[string]struct {
		docs []fact.Document
		want []fact.Date
	}{
		"into Spanish":   {[]fact.Document{original, inSpanish(third, translation)}, []fact.Date{first, first, first}},
		"into English":   {[]fact.Document{inSpanish(first, translation), inEnglish(third, release)}, []fact.Date{first, first, first}},
		"of a repeat":    {[]fact.Document{original, inEnglish(second, release), inSpanish(third, translation)}, []fact.Date{second, second, second}},
		"another state":  {[]fact.Document{original, changed("está cerrado", "está abierto")}, []fact.Date{first, third, first}},
		"a denial":       {[]fact.Document{original, changed("está cerrado", "no está cerrado")}, []fact.Date{first, third, first}},
		"another figure": {[]fact.Document{original, changed("750", "900")}, []fact.Date{first, first, third}},
		"another place":  {[]fact.Document{original, changed("Weller", "Harvey")}, []fact.Date{third, third, third}},
		"months later":   {[]fact.Document{original, inSpanish(muchLater, translation)}, []fact.Date{muchLater, muchLater, muchLater}},
		"another matter": {[]fact.Document{original, inSpanish(third, "Hay que hervir el agua para beber.")}, []fact.Date{third}},
		"English again":  {[]fact.Document{original, inEnglish(third, release)}, []fact.Date{third, third, third}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, timesOf(c.docs...)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestATranslationIsQuotedInItsOwnWordsAndNamesItsOriginal(t *testing.T) {
	docs := []fact.Document{inEnglish("2024-10-01", release), inSpanish("2024-10-03", translation)}
	Mark(docs)
	doc := docs[1]
	doc.Sentences = sentence.Split(doc)
	e := doc.Quote(1, doc.Sentences[1].Span)
	if want := "El viejo puente Elm está cerrado."; e.Text != want {
		t.Errorf("the quotation is %q, want %q", e.Text, want)
	}
	if e.TranslationOf != docs[0].URL {
		t.Errorf("it is a translation of %q, want %q", e.TranslationOf, docs[0].URL)
	}
	if docs[0].Translations != nil {
		t.Errorf("the original is marked too: %v", docs[0].Translations)
	}
}
