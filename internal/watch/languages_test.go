package watch_test

import (
	"strings"
	"testing"

	"factflow/internal/fact"
)

func TestWhatIsNewSpeaksOfAClaimInEitherLanguage(t *testing.T) {
	const spanishClaim = "El refugio de la escuela está abierto"
	for name, c := range map[string]struct {
		claim, update string
		speaks        bool
	}{
		"English on a Spanish claim": {spanishClaim, "The school shelter has no cots left.", true},
		"Spanish on a Spanish claim": {spanishClaim, "El albergue de la escuela ya no tiene agua.", true},
		"Spanish on an English one":  {"The school shelter is open", "El albergue de la escuela ya no tiene agua.", true},
		"its zone":                   {"Hay que evacuar la zona C", "Zones B and C may go home.", true},
		"another zone":               {"Hay que evacuar la zona C", "Zone B may go home.", false},
		"another matter in English":  {spanishClaim, "The landfill is open.", false},
		"another matter in Spanish":  {"The school shelter is open", "El puente de la carretera está abierto.", false},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, fact.Claim{ID: "1", Text: c.claim})
			d.tickWith("a.txt", "Nothing yet.", "")
			news := strings.Join(newsOf(d.tickWith("b.txt", c.update, "")), "|")
			equal(t, "whether it is told", news == c.update, c.speaks)
		})
	}
}

func TestALateTranslationIsNoNews(t *testing.T) {
	const original, translated = "The shelter at Weller School is open.", "El refugio de la escuela Weller está abierto."
	d := newDesk(t, fact.Claim{ID: "1", Text: "La escuela Weller tiene un refugio"})
	d.tickWith("b.txt", original, original)
	equal(t, "events", kinds(d.tickWith("a.txt", translated, translated)), "")
}
