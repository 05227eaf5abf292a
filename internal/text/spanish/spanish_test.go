package spanish

import (
	"strings"
	"testing"
)

func TestEveryEntryHasBothSides(t *testing.T) {
	for _, entries := range []string{glossaryFile, fixedPhrases, figureWords} {
		for left, right := range pairs(entries) {
			spaced := left != strings.TrimSpace(left) || right != strings.TrimSpace(right)
			if left == "" || right == "" || strings.ContainsAny(left+right, "=;,") || spaced {
				t.Errorf("%q = %q", left, right)
			}
		}
	}
}

func TestTheGlossaryFindsEveryFormOfAWord(t *testing.T) {
	for written, want := range map[string]string{
		"casas": "home", "casos": "case", "luces": "power", "inundacion": "flood", "entró": "enter", "cerraron": "close",
		"extenderán": "extend", "toque de queda": "curfew", "tormentas tropicales": "tropical storm", "guagua": "bus", "evacuadas": "evacuate",
	} {
		got, n := toEnglish().Opening(Language.Keywords(written))
		if n == 0 || got[0] != want {
			t.Errorf("%q: got %q, want %q first", written, got, want)
		}
	}
}

func TestALiteralHasTheFormsThatTheEnglishRulesRead(t *testing.T) {
	for spanish, want := range map[string]string{
		"1.500,25 y 1,500.25 y 1,5 y 0.125":           "1,500.25 and 1,500.25 and 1.5 and 0.125",
		"dos mil quinientos, mil millones, un billón": "2,500, one billion, one trillion",
		"un millón y medio de casas":                  "one and a half million of homes",
		"llame al 1.800.621.3362":                     "call 1.800.621.3362",
		"del 13 al 16 de julio de 2024":               "from 13 July to 16 July 2024",
		"hasta el lunes, 1.º de mayo":                 "until Monday 1 May",
		"a las 12 de la noche o a la una y media":     "at midnight or at 1:30",
		"para las 8 familias de la zona A":            "for 8 families of the zone A",
		"¿Ya venció el plazo en Carolina del Sur?":    "Has expired the deadline in South Carolina?",
		"el domingo 15, a más tardar a las 8 p. m.":   "on Sunday the 15th, no later than 8 p.m.",
		"la 1 y la 32, hasta la calle 23":             "highway 1 and highway 32, until the 23rd Street",
		"el puente Paso del Norte esta cerrado":       "the bridge Paso del Norte is closed",
	} {
		if got := Language.Literal(spanish).English; got != want {
			t.Errorf("%q: got %q, want %q", spanish, got, want)
		}
	}
}

func TestALiteralLeadsBackToItsSource(t *testing.T) {
	literal := Language.Literal("¿Se cerró antes del día 13 de diciembre?")
	start := strings.Index(literal.English, "before")
	if got, want := literal.Quote(start, len(literal.English)-len("?")), "antes del día 13 de diciembre"; got != want {
		t.Errorf("got %q from %q, want %q", got, literal.English, want)
	}
}
