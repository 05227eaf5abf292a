// Package repeat tells whether two claims report the same rumor. Vectors find the likely pairs, code rules out those with
// other figures, places or times, and a verifier reads the rest in both directions.
package repeat

import (
	"slices"
	"strings"
	"unicode"

	"factflow/internal/check/quantity"
	"factflow/internal/text"
	"factflow/internal/text/english"
	"factflow/internal/text/language"
	"factflow/internal/text/statement"
)

// report is a claim, made ready to be set against others.
type report struct {
	// rumor is what the verifier reads: the claim in plain words, without hearsay.
	rumor string
	// code is that of its language. One that the program cannot read is only ever the same as its own words.
	code string
	// english is rumor word by word in English, and the other fields are found in it.
	english string
	words   []word
	figures []quantity.Figure
	// asks is what an open question asks for, such as "where". It is empty for any other claim.
	asks string
}

type word struct {
	text.Word
	// key is in lower case and without accents or a possessive ending.
	key    string
	isName bool
	// opens says that it starts a sentence, so that its capital proves little.
	opens bool
}

var wordSplitter = text.Splitter{Contractions: true, Figures: true}

func newReport(claim string) report {
	code := language.OfClaim(claim)
	if language.Unsupported(code) {
		return readRumor(claim, code)
	}
	lang, _ := language.Find(code)
	return readRumor(statement.Rumor(claim, lang), code)
}

func readRumor(rumor, code string) report {
	r := report{rumor: rumor, code: code, english: language.Literal(rumor, code).English}
	r.figures = quantity.Find(r.english, "")
	r.words = wordsOf(r.english)
	if statement.IsOpenQuestion(rumor) {
		r.asks = questionOf(r.words)
	}
	return r
}

// wordsOf takes a capital for the mark of a name, except where it opens a sentence or where nearly every word has one.
func wordsOf(s string) (words []word) {
	small := 0
	for w := range wordSplitter.Words(s) {
		key := strings.TrimSuffix(text.Unaccented(text.Lower(w.Text)), "'s")
		opens := len(words) == 0 || strings.ContainsAny(s[words[len(words)-1].End:w.Start], ".!?:") && len(words[len(words)-1].key) > 3
		words = append(words, word{Word: w, key: key, opens: opens, isName: text.IsCapitalized(w.Text) && (!opens || !isOrdinary(key))})
		if unicode.IsLower(rune(w.Text[0])) {
			small++
		}
	}
	for i, w := range words {
		// The first word of "Pine Hollow" or "Mirror Lake" is an ordinary one.
		if next := text.At(words, i+1); w.opens && next.isName && s[w.End:next.Start] == " " {
			w.isName, words[i].opens = true, kinds[next.key] == ""
		}
		isTime := english.Language.Months[w.key] != 0 || isWeekday(w.key)
		isGrammar := english.Language.IsStopWord(w.key) || english.Language.CommonWords[w.key] || strings.Contains(w.key, "'") && w.opens
		words[i].isName = w.isName && small > 0 && !isTime && !isGrammar && len(w.key) > 1
	}
	return words
}

func isWeekday(key string) bool {
	_, ok := english.Language.Weekdays[key]
	return ok
}

// isOrdinary reports whether a word is known in lower case, or is shaped as few names are.
func isOrdinary(key string) bool {
	hasEnding := func(ending string) bool { return strings.HasSuffix(key, ending) }
	return english.Language.Knows(key) || english.Language.Knows(english.Language.Stem(key)) || slices.ContainsFunc(ordinaryEndings, hasEnding)
}

var ordinaryEndings = strings.Fields("s ing ed ly tion ment ity")

var questionWords = text.NewTable(map[string]string{
	"when": "when, what time, what day, what hour, how soon", "where": "where", "why": "why", "who": "who, whom",
	"how much": "how much, how many", "how long": "how long, until when", "what": "what, which, how",
})

func questionOf(words []word) string {
	for i, w := range words {
		for _, phrase := range []string{w.key + " " + text.At(words, i+1).key, w.key} {
			if asks := questionWords[phrase]; asks != "" {
				return asks
			}
		}
	}
	return "what"
}

// wording is the same for two reports that differ only in case, accents and punctuation.
func (r report) wording() string {
	return r.asks + " " + strings.Join(strings.Fields(text.Unaccented(strings.ToLower(strings.ReplaceAll(r.rumor, ", ", " ")))), " ")
}
