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

func TestAnUpdateIsNoTranslation(t *testing.T) {
	const first, second = "2024-10-01", "2024-10-02"
	for _, c := range []struct{ english, faithful, update string }{
		{"The Elm bridge is closed to all traffic while crews inspect flood damage.",
			"El puente Elm está cerrado al tráfico.", "El puente Elm está abierto al tráfico."},
		{"The Weller shelter is not accepting pets because of limited space and county health rules.",
			"El refugio Weller no acepta mascotas.", "El refugio Weller acepta mascotas."},
		{"The Elm bridge is closed.", "El puente Elm está cerrado.", "El puente Elm está cerrado de nuevo."},
		{"The Elm bridge is closed.", "El puente Elm está cerrado.", "El puente Elm sigue cerrado."},
		{"The Elm bridge remains closed.", "El puente Elm sigue cerrado.", "El puente Elm volvió a cerrar."},
		{"The Elm bridge has reopened.", "El puente Elm volvió a abrir.", "El puente Elm volvió a cerrar."},
		{"Residents of Cook and Will counties can apply.", "Los residentes de los condados de Cook y Will pueden solicitar.",
			"Los residentes de los condados de Cook, Will y Kane pueden solicitar."},
		{"Pets are allowed at the Weller shelter.", "Se permiten mascotas en el refugio Weller.", "Se prohíben las mascotas en el refugio Weller."},
		{"Pets are prohibited at the Weller shelter.",
			"No se permiten mascotas en el refugio Weller.", "Las mascotas no están prohibidas en el refugio Weller."},
		{"The water in Easton is unsafe.", "El agua de Easton no es segura.", "El agua de Easton es segura."},
		{"The water in Easton is free.", "El agua de Easton es gratis.", "El agua de Easton no es gratis."},
		{"The Weller shelter opens at 7 a.m.", "El refugio Weller abre a las 7 de la mañana.", "El refugio Weller abre a las 7 p. m."},
		{"The Weller shelter opens at 7 a.m.", "El refugio Weller abre a las 7:00.", "El refugio Weller abre a las 19:00."},
	} {
		for spanish, want := range map[string]fact.Date{c.faithful: first, c.update: second} {
			if got := timesOf(inEnglish(first, c.english), inSpanish(second, spanish))[0]; got != want {
				t.Errorf("after %q, %q counts as said on %s, want %s", c.english, spanish, got, want)
			}
		}
	}
}

func TestTheSameWordsAreATranslationOnlyInTime(t *testing.T) {
	const first, soon, weeksLater = "2024-10-01", "2024-10-06", "2024-10-25"
	const closed, cerrado = "The Elm bridge is closed.", "El puente Elm está cerrado."
	correction := inEnglish("2024-10-03", "The old Elm bridge has reopened.")
	for name, c := range map[string]struct {
		docs []fact.Document
		want fact.Date
	}{
		"a release after its correction": {[]fact.Document{inEnglish(first, release), correction, inSpanish(soon, translation)}, first},
		"a release weeks later":          {[]fact.Document{inEnglish(first, release), inSpanish(weeksLater, translation)}, weeksLater},
		"a brief notice":                 {[]fact.Document{inEnglish(first, closed), correction, inSpanish(soon, cerrado)}, soon},
		"a brief notice in English":      {[]fact.Document{inSpanish(first, cerrado), inEnglish(soon, closed)}, soon},
		"after an undated page":          {[]fact.Document{inEnglish("", release), inSpanish(soon, translation)}, soon},
	} {
		for i, got := range timesOf(c.docs...) {
			if got != c.want {
				t.Errorf("%s: sentence %d counts as said on %q, want %s", name, i, got, c.want)
			}
		}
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
