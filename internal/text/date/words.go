package date

import (
	"strings"
	"time"
)

// months gives the first three letters of the English name for each name of a month, in English or Spanish.
var months = index(map[string]string{
	"jan": "jan january ene enero",
	"feb": "feb february febrero",
	"mar": "mar march marzo",
	"apr": "apr april abr abril",
	"may": "may mayo",
	"jun": "jun june junio",
	"jul": "jul july julio",
	"aug": "aug august ago agosto",
	"sep": "sep sept september septiembre setiembre",
	"oct": "oct october octubre",
	"nov": "nov november noviembre",
	"dec": "dec december dic diciembre",
})

var weekdays = index(map[time.Weekday]string{
	time.Monday:    "mon monday lunes",
	time.Tuesday:   "tue tues tuesday martes",
	time.Wednesday: "wed weds wednesday miércoles miercoles",
	time.Thursday:  "thu thur thurs thursday jueves",
	time.Friday:    "fri friday viernes",
	time.Saturday:  "sat saturday sábado sabado",
	time.Sunday:    "sun sunday domingo",
})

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
