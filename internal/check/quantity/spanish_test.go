package quantity

import (
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/text"
	"factflow/internal/text/language"
)

func literal(s string) text.Literal { return language.Literal(s, language.OfClaim(s)) }

func TestFiguresCompareAcrossLanguages(t *testing.T) {
	for _, test := range []struct {
		claim, sentence string
		want            Relation
		rewritten       string
	}{
		{"El plazo vence el 13 de diciembre.", "The deadline is Dec. 13.", Agrees, "El plazo vence el 13 de diciembre."},
		{"El plazo es el 13 de diciembre.", "The deadline is Monday, Jan. 5, 2026.", Differs, "El plazo es el lunes 5 de enero de 2026."},
		{"Hay que solicitar antes del 3 de mayo.", "You must apply by May 9.", Differs, "Hay que solicitar para el 9 de mayo."},
		{"Son las tormentas del 2 al 4 de junio.", "Storms hit June 12-14.", Differs, "Son las tormentas del 12-14 de junio."},
		{"Es la lista del 2 de junio.", "The list is of June 9.", Differs, "Es la lista del 9 de junio."},
		{"El dique falló a mediados de octubre.", "The dam failed on Oct. 15.", Agrees, "El dique falló el 15 de octubre."},
		{"El centro abre los sabados.", "The center is open on Sundays.", Differs, "El centro abre los domingos."},
		{"El toque de queda empieza a las 8 de la noche.", "Curfew starts at 8 p.m.", Agrees, "El toque de queda empieza a las 8 p.m."},
		{"El refugio cierra a las ocho y media.", "The shelter closes at 6 p.m. daily.", Differs, "El refugio cierra a las 6 p.m."},
		{"El centro abre de 9 a 5.", "The center is open from 9 a.m. to 5 p.m.", Agrees, "El centro abre desde las 9 a.m. a las 5 p.m."},
		{"Hay 1.500 casas sin luz.", "1,500 homes have no power.", Agrees, "Hay 1,500 casas sin luz."},
		{"Hay 1,5 millones de casas sin luz.", "900 homes have no power.", Differs, "Hay 900 casas sin luz."},
		{"Hay 900 casas sin luz.", "1.5 million homes have no power.", Differs, "Hay 1.5 millones de casas sin luz."},
		{"FEMA aprobó más de mil millones de dólares.", "FEMA approved $1.2 billion.", Agrees, "FEMA aprobó $1.2 mil millones."},
		{"FEMA aprobó $2 billones.", "FEMA approved $2 billion.", Open, "FEMA aprobó $2 mil millones."},
		{"FEMA aprobó $2 billones.", "FEMA approved $2 million.", Differs, "FEMA aprobó $2 millones."},
		{"La ayuda no supera los $5.000.", "Aid is $3,000.", Agrees, "La ayuda alcanza $3,000."},
		{"Se dañaron doscientas cincuenta viviendas.", "More than 300 homes were damaged.", Differs, "Se dañaron más de 300 viviendas."},
		{"Tienes dos meses para apelar.", "You have 60 days to appeal.", Agrees, "Tienes 60 días para apelar."},
		{"El estado paga hasta el 75 por ciento.", "The state pays up to 90%.", Differs, "El estado paga hasta 90%."},
		{"Hay un refugio en una escuela.", "There are 3 shelters in schools.", None, "Hay un refugio en una escuela."},

		{"The deadline is Dec. 13.", "La fecha límite es el 20 de diciembre de 2025.", Differs, "The deadline is 20 December 2025."},
		{"Curfew starts at 9 p.m.", "El toque de queda empieza a las 8 de la noche.", Differs, "Curfew starts at 8 p.m."},
		{"FEMA approved $2 billion.", "FEMA aprobó 2.000 millones de dólares.", Agrees, "FEMA approved 2,000 million dollars."},
		{"The center closes at 7 p.m.", "El centro abre de 9 a. m. a 5 p. m. todos los días.", Differs, "The center closes at 5 p.m."},
		{"Hay 1.500 casas sin luz.", "Quedan 2.300 viviendas sin electricidad.", Differs, "Hay 2.300 casas sin luz."},
		{"El refugio cierra el lunes.", "El refugio cerrará el 7 de noviembre.", Differs, "El refugio cierra el 7 de noviembre."},
	} {
		got := Compare(literal(test.claim), literal(test.sentence), text.Verbatim(""), written)
		if got.Relation != test.want || got.Rewritten != test.rewritten {
			t.Errorf("%q against %q: got %v and %q, want %v and %q",
				test.claim, test.sentence, got.Relation, got.Rewritten, test.want, test.rewritten)
		}
	}
}

func TestAReasonQuotesEachSideInItsOwnLanguage(t *testing.T) {
	got := Compare(literal("Hay más de 1.500 casas sin luz."), literal("900 homes have no power."), text.Verbatim(""), written)
	if want := "the source gives “900”, not “más de 1.500”"; got.Reason != want {
		t.Errorf("got %q, want %q", got.Reason, want)
	}
}

func TestAnyRunOfSpanishWordsCanBeCompared(t *testing.T) {
	word := rapid.SampledFrom([]string{
		"el ", "del ", "al ", "de ", "a ", "las ", "los ", "no ", "no es ", "se ", "supera ", "hasta ", "entre ", "y ", "media ",
		"8 ", "13", "1.500 ", "2024 ", "mil ", "millones ", "mayo ", "lunes ", "p. m. ", "días ",
		"$", "-", "/", ":", "¿", ". ", "Ñ", "\xff", "  ", "incendio Park ",
	})
	sentence := rapid.Custom(func(t *rapid.T) (s string) {
		for _, w := range rapid.SliceOfN(word, 0, 14).Draw(t, "words") {
			s += w
		}
		return s
	})
	rapid.Check(t, func(t *rapid.T) {
		claim, source := language.Literal(sentence.Draw(t, "claim"), "es"), language.Literal(sentence.Draw(t, "source"), "es")
		if got := Compare(claim, source, source, written); got.Paired == 0 && got.Rewritten != claim.Source {
			t.Fatalf("nothing is paired, yet the claim became %q", got.Rewritten)
		}
	})
}
