package sentence

import (
	"strings"
	"testing"

	"factflow/internal/fact"
)

func TestSpanishSentencesEndWhereTheyShould(t *testing.T) {
	for _, want := range []string{
		"La Sra. Ruiz vive en la Avda. Central, núm. 12.|¿Hay luz?|¡No salga!",
		"Abre de 9 a. m. a 5 p. m. de lunes a viernes.|Cierra a las 2 p. m.|Los domingos no abre.",
		"El gobierno de EE. UU. aprobó $1.500 el 13 de dic. de 2024.|Él lo confirmó.",
		"Evacue la zona A.|El Dr. J. Pérez atiende en el km. 4 de la Carr. 2.",
		"Traiga agua, pilas, etc.|No traiga muebles.",
	} {
		doc := fact.Document{Text: strings.ReplaceAll(want, "|", " "), Language: "es"}
		var got []string
		for _, s := range Split(doc) {
			got = append(got, s.In(doc.Text))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
