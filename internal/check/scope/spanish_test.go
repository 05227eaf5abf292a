package scope

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"factflow/internal/fact"
	"factflow/internal/text/language"
	"factflow/internal/text/sentence"
)

func TestSpanishNamesThePlacesThatEnglishDoes(t *testing.T) {
	g := NewGazetteer(nil)
	for spanish, english := range map[string]string{
		"Hay ayuda en Carolina del Norte y Nuevo Mexico.":     "There is aid in North Carolina and New Mexico.",
		"El Condado de Cook tiene derecho a la ayuda.":        "Cook County is entitled to aid.",
		"Abre un centro en los condados Alachua y León.":      "A center opens in Alachua and Leon counties.",
		"cerraron el condado de lee":                          "They closed Lee County.",
		"Califican los condados de Clay, El Paso y San Juan.": "So do Clay, El Paso and San Juan counties.",
		"El huracán María dañó el municipio de Bayamón.":      "Hurricane Maria damaged Bayamon Municipality.",
		"La tormenta tropical Debby causó inundaciones.":      "Tropical Storm Debby caused floods.",
		"El incendio South Fork sigue activo en Luisiana.":    "The South Fork Fire is active in Louisiana.",
		"Florida vende seguro contra inundaciones.":           "Florida sells flood insurance.",
	} {
		if diff := cmp.Diff(g.OfText(english), g.OfText(language.Literal(spanish, "es").English), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q:\n%s", spanish, diff)
		}
	}
}

func TestAListLeavesAPlaceOutInEitherLanguage(t *testing.T) {
	for _, test := range []struct{ claim, code, list, want string }{
		{"Hay ayuda en el condado de Cook.", "en", "Aid is open in Lake and Pine counties.", "Hay ayuda en el condado de Lake."},
		{"Cook County gets aid.", "es", "Hay ayuda en los condados de Lake y Pine.", "Lake County gets aid."},
		{"Pine County gets aid.", "es", "Hay ayuda en los condados de Lake y Pine.", "Pine County gets aid."},
	} {
		doc := fact.Document{Text: test.list, Language: test.code}
		doc.Sentences = sentence.Split(doc)
		got, _ := NewGazetteer(nil).Listing(language.Literal(test.claim, language.OfClaim(test.claim)), &doc, 0)
		if got.Rewritten != test.want || !got.Exhaustive {
			t.Errorf("%q against %q: got %+v, want %q from a full list", test.claim, test.list, got, test.want)
		}
	}
}
