package spanish

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"factflow/internal/text"
)

var (
	digits = regexp.MustCompile(`^\d+(?:[.,]\d+)*`)
	// Spanish in the United States has both "1.500,25" and "1,500.25". A mark before exactly three digits parts thousands.
	continental = regexp.MustCompile(`^(?:[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|\d+,\d\d?|0,\d+)$`)
	swapMarks   = strings.NewReplacer(".", ",", ",", ".")

	hundreds = text.Numbered(1.0, `cien/ciento doscientos/doscientas trescientos/trescientas cuatrocientos/cuatrocientas
		quinientos/quinientas seiscientos/seiscientas setecientos/setecientas ochocientos/ochocientas novecientos/novecientas`)
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	scaleNames   = map[float64]string{12: "dozen", 1e3: "thousand", 1e6: "million", 1e9: "billion", 1e12: "trillion"}
)

// number reads digits or number words, with their scale.
func (r *reader) number(i int) (string, int) {
	english, next := r.numeral(i)
	if r.is(i, "medio", "media") && scales[r.key(i+1)] > 0 {
		english, next = "half a", i+1
	}
	scale, end := r.scale(max(i, next))
	switch {
	case scale == "" && (next == i+1 && cardinals[r.key(i)] == 1 || r.after(i, "tres cuartos") > 0 || r.after(i, "tres cuartas") > 0):
		return "", 0 // an article, or a fixed phrase
	case scale == "":
		return english, next
	case next == 0 && strings.HasSuffix(r.key(i), "s"):
		return "", 0 // "millones de personas" gives no number
	case next == 0:
		english = "one"
	}
	if half := r.after(end, "y medio"); half > 0 {
		return english + " and a half " + scale, half
	}
	return english + " " + scale, end
}

// numeral reads digits, or the words of a number below a million. A round number of thousands leaves "mil" to scale.
func (r *reader) numeral(i int) (string, int) {
	key := r.key(i)
	switch {
	case isDigit(key) && continental.MatchString(key):
		return swapMarks.Replace(key), i + 1
	case isDigit(key):
		return key, i + 1
	case r.is(i-1, "por") && key == "ciento", r.capital(i) && !r.opens(i) && !r.shouted:
		return "", 0
	}
	value, next := r.belowThousand(i)
	if r.is(next, "mil") {
		if rest, end := r.belowThousand(next + 1); rest > 0 {
			return strconv.Itoa(max(value, 1)) + "," + strconv.Itoa(1000 + rest)[1:], end
		}
	}
	switch {
	case next == i:
		return "", 0
	case value < len(smallNumbers):
		return smallNumbers[value], next
	}
	return strconv.Itoa(value), next
}

// belowThousand reads "doscientos treinta y cinco". If there is no number, next is i.
func (r *reader) belowThousand(i int) (value, next int) {
	if n := hundreds[r.key(i)]; n > 0 {
		value, i = 100*int(n), i+1
	}
	n, ok := cardinals[r.key(i)]
	if !ok {
		return value, i
	}
	if ones := cardinals[r.key(i+2)]; n >= 30 && r.is(i+1, "y") && ones >= 1 && ones <= 9 {
		return value + int(n+ones), i + 3
	}
	return value + int(n), i + 1
}

func (r *reader) scale(i int) (english string, next int) {
	if r.is(i, "mil") && r.is(i+1, "millones") {
		return "billion", i + 2
	}
	return scaleNames[scales[r.key(i)]], i + 1
}

// isFigure reports whether a number or a sum of money starts at token i.
func (r *reader) isFigure(i int) bool {
	_, next := r.number(i)
	return next > 0 || r.is(i, "$")
}

// isAmount also takes "un año" and "el 75 %", but no year.
func (r *reader) isAmount(i int) bool {
	isYear := len(r.key(i)) == 4 && r.integer(i) > 1900 && r.integer(i) < 2100 && !r.isContent(i+1)
	isShare := r.is(i, "el") && r.isFigure(i+1) && (r.is(i+2, "%") || r.after(i+2, "por ciento") > 0)
	return r.isFigure(i) && !isYear || r.is(i, "un", "una") || isShare
}

// integer returns the value of a token of digits alone, or 0.
func (r *reader) integer(i int) int {
	n, _ := strconv.Atoi(r.key(i)) // anything else gives 0
	return n
}

// rangeEnd returns the token after the figure, date or hour that starts at i, or 0.
func (r *reader) rangeEnd(i int) int {
	_, hour := r.clock(i)
	_, day := r.date(i)
	_, number := r.number(r.skip(i, "$"))
	if r.isMonthOrWeekday(i) {
		return max(day, i+1)
	}
	return max(hour, day, number)
}

// opensRange reports whether the tokens from i on are two figures with "a" or "hasta" between them.
func (r *reader) opensRange(i int) bool {
	next := r.rangeEnd(i)
	if next == 0 {
		return false
	}
	next = r.skip(next, ".")
	return r.is(next, "a", "hasta") && (r.rangeEnd(next+1) > 0 || r.is(r.skip(next+1, "el", "la"), "mediodia", "medianoche"))
}

// inRange reports whether token i stands between the ends of a range, as the second "a" of "de las 9 a. m. a las 5 p. m." does.
func (r *reader) inRange(i int) bool {
	const longestStart = 12
	for at := i - 2; at >= max(0, i-longestStart); at-- {
		next := r.rangeEnd(at + 1)
		if r.is(at, "de", "desde") && next > 0 && r.skip(next, ".") == i && !r.isDate(at+1) {
			return true
		}
	}
	return false
}

var durations = newSet("minuto hora día noche semana mes año década")

// besideFigure reads the small words that mean something else next to a figure.
func (r *reader) besideFigure(i int) (string, int) {
	switch {
	case r.is(i, "de", "desde") && r.opensRange(i+1):
		return "from", i + 1
	case r.is(i, "de") && (scales[r.key(i-1)] > 0 && r.isContent(i+1) || r.is(i-2, "el") && isDigit(r.key(i-1)) && r.isName(i+1)):
		return "", i + 1 // "2 millones de casas", "el 237 de Main Street"
	case r.is(i, "el", "los", "las") && i > 0 && r.isFigure(i+1):
		return "", i + 1 // "supera los $500"
	case r.is(i, "la") && r.integer(i+1) > 0 && !r.isContent(i+2):
		return "highway", i + 1 // "cerraron la 32"
	case r.is(i, "calle") && r.integer(i+1) > 0 && !r.countsAt(i+2):
		return humanize.Ordinal(r.integer(i+1)) + " Street", i + 2
	case r.is(i, "a") && r.is(i-1, "tardar"):
		return "", i + 1
	case r.is(i, "a") && r.isHour(i+1) && !r.inRange(i):
		return "at", i + 1
	case r.is(i, "hasta") && r.isAmount(r.skip(i+1, "los", "las", "de")) && !r.isHour(i+1) && !r.inRange(i):
		return "up to", r.skip(i+1, "de", "el")
	case r.is(i, "para") && (r.isDate(i+1) || r.isHour(i+1) || r.isMonthOrWeekday(i+1)) && !isParticiple(r.key(i-1)):
		return "by", i + 1 // but not "previsto para el lunes"
	case r.is(i, "entre") && (r.isFigure(i+1) || r.isDate(i+1) || r.isHour(i+1)):
		return "between", i + 1
	case r.is(i, "unos", "unas", "como") && r.isAmount(i+1) && (!r.is(i+1, "un", "una") || durations[r.key(i+2)]):
		return "about", i + 1
	case r.is(i, "pasa", "pasan", "paso", "pasaron", "pasado") && r.is(i+1, "de") && r.isAmount(r.skip(i+2, "los")) && !r.opensRange(i+2):
		return "topped", i + 2
	case r.after(i, "como maximo") > 0 && !r.isAmount(i+2):
		return "or less", i + 2
	case r.is(i, "un", "una") && durations[r.key(i+1)] && !r.is(i-1, "vez", "veces") && !r.is(i+1, "dia", "noche"):
		return "one", i + 1
	}
	return "", 0
}
