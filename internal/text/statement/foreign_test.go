package statement

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestASpanishPostBecomesPlainStatements(t *testing.T) {
	for post, want := range map[string]string{
		"El refugio está abierto.":                                  "El refugio está abierto.",
		"¿Está abierto el refugio?":                                 "Está abierto el refugio.",
		"oigan dicen q fema da $750 pa la renta jaja 😂":             "FEMA da $750 para la renta.",
		"¿Es cierto que cerraron el puente?":                        "Cerraron el puente.",
		"EL PUENTE NO ESTA CERRADO, VERDAD?":                        "El puente no esta cerrado.",
		"El alcalde dice que no hay agua.":                          "El alcalde dice que no hay agua.",
		"alguien sabe donde hay hielo":                              "¿Donde hay hielo?",
		"El refugio está abierto y acepta mascotas.":                "El refugio está abierto. | El refugio acepta mascotas.",
		"FEMA paga el hotel, pero la SBA no da becas.":              "FEMA paga el hotel. | La SBA no da becas.",
		"El puente está cerrado en Texas y no hay luz.":             "El puente está cerrado en Texas. | No hay luz (Texas).",
		"Los dueños y los inquilinos pueden solicitar ayuda.":       "Los dueños y los inquilinos pueden solicitar ayuda.",
		"El refugio ofrece comida y ayuda legal gratis.":            "El refugio ofrece comida y ayuda legal gratis.",
		"Algunos refugios abren hoy y aceptan a las mascotas.":      "Algunos refugios abren hoy y aceptan a las mascotas.",
		"El centro abre hoy. Cierra a las cinco.":                   "El centro abre hoy. Cierra a las cinco.",
		"Si el río sube, cierran la calle y abren el otro refugio.": "Si el río sube, cierran la calle y abren el otro refugio.",
	} {
		if got := strings.Join(Parts(Plain(post)), " | "); got != want {
			t.Errorf("%q: got %q, want %q", post, got, want)
		}
	}
}

func TestASpanishQuestionIsOpenOnlyWithAQuestionWord(t *testing.T) {
	for post, want := range map[string]bool{
		"¿Dónde está el refugio?": true, "cuando abre el refugio": true, "a que hora cierra el centro?": true,
		"cuanto paga fema por la casa": true,
		"Si perdí mi casa, ¿qué hago?": true, "¿Hasta cuándo hay toque de queda?": true,
		"¿Hay toque de queda?": false, "Cuando llueve, ¿se inunda la calle?": false, "como 300 casas se quemaron?": false,
		"Quien solicite hoy recibe la ayuda.": false, "cuando llueve se inunda la calle": false,
	} {
		if got := IsOpenQuestion(Plain(post)); got != want {
			t.Errorf("%q: got %v", post, got)
		}
	}
}

func TestFindLeavesOutSpanishCourtesies(t *testing.T) {
	statements, leftOut := Find("Buenos días a todos. El Dr. Ruiz abrió la clínica a las 8 a. m. del lunes. " +
		"¿Hay agua en el centro? ¡Que Dios los bendiga!")
	want := [][]string{
		{"El Dr. Ruiz abrió la clínica a las 8 a. m. del lunes.", "Hay agua en el centro."},
		{"Buenos días a todos.", "¡Que Dios los bendiga!"},
	}
	if diff := cmp.Diff(want, [][]string{statements, leftOut}); diff != "" {
		t.Error(diff)
	}
}
