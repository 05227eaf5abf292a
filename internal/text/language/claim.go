package language

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/RadhiFadlillah/whatlanggo"
	"golang.org/x/text/unicode/norm"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// undetermined is the code of a language that is none of the supported ones, but cannot be named.
const undetermined = "und"

// OfClaim returns the ISO 639-1 code of the language of a claim, a post or a sentence. Unlike Detect it always answers, and goes by
// whole words, since a few letters prove nothing. The answer is English unless the words, names aside, are clearly of another language.
func OfClaim(claim string) string {
	tokens := letterTokens(norm.NFKC.String(sample(claim)))
	words := withoutNames(tokens, slices.ContainsFunc(tokens, isSmall))
	if code := byScript(tokens, words); code != "" {
		return code
	}
	if isPlainlyEnglish(words) {
		return English
	}
	best, lead, inEnglish := english.Language, 0.0, 0.0
	for _, code := range Codes() {
		if code == English {
			continue
		}
		own, against := weigh(supported[code], words)
		if strings.ContainsAny(claim, "¿¡") {
			own++
		}
		inEnglish = max(inEnglish, against)
		if own >= 1 && own-against > lead && (against == 0 || own >= 1.5) {
			best, lead = supported[code], own-against
		}
	}
	// To refuse a claim takes more, so the words of a title do not count.
	words = withoutNames(tokens, strings.ContainsFunc(claim, unicode.IsLower))
	if code := byGrammar(words, best, inEnglish); code != "" {
		return code
	}
	if code := byLetters(words); code != "" {
		return code
	}
	return best.Code
}

// isSmall reports whether a word is in lower case though a title would give it a capital, or is English.
func isSmall(token string) bool {
	return english.Language.CommonWords[token] || len(token) > len("del") && unicode.IsLower([]rune(token)[0])
}

// withoutNames returns the words in lower case. marked says that a capital marks a name, which is left out.
func withoutNames(tokens []string, marked bool) (words []string) {
	for i, token := range tokens {
		lower := strings.ToLower(token)
		opens := i == 0 && (!text.IsCapitalized(text.At(tokens, 1)) || !inNames[lower])
		if !marked || token == lower || opens || english.Language.CommonWords[lower] {
			words = append(words, lower)
		}
	}
	return words
}

// inNames are the foreign words that names of places and people have in English too: "el paso", "fond du lac", "van nuys".
var inNames = text.NewSet(`el la los las de del y al le les des du au aux das dos do di van von der den
	san santa santo paso cruces río rio agua casa grande mesa palo alto alta boca costa vista monte sierra buena bueno nuevo nueva
	puerto isla playa loma laguna lago valle verde blanco blanca negro rancho camino calle pueblo plata oro mar sol norte sur este
	punta cabo bahía llano arroyo cañada fuego luna corona cruz fe amarillo colorado nevada florida refugio hermosa salida madera
	mariposa diablo tierra piedra piedras bonita gorda plano paseo ciudad barrio vieja viejo baja caliente dulce frio frío presidio`)

// byScript names the language of a claim that is mostly not in Latin letters.
func byScript(tokens, words []string) string {
	isForeign := func(r rune) bool {
		return r > unicode.MaxASCII && unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Common)
	}
	var foreign strings.Builder
	for _, token := range tokens {
		if strings.ContainsFunc(token, isForeign) {
			foreign.WriteString(strings.TrimFunc(token, func(r rune) bool { return r <= unicode.MaxASCII }) + " ")
		}
	}
	latin := 0
	for _, word := range words {
		if !strings.ContainsFunc(word, isForeign) && word != "fema" {
			latin += len(word) + 1
		}
	}
	// In bytes, a letter of a script that needs fewer of them counts for more.
	if foreign.Len() <= max(latin, len("μ ")) || count(words, english.Language.CommonWords) >= 2 {
		return ""
	}
	if code := isoCode(whatlanggo.Detect(foreign.String()).Lang); Unsupported(code) {
		return code
	}
	if whatlanggo.DetectScript(foreign.String()) == unicode.Latin {
		return ""
	}
	return undetermined
}

func count(words []string, set text.Set) (n int) {
	for _, word := range words {
		if set[word] {
			n++
		}
	}
	return n
}

// isPlainlyEnglish spares most English claims the look-ups in vocabularies.
func isPlainlyEnglish(words []string) bool {
	own := count(words, english.Language.CommonWords)
	for code, lang := range supported {
		if code != English && count(words, lang.CommonWords) >= own {
			return false
		}
	}
	return own*4 >= len(words)
}

// weigh returns how much the words speak for a language, and how much for English. A word that both have speaks for neither.
func weigh(lang *text.Language, words []string) (own, inEnglish float64) {
	var weak float64
	for _, word := range words {
		switch {
		case inNames[word]:
			if lang.CommonWords[word] {
				weak += 0.25
			}
		case lang.CommonWords[word]:
			own++
		case len(word) == 1:
		case english.Language.CommonWords[word]:
			inEnglish++
		case english.Language.Knows(word), isEquivalent(word, lang):
			if !lang.ToEnglish().Has(word) && !lang.ToEnglish().Has(strings.TrimSuffix(word, "s")) && !lang.IsStopWord(word) {
				inEnglish++
			}
		case lang.Knows(word):
			own++
		}
	}
	return own + min(weak, 0.75), inEnglish
}

// isEquivalent reports whether a word is on the English side of a language's glossary, which has the words of disasters.
func isEquivalent(word string, lang *text.Language) bool {
	return lang.FromEnglish().Has(word) || lang.FromEnglish().Has(strings.TrimSuffix(word, "s")) && !lang.Knows(word)
}

// byGrammar names the unsupported language whose common words a claim has, if it has clearly more of them than of
// the supported language that it is most like.
func byGrammar(words []string, rival *text.Language, inEnglish float64) string {
	best, most := "", 0
	for _, lang := range slices.Sorted(maps.Keys(claimWords)) {
		found, inLists, telling := 0, 0, text.Set{}
		for _, word := range words {
			elided, _, _ := strings.Cut(word, "'")
			listed := commonWords[lang][word] || claimWords[lang][word] || claimWords[lang][elided+"'"] && elided != word
			if !listed && !strings.ContainsAny(word, ownLetters[lang]) {
				continue
			}
			found++
			if listed {
				inLists++
			}
			if !inNames[word] && !isSupportedWord(word) {
				telling[word] = true
			}
		}
		// Articles tell nothing singly, since names have them too. Several of them bear out one word that does.
		told := len(telling) >= 2 || len(telling) == 1 && inLists >= 5
		clear := told && float64(found) > 1.5*inEnglish && found*4 >= len(words)
		if clear && inLists+len(telling) > most && found > count(words, rival.CommonWords) {
			best, most = isoCode(lang), inLists+len(telling)
		}
	}
	return best
}

// isSupportedWord reports whether a word is spelt just so in a supported language.
func isSupportedWord(word string) bool {
	for _, lang := range supported {
		if lang.CommonWords[word] || lang.ToEnglish != nil && lang.ToEnglish().Has(word) {
			return true
		}
	}
	return len(word) == 1 || english.Language.IsStopWord(word) || len(word) > 2 && english.Language.Knows(word)
}

// byLetters names the language of a whole sentence of which hardly a word is known.
func byLetters(words []string) string {
	const fewest = 5
	known := 0
	for _, word := range words {
		for _, lang := range supported {
			if lang.Knows(word) {
				known++
				break
			}
		}
	}
	if len(words) < fewest || known*fewest > len(words) || count(words, english.Language.CommonWords) > 0 {
		return ""
	}
	info := whatlanggo.Detect(strings.Join(words, " "))
	if code := isoCode(info.Lang); info.IsReliable() && Unsupported(code) {
		return code
	}
	return ""
}

// claimWords add to commonWords what a terse claim about a disaster may have instead of grammar.
var claimWords = map[whatlanggo.Lang]text.Set{
	whatlanggo.Por: text.NewSet(`o as do no é às aos pelos num numa isso ele ela eles tenho vão foram ainda hoje amanhã agora onde
		muito também depois só abrigo abrigos aberto aberta abertos fechado fechada fechados fechou ajuda dinheiro governo enchente
		furacão estrada rua ponte escola escolas pessoas moradores prazo ferver beber torneira água cidade precisa segunda-feira
		sexta-feira dá dando os sobreviventes janeiro fevereiro maio junho julho setembro outubro novembro dezembro recolher sair
		devem pode podem`),
	whatlanggo.Fra: text.NewSet(`l' d' n' qu' jusqu' s' j' a on y son mon ma mes leur leurs ces où sera seront était fait faut doit
		peuvent déjà encore aujourd'hui demain depuis chez très est-ce est-il abri abris refuge ouvert ouverte ouverts fermé fermée
		fermés fermées eau pont route école écoles argent aide donne ouragan inondation sinistrés habitants ville gratuit gratuite
		bouillir couvre-feu soir nuit robinet potable janvier février avril juin juillet août septembre octobre novembre décembre
		lundi mardi jeudi vendredi samedi dimanche est sont paie`),
	whatlanggo.Hat: text.NewSet(`a an lan yo m w pap pra ape kap gen genyen nèt kounye kounya jodi jodia demen toujou anpil ankò paske poukisa kote kilè
		èske eske fèmen femen louvri ouvri dlo lajan kay abri wout lekòl lekol manje èd siklòn siklon inondasyon gouvènman gouvenman dola bwè bouyi
		dwe bezwen kouran gratis tiyo pon`),
	whatlanggo.Deu: text.NewSet(`die in an am um war hat haben gibt muss müssen noch heute morgen jetzt mehr wegen aus über wurde
		wurden bleibt bleiben geschlossen geöffnet offen gesperrt wasser leitungswasser brücke straße schule schulen hilfe geld
		notunterkunft zahlt jeder jedem kein keine strom frist endet januar februar juni juli oktober dezember montag freitag samstag
		sonntag`),
	whatlanggo.Ita: text.NewSet(`l' dell' all' i da dal dalla degli sul sulla questo questa ancora oggi domani fino stato stata essere deve rifugio
		aperto aperta aperti chiuso chiusa chiusi chiuse acqua strada ponte scuole soldi aiuto aiuti`),
	whatlanggo.Nld: text.NewSet(`is in met er nog vandaag morgen moet heeft gesloten opvang brug`),
	whatlanggo.Pol: text.NewSet(`i do dziś jutro schronisko zamknięte otwarte woda wody pomoc`),
	whatlanggo.Tgl: text.NewSet(`at ba pa din rin daw raw lang nang may mayroon meron wala ngayon bukas hanggang dahil kami tayo kayo sila namin
		natin nila niya sarado tubig tulong pera bahay baha bagyo tulay kalsada libre libreng pagkain kailangan puwede pwede nagbibigay saan`),
	whatlanggo.Ind: text.NewSet(`sampai hari karena sudah belum tidak ditutup dibuka banjir jembatan bantuan`),
	whatlanggo.Som: text.NewSet(`waa waxaa waxay ayaa iyo oo ilaa maanta berri xiran xiray furan biyaha lacag`),
	whatlanggo.Tur: text.NewSet(`kadar bugün yarın kapalı açık köprü yardım yok`),
	whatlanggo.Vie: text.NewSet(`khong cua va duoc nhung nguoi nuoc tien dang dong mo cau duong truong tru noi cho da se bi nha`),
}

// ownLetters are those that a language has and no supported one does.
var ownLetters = map[whatlanggo.Lang]string{
	whatlanggo.Por: "ãõç", whatlanggo.Fra: "çèêàâîôûœ", whatlanggo.Hat: "èò", whatlanggo.Deu: "äöß", whatlanggo.Ita: "àèìòù",
	whatlanggo.Tur: "ğış", whatlanggo.Pol: "ąćęłńśźż", whatlanggo.Vie: "ăâđêôơưàãạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ",
}
