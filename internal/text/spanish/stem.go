package spanish

import (
	"strings"

	snowball "github.com/kljensen/snowball/spanish"

	"factflow/internal/text"
)

// accentedEndings are those that the Snowball algorithm knows only with their accent.
var accentedEndings = [][2]string{{"acion", "ación"}, {"ucion", "ución"}, {"ira", "irá"}, {"iras", "irás"}, {"iran", "irán"}, {"ian", "ían"}}

// irregular gives the stems that change within a verb, or between a verb and its participle, the stem of the infinitive.
var irregular = text.NewTable(map[string]string{
	"abr": "abiert", "reabr": "reabiert", "cerr": "cierr", "cubr": "cubiert", "extend": "extiend", "comenz": "comienz, comienc",
	"empez": "empiez, empiec", "aprob": "aprueb", "devolv": "devuelv, devuelt", "volv": "vuelv, vuelt", "herv": "hierv, hirv",
	"perd": "pierd", "ped": "pid", "segu": "sig, sigu, seg", "consegu": "consig, consigu, conseg", "mor": "muer, mur, muert",
	"requer": "requier", "atend": "atiend", "encontr": "encuentr", "neg": "nieg", "serv": "sirv", "llov": "lluev", "mostr": "muestr",
	"advert": "adviert", "recomend": "recomiend", "inclu": "incluy", "destru": "destruy", "distribu": "distribuy", "dorm": "duerm",
	"manten": "mantien, manteng, mantendr, mantuv", "obten": "obtien, obteng, obtendr, obtuv", "conten": "contien", "mov": "muev",
	"ofrec": "ofrezc", "permanec": "permanezc", "inscrib": "inscrit", "calific": "califiqu", "aplic": "apliqu", "busc": "busqu",
})

// stem gives a word the same stem with and without its accents.
func stem(word string) string {
	word = text.Unaccented(word)
	if text.HasDigit(word) {
		return word
	}
	for _, ending := range accentedEndings {
		if rest, ok := strings.CutSuffix(word, ending[0]); ok && len(rest) > 2 {
			word = rest + ending[1]
			break
		}
	}
	root := snowball.Stem(word, true)
	// Without its accent, "abrió" keeps an i that "abrir" has not.
	if len(root) > len("abr") {
		root = strings.TrimSuffix(root, "i")
	}
	if regular, ok := irregular[root]; ok {
		return regular
	}
	return root
}
