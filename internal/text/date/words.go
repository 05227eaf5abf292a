package date

import (
	"strings"
	"time"

	"factflow/internal/text/language"
)

// months gives the first three letters of the English name for each name of a month, and weekdays the day for each of its
// names. A date is read without knowing its language, so they have those of all.
var months, weekdays = func() (map[string]string, map[string]time.Weekday) {
	months, weekdays := map[string]string{}, map[string]time.Weekday{"weds": time.Wednesday}
	for _, code := range language.Codes() {
		lang, _ := language.Find(code)
		for name, month := range lang.Months {
			months[name] = strings.ToLower(month.String()[:3])
		}
		for name, day := range lang.Weekdays {
			if !strings.HasSuffix(name, "days") { // "Mondays" are no date
				weekdays[name] = day
			}
		}
	}
	return months, weekdays
}()

// respelled puts the Spanish parts of a date, in lower case, as English has them.
var respelled = strings.NewReplacer(
	"12 de la noche", "midnight", " de la mañana", " am", " de la manana", " am", " de la madrugada", " am", " de la tarde", " pm",
	" de la noche", " pm", " del mediodía", " pm", " del mediodia", " pm",
	"primero de ", "1 de ", "1.º", "1", "1º", "1", "1°", "1", "1ro ", "1 ",
	"hora estándar del ", "hora del ", "hora de verano del ", "hora del ",
)

// fillers stand among a date's parts and add nothing: the ends of ordinals, the T of ISO 8601, and small words.
var fillers = index(map[bool]string{true: "st nd rd th t at on of the today de del a la las el hoy"})

// index turns lists of names, separated by spaces, into a table by name.
func index[T comparable](lists map[T]string) map[string]T {
	table := map[string]T{}
	for value, names := range lists {
		for name := range strings.FieldsSeq(names) {
			table[name] = value
		}
	}
	return table
}
