package publish

import (
	"fmt"
	"time"

	"factflow/internal/fact"
)

// The codes of the site's languages.
const english, spanish = "en", "es"

// labels are the site's own words in one language.
type labels struct {
	// Code is ISO 639-1's, and Name what speakers call the language. Folder holds its pages, and Root leads from there to the site's.
	Code, Name, Folder, Root string

	Title, Organization, Intro, Empty, Skip    string
	Rumor, Fact, Question, Answer, Sources     string
	Answered, Withdrawn, AsOf, Checked, Paused string
	Rechecking, RecheckingText, Untranslated   string
	TakenBack, TakenBackText                   string
	AllRumors, Feed, Emergency                 string
	Verdicts                                   map[fact.Verdict]string

	// day writes a date, and clock a time of day with the word that joins it to the date.
	day, clock func(time.Time) string
}

var languages = []*labels{inEnglish, inSpanish}

var inEnglish = &labels{
	Code: english, Name: "English",

	Title: "Rumor and Fact", Organization: "Rumor control", Skip: "Skip to the content",
	Intro: "Heard something? Check it here before you act on it or pass it on.",
	Empty: "No rumors have been answered yet.",
	Rumor: "Rumor", Fact: "Fact", Question: "Question", Answer: "Answer", Sources: "Sources",
	Answered: "Answered", Withdrawn: "Answer withdrawn", AsOf: "This is about how things stood on",
	Checked:        "Sources last checked",
	Paused:         "These answers are not being kept up to date at present. Things may have changed.",
	Rechecking:     "Being checked again",
	RecheckingText: "There is new information, so this is being checked again. Please do not rely on our earlier answer.",
	TakenBack:      "This answer has been withdrawn",
	TakenBackText:  "Please do not rely on our earlier answer.",
	Untranslated:   "This answer is not available in English yet.",
	AllRumors:      "All rumors", Feed: "Follow the answers (Atom feed)",
	Emergency: "In an emergency, follow the instructions of local officials.",
	Verdicts: map[fact.Verdict]string{
		fact.Supported: "True", fact.Refuted: "False", fact.Outdated: "No longer true", fact.Conflicting: "Reports differ",
		fact.NotEnoughInfo: "Not confirmed", fact.Answered: "Answered",
	},

	day:   func(t time.Time) string { return t.Format("January 2, 2006") },
	clock: func(t time.Time) string { return t.Format("at 3:04\u00a0PM MST") },
}

var inSpanish = &labels{
	Code: spanish, Name: "Español", Folder: "es/", Root: "../",

	Title: "Rumores y hechos", Organization: "Control de rumores", Skip: "Saltar al contenido",
	Intro: "¿Escuchó algo? Verifíquelo aquí antes de actuar o compartirlo.",
	Empty: "Todavía no se ha respondido a ningún rumor.",
	Rumor: "Rumor", Fact: "Hecho", Question: "Pregunta", Answer: "Respuesta", Sources: "Fuentes",
	Answered: "Respondido el", Withdrawn: "Respuesta retirada el", AsOf: "Se refiere a la situación del",
	Checked:        "Fuentes revisadas por última vez el",
	Paused:         "Por ahora, estas respuestas no se están actualizando. La situación puede haber cambiado.",
	Rechecking:     "En revisión",
	RecheckingText: "Hay información nueva, por lo que lo estamos verificando de nuevo. No se guíe por nuestra respuesta anterior.",
	TakenBack:      "Esta respuesta ha sido retirada",
	TakenBackText:  "No se guíe por nuestra respuesta anterior.",
	Untranslated:   "Esta respuesta todavía no está disponible en español.",
	AllRumors:      "Todos los rumores", Feed: "Siga las respuestas (canal Atom)",
	Emergency: "En una emergencia, siga las instrucciones de las autoridades locales.",
	Verdicts: map[fact.Verdict]string{
		fact.Supported: "Cierto", fact.Refuted: "Falso", fact.Outdated: "Ya no es cierto", fact.Conflicting: "Los informes difieren",
		fact.NotEnoughInfo: "Sin confirmar", fact.Answered: "Respondida",
	},

	day: spanishDay, clock: spanishClock,
}

func spanishDay(t time.Time) string {
	months := []string{
		"enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre",
	}
	return fmt.Sprintf("%d de %s de %d", t.Day(), months[t.Month()-1], t.Year())
}

func spanishClock(t time.Time) string {
	at, half := "a las", "a.\u00a0m."
	if t.Hour()%12 == 1 {
		at = "a la"
	}
	if t.Hour() >= 12 {
		half = "p.\u00a0m."
	}
	return fmt.Sprintf("%s %s\u00a0%s %s", at, t.Format("3:04"), half, t.Format("MST"))
}

// Day writes a date in the language. It is empty for the zero Date.
func (l *labels) Day(date fact.Date) string {
	t, err := time.Parse(time.DateOnly, string(date))
	if err != nil {
		return ""
	}
	return l.day(t)
}

// other returns the language to which a page in this one links.
func (l *labels) other() *labels {
	if l == inEnglish {
		return inSpanish
	}
	return inEnglish
}
