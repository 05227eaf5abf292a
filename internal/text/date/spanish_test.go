package date

import (
	"testing"
	"time"

	"factflow/internal/fact"
)

func moment(when fact.When) string {
	if when.Issued.IsZero() {
		return string(when.Date)
	}
	return when.Issued.Format(time.RFC3339)
}

func TestASpanishHeadGivesItsTime(t *testing.T) {
	for line, want := range map[string]string{
		"Publicado el 13 de diciembre de 2024":                                        "2024-12-13",
		"Fecha de publicacion: 1.º de mayo de 2025":                                   "2025-05-01",
		"Fecha: primero de mayo del 2025":                                             "2025-05-01",
		"Última actualización: lunes, 10 de marzo de 2025 a las 8 de la noche":        "2025-03-10T20:00:00Z",
		"Actualizado el 10 de marzo de 2025, 7:15 p. m., hora del centro":             "2025-03-10T19:15:00-05:00",
		"Actualizado: 10 de enero de 2025, 6 de la mañana hora estándar del este":     "2025-01-10T06:00:00-05:00",
		"mar, 11 mar 2025 14:30:00 -0400":                                             "2025-03-11T14:30:00-04:00",
		"mié, 13 ago 2025 09:00:00 GMT":                                               "2025-08-13T09:00:00Z",
		"SAN JUAN, Puerto Rico, 3 de octubre de 2024 – Los refugios siguen abiertos.": "2024-10-03",
		"Fecha límite: 13 de diciembre de 2024":                                       "",
		"El refugio cierra el 13 de diciembre de 2024":                                "",
	} {
		if got := moment(Parser{}.Head([]string{line})); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestASpanishFileNameGivesItsDay(t *testing.T) {
	for _, name := range []string{"aviso-13-de-diciembre-de-2024", "boletin_13_dic_2024", "Comunicado diciembre 13 2024"} {
		if got := moment(Parser{}.InName(name)); got != "2024-12-13" {
			t.Errorf("%q: got %q", name, got)
		}
	}
}
