package spanish

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

var (
	monthNames   = strings.Fields("enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre")
	weekdayNames = strings.Fields("domingo lunes martes miércoles jueves viernes sábado")
)

// figureWords has the Spanish of the words that go with a figure. Its entries are written as the glossary's are, English first.
//
//go:embed wording.txt
var figureWords string

var inSpanish = sync.OnceValue(func() map[string]string {
	table := map[string]string{"on": "", "the": "", "next": "", "last": "", "this": "", "o'clock": ""}
	for english, own := range pairs(figureWords) {
		table[english] = own
	}
	for name, month := range english.Language.Months {
		table[name] = monthNames[month-1]
	}
	for name, day := range english.Language.Weekdays {
		table[name] = "el " + weekdayNames[day]
		if strings.HasSuffix(name, "days") {
			table[name] = "los " + strings.TrimSuffix(weekdayNames[day], "s") + "s"
		}
	}
	return table
})

const (
	anyMonth   = `(enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre)`
	daysInDate = `(\d\d?(?:[-–]\d\d?)?)(?:st|nd|rd|th)?`
)

// reorderings put the words of a figure, once each is in Spanish, into the Spanish order.
var reorderings = []struct {
	from *regexp.Regexp
	to   string
}{
	{regexp.MustCompile(`\b` + daysInDate + ` (?:de )?` + anyMonth), "el $1 de $2"},
	{regexp.MustCompile(anyMonth + `\.? ` + daysInDate + `\b`), "el $2 de $1"},
	{regexp.MustCompile(anyMonth + `\.?,? (\d{4})`), "$1 de $2"},
	{regexp.MustCompile(`(lunes|martes|miércoles|jueves|viernes|sábado|domingo)\.?,? el (\d)`), "$1 $2"},
	{regexp.MustCompile(`(?i)\b(\d\d?(?::\d\d)?(?: ?[ap]\.?m\b| de la (?:mañana|tarde|noche))|\d\d?:\d\d)`), "las $1"},
	{regexp.MustCompile(`\blas 1([ :])`), "la 1$1"},
	{regexp.MustCompile(`(^|[^\d.,])1 millones`), "${1}1 millón"},
	{regexp.MustCompile(`\b(un|medio) millones`), "$1 millón"},
	{regexp.MustCompile(`\bde-`), "de "},
	{regexp.MustCompile(`millones (dólares|galones|acres|libras|litros|toneladas|yardas|pies)`), "millones de $1"},
}

var bareHour = regexp.MustCompile(`(\d\d?) o'clock`)

// wordFigure returns the Spanish for an English figure or its bound: "hasta el 13 de diciembre" for "through Dec. 13".
func wordFigure(figure string) string {
	const longest = 3
	figure = bareHour.ReplaceAllString(figure, "$1:00")
	var words []text.Word
	for word := range (text.Splitter{Contractions: true, Initials: true}).Words(figure) {
		words = append(words, word)
	}
	var out strings.Builder
	done := 0
	for i := 0; i < len(words); i++ {
		for last := min(i+longest, len(words)) - 1; last >= i; last-- {
			if own, ok := inSpanish()[text.Lower(figure[words[i].Start:words[last].End])]; ok {
				out.WriteString(figure[done:words[i].Start] + own)
				done, i = words[last].End, last
				break
			}
		}
	}
	figure = strings.Join(strings.Fields(out.String()+figure[done:]), " ")
	for _, r := range reorderings {
		figure = r.from.ReplaceAllString(figure, r.to)
	}
	return figure
}

var (
	contractions = strings.NewReplacer(" de el ", " del ", " a el ", " al ", " De el ", " Del ", " A el ", " Al ")
	// needsDe ends a number that takes "de" before what it counts.
	needsDe = regexp.MustCompile(`(?i)(?:ll[oó]n|llones|docenas?)$`)
)

// fit returns the words that replace old, followed by the text after them, with the contractions and the "de" that they need.
func fit(before, old, words, after string) string {
	words = contractions.Replace(" " + words)[1:]
	rest, hasArticle := strings.CutPrefix(words, "el ")
	// The old words may begin inside "del" or "al".
	contracted := strings.HasPrefix(old, "l ") && before != ""
	switch {
	case contracted && hasArticle:
		words = "l " + rest
	case contracted:
		words = " " + words
	case hasArticle && strings.HasPrefix(old, "del "):
		words = "del " + rest
	}
	next := text.At(strings.Fields(after), 0)
	switch had, has := needsDe.MatchString(old), needsDe.MatchString(words); {
	case had && !has && next == "de" && !strings.Contains(words, "$"):
		after = strings.Replace(after, " de", "", 1)
	case has && !had && strings.HasPrefix(after, " ") && !stopWords[strings.ToLower(next)] && !strings.Contains(words, "$"):
		after = " de" + after
	}
	return words + after
}
