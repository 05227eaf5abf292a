// Package spanish has all that the program knows of Spanish, as it is written in the United States and Puerto Rico: its words and
// sentences, the wording of its figures, the grammar of its posts, and a glossary. Every rule also takes words without their accents.
package spanish

import (
	"maps"
	"slices"
	"strings"
	"time"

	"factflow/internal/text"
)

// Language is Spanish.
var Language = &text.Language{
	Code:        "es",
	CommonWords: commonWords,
	Knows:       knows,
	ToEnglish:   toEnglish,
	FromEnglish: fromEnglish,

	Pieces:     pieces,
	WordFigure: wordFigure,
	Fit:        fit,

	Months:       months,
	Weekdays:     weekdays,
	Cardinals:    cardinals,
	Scales:       scales,
	Ordinals:     ordinals,
	Denominators: denominators,

	IsNegation: isNegation,
	IsStopWord: isStopWord,
	Stem:       stem,

	Sentences: sentenceRules,
	Reports:   reportRules,
	Posts:     postRules,
}

var (
	months = text.Numbered(time.January, `enero/ene febrero/feb marzo/mar abril/abr mayo/may junio/jun julio/jul agosto/ago
		septiembre/setiembre/sep/sept octubre/oct noviembre/nov diciembre/dic`)
	weekdays = withUnaccented(text.Numbered(time.Sunday,
		`domingo/domingos/dom lunes/lun martes miércoles/mié/miérc jueves/jue viernes/vie sábado/sábados/sáb`))

	cardinals = func() map[string]float64 {
		all := text.Numbered(0.0, `cero uno/una/un dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis
			diecisiete dieciocho diecinueve veinte veintiuno/veintiuna/veintiún veintidós veintitrés veinticuatro veinticinco veintiséis
			veintisiete veintiocho veintinueve`)
		for word, tens := range text.Numbered(3.0, "treinta cuarenta cincuenta sesenta setenta ochenta noventa") {
			all[word] = 10 * tens
		}
		return withUnaccented(all)
	}()
	// A "billón" is a million millions.
	scales = withUnaccented(map[string]float64{
		"docena": 12, "docenas": 12, "mil": 1e3, "millón": 1e6, "millones": 1e6, "millardo": 1e9, "millardos": 1e9, "billón": 1e12, "billones": 1e12,
	})
	ordinals = withUnaccented(text.Numbered(1.0, `primero/primera/primer segundo/segunda tercero/tercera/tercer cuarto/cuarta quinto/quinta
		sexto/sexta séptimo/séptima octavo/octava noveno/novena décimo/décima`))
	denominators = text.Numbered(2.0, "mitad tercio/tercios cuarto/cuartos quinto/quintos")
)

// withUnaccented adds to a table each word as it is typed without accents.
func withUnaccented[M ~map[string]T, T any](table M) M {
	for word, value := range maps.Clone(table) {
		table[text.Unaccented(word)] = value
	}
	return table
}

func newSet(list string) text.Set { return withUnaccented(text.NewSet(list)) }

// commonWords leaves out what is as common in English, such as "a", "no", "me" and "son".
var commonWords = newSet(`el la los las un una unos unas de del al en y que qué por para con es está están estaba estará fue fueron será hay se su
	sus mi mis tu tus le les lo si ya más pero como cuando dónde cuál cuánto cuántos cuántas quién hasta desde este esta estos estas ese esa eso esto
	todo todos todas puede puedo pueden puedes tiene tengo tienen tienes ser muy porque nos sobre después antes también todavía aún hoy mañana ahora
	sigue siguen nadie nada ningún ninguna ni entre cada aquí hacia según xq pq
	cuánta cuáles`)

var negations = newSet("no ni nunca jamás tampoco nadie nada ningún ninguno ninguna")

func isNegation(word string) bool { return negations[word] }

// stopWords leaves out "estado", which is mostly a state.
var stopWords = newSet(`a al ante con contra de del desde durante e el en entre hacia hasta la las lo los o para por según sin sobre tras u un una unas
	uno unos y ni no que pero porque pues si como cuando donde quien quienes cual cuales cuyo cuya mientras aunque más muy ya también tan así aquí allí
	yo tú él ella ellos ellas usted ustedes nosotros nosotras me te se le les nos mi mis tu tus su sus nuestro nuestra nuestros nuestras
	este esta esto estos estas ese esa eso esos esas aquel aquella todo toda todos todas otro otra otros otras algún alguno alguna algunos algunas
	cada cualquier mismo misma ambos solo
	qué quién quiénes cuál cuáles cuándo dónde cómo cuánto cuánta cuántos cuántas sí ahí allá sino mismos mismas ambas cuyos cuyas
	está estás esté habido tenido teniendo tengas tendría puedas q pa xq pq
	ser es son soy eres somos era eran fue fueron será serán sería serían sea sean sido siendo estar estoy estamos están estaba estaban estuvo
	estuvieron estará estarán estén haber hay he has ha hemos han había habían hubo habrá haya hayan tener tengo tienes tiene tenemos tienen tenía
	tenían tuvo tuvieron tendrá tendrán tenga tengan va van vas voy puede pueden puedo puedes podrá podrán pueda puedan`)

func isStopWord(word string) bool { return stopWords[word] }

// endings are seldom those of an English word.
var endings = strings.Fields("ción ciones cion idad idades mente ando iendo ados adas idos idas aron ieron amos")

// knows reports whether a word is in the glossary in some form, or is shaped as only a Spanish one is.
func knows(word string) bool {
	if stopWords[word] || commonWords[word] || commonVerbs[word] || toEnglish().Has(word) || strings.ContainsAny(word, "ñáíóú") {
		return true
	}
	for _, ending := range endings {
		if len(word) > len(ending)+2 && strings.HasSuffix(word, ending) {
			return true
		}
	}
	const shortestInflected = 5
	return len(word) >= shortestInflected && slices.ContainsFunc(entriesFor(word), toEnglish().Has)
}
