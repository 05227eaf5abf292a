// Package language tells what language a text is in, names languages, and has the table of those that
// the program can read. A claim in any other is not checked, unless its judge reads every language.
package language

import (
	"strings"
	"unicode"

	"github.com/RadhiFadlillah/whatlanggo"
	"golang.org/x/text/unicode/norm"

	"factflow/internal/text"
)

const (
	// A long text is judged by a few windows, in bytes, spread over it: a translation often keeps an
	// English title or footer.
	windows, windowSize = 4, 600
	// fewWords is the length under which letter statistics alone mislead.
	fewWords = 12
)

// Detect returns the ISO 639-1 code of the text's language, or "" when unsure. Calling an English claim
// foreign is the worse mistake, so a few words without grammar, such as a headline, give "".
func Detect(text string) string {
	words := letterTokens(sample(text))
	joined := strings.Join(words, " ")
	script := whatlanggo.DetectScript(joined)
	if script == nil {
		return ""
	}
	if script != unicode.Latin {
		return isoCode(whatlanggo.Detect(joined).Lang)
	}

	candidates, english := byCommonWords(words)
	if candidates[whatlanggo.Eng] {
		return "en"
	}
	if len(candidates) == 0 && (len(words) < fewWords || english > 0) {
		return ""
	}
	// Lists of names and of figures have no common words either, and look like some language or other.
	if len(words) >= fewWords && (len(candidates) > 0 || isProse(words)) {
		if info := whatlanggo.Detect(joined); info.IsReliable() && info.Lang != whatlanggo.Eng {
			return isoCode(info.Lang)
		}
	}
	switch {
	case len(candidates) == 0:
		return ""
	case candidates[whatlanggo.Spa]:
		return "es" // by far the likeliest of the languages that share its words
	}
	return isoCode(whatlanggo.DetectWithOptions(joined, whatlanggo.Options{Whitelist: candidates}).Lang)
}

// sample returns a short text whole, and windows of a long one.
func sample(text string) string {
	if len(text) <= windows*windowSize {
		return text
	}
	var parts []string
	for i := range windows {
		start := i * (len(text) / windows)
		parts = append(parts, text[start:start+windowSize])
	}
	return strings.ToValidUTF8(strings.Join(parts, " "), " ")
}

// letterTokens returns what stands between the spaces of a text, less addresses, handles and figures,
// which are in no language. It serves every script, while text.Words would cut Hindi at each vowel sign.
func letterTokens(text string) (words []string) {
	for token := range strings.FieldsSeq(norm.NFC.String(strings.ReplaceAll(text, "’", "'"))) {
		if strings.Contains(token, "://") || strings.ContainsAny(token, "@#") {
			continue
		}
		word := strings.TrimFunc(token, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// isProse reports whether most words are in lower case.
func isProse(words []string) bool {
	lower := 0
	for _, word := range words {
		if word == strings.ToLower(word) {
			lower++
		}
	}
	return lower*2 > len(words)
}

// commonWords has words of grammar for the languages in Latin letters that survivors most often write.
// Letter statistics need a paragraph, and a claim is one sentence. A word that is as common in English,
// such as "a", "no" or "die", is in no list. Spanish, the likeliest, has the words of disaster aid too,
// for claims that are terse.
var commonWords = map[whatlanggo.Lang]text.Set{
	whatlanggo.Eng: text.NewSet(`the of and to is are was were be been for that this with from by at it its you your they their we
		our my i he she not will can can't cannot don't doesn't won't isn't have had if or but who what when how there after until
		only all any must should would than`),
	whatlanggo.Spa: text.NewSet(`el la los las un una de del al en y que qué por para con sin es está están fue hay se su sus mi
		mis le les lo si sí ya más pero como cómo cuando hasta este esta todos todas puede puedo pueden tiene tengo tienen va ser solo
		sólo muy porque nos sobre después ayuda asistencia dinero solicitar solicitud desastre daños vivienda casa refugio gobierno
		seguro préstamo plazo agua comida gratis`),
	whatlanggo.Por: text.NewSet(`os um uma de da dos das na nas nos ao em e que por para com sem é está estão são foi há se seu
		sua meu minha não já mais mas como quando até este esta todos pode podem tem vai ser você pelo pela`),
	whatlanggo.Fra: text.NewSet(`le la les un une de des du au aux en et que qui pour par avec sans est sont ne pas se sa ses ce
		cette il ils elle je vous nous votre vos dans sur à mais tous peut ont être été c'est n'est`),
	whatlanggo.Hat: text.NewSet(`yo li mwen ou nou yon nan pou ak se pa ki ap te gen ka kapab sa la moun tout pral si epi lè bay
		fè`),
	whatlanggo.Deu: text.NewSet(`der das den dem des ein eine einen und ist sind wird werden nicht kein keine zu zum zur von mit
		für auf im bis nach sie ich wir es sich kann können auch bei oder wenn alle nur`),
	whatlanggo.Ita: text.NewSet(`il lo la le gli un una di del della dei delle al alla ai nel nella e è che per con non si sono ha
		hanno può più anche tutti dopo`),
	whatlanggo.Nld: text.NewSet(`de het een en van dat niet geen voor zijn wordt worden op aan te tot naar ook kan kunnen ik je
		zij bij uit`),
	whatlanggo.Pol: text.NewSet(`w z na nie się jest są że dla od po przez może można oraz lub tylko będzie już czy`),
	whatlanggo.Tgl: text.NewSet(`ang ng mga sa na ay hindi para ko mo ako siya ito kung lahat po walang mula lamang`),
	whatlanggo.Vie: text.NewSet(`của và là không có được cho các những người này để với trong sẽ đã bị tôi bạn quý vị một phải khi
		đến từ`),
}

// byCommonWords returns the languages whose common words lead in the text, and the count of English ones.
func byCommonWords(words []string) (leaders map[whatlanggo.Lang]bool, english int) {
	counts := map[whatlanggo.Lang]int{}
	most := 0
	for lang := range commonWords {
		counts[lang] = countCommon(lang, words)
		most = max(most, counts[lang])
	}
	leaders = map[whatlanggo.Lang]bool{}
	for lang, count := range counts {
		if count == most && count >= 2 && count*12 >= len(words) {
			leaders[lang] = true
		}
	}
	return leaders, counts[whatlanggo.Eng]
}

// countCommon counts the words that are common in a language, less those that may be parts of names in
// an English text.
func countCommon(lang whatlanggo.Lang, words []string) int {
	foreign := lang != whatlanggo.Eng
	count, distinct := 0, text.Set{}
	for i, word := range words {
		lower := strings.ToLower(word)
		// Capitals inside a sentence mark a name, as in "El Paso" or "Des Moines".
		inName := foreign && i > 0 && word != lower && strings.ContainsFunc(word, unicode.IsLower)
		if commonWords[lang][lower] && !inName {
			count++
			distinct[lower] = true
		}
	}
	// One word, however often, or a few in a long text may be parts of names too.
	if foreign && (len(distinct) < 2 || count*8 < len(words)) {
		return 0
	}
	return count
}
