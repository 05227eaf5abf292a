package quantity

import (
	"math"
	"strconv"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// unit is a written unit, as a multiple of the one named.
type unit struct {
	kind Kind
	name string
	size float64
}

var units = text.NewTable(map[unit]string{
	{Percent, "", 1}:            "%, percent, pct",
	{Money, "$", 1}:             "$, dollar, dollars, bucks, usd",
	{Money, "$", 0.01}:          "cent, cents",
	{Money, "€", 1}:             "€, euro, euros",
	{Money, "£", 1}:             "£",
	{Money, "¥", 1}:             "¥, yen",
	{Money, "₹", 1}:             "₹, rupees",
	{Duration, "", 1.0 / 86400}: "seconds",
	{Duration, "", 1.0 / 1440}:  "minute, minutes, min, mins",
	{Duration, "", 1.0 / 24}:    "hour, hours, hr, hrs",
	{Duration, "", 1}:           "day, days, night, nights",
	{Duration, "", 7}:           "week, weeks, wk, wks",
	{Duration, "", 365.0 / 12}:  "month, months",
	{Duration, "", 365}:         "year, years, yr, yrs",
	{Duration, "", 3650}:        "decade, decades",
	{Measure, "m", 0.001}:       "mm, millimeters, millimetres",
	{Measure, "m", 0.01}:        "cm, centimeters, centimetres",
	{Measure, "m", 0.0254}:      "inch, inches",
	{Measure, "m", 0.3048}:      "foot, feet, ft",
	{Measure, "m", 0.9144}:      "yard, yards",
	{Measure, "m", 1}:           "m, meter, meters, metre, metres",
	{Measure, "m", 1000}:        "km, kilometer, kilometers, kilometre, kilometres",
	{Measure, "m", 1609.344}:    "mile, miles, mi",
	{Measure, "m²", 4046.856}:   "acre, acres",
	{Measure, "m²", 1e4}:        "hectare, hectares",
	{Measure, "m/h", 1609.344}:  "mph",
	{Measure, "m/h", 1000}:      "kph, kmh",
	{Measure, "m/h", 1852}:      "knots, kt",
	{Measure, "kg", 0.45359}:    "pound, pounds, lb, lbs",
	{Measure, "kg", 1}:          "kg, kilogram, kilograms",
	{Measure, "kg", 907.18}:     "ton, tons",
	{Measure, "kg", 1000}:       "tonne, tonnes",
	{Measure, "l", 1}:           "liter, liters, litre, litres",
	{Measure, "l", 3.7854}:      "gallon, gallons",
	{Measure, "°", 1}:           "°, degree, degrees",
})

var (
	// beforeOneUnit tells "for a week" from the rate in "twice a week".
	beforeOneUnit = text.NewSet("for within in than over under about around nearly almost to after only just least have has get gets last lasts lasted takes took of by")
	beforePronoun = text.NewSet("no the any each this that which every some day")
)

// amount reads a number with its currency or unit.
func (t *reading) amount(i int) (Figure, bool) {
	at := i
	if t.is(i, "us") && t.capital(i) && t.is(i+1, "$") {
		at++
	}
	u := units[t.word(at)]
	if u.kind == Money && !isLetter(t.word(at)) {
		at++
	} else {
		u = unit{Count, "", 1}
	}
	n, ok := t.number(at, u.kind == Money)
	if !ok {
		next := t.skip(i+1, "full", "whole", "single")
		if !t.is(i, "a", "an") || units[t.word(next)].kind != Duration || next == i+1 && !beforeOneUnit[t.word(i-1)] {
			return Figure{}, false
		}
		n = number{value: 1, step: 1, next: next}
	}
	if t.is(n.next, "+") {
		n.next++
	}
	switch written, next := t.unit(n.next); {
	case written.kind != 0 && (u.kind == Count || written.kind == Money && isLetter(t.word(next-1))):
		u, n.next = written, next
	case u.kind == Money:
	case n.fraction:
		u, n.value, n.step = unit{Percent, "", 1}, 100*n.value, 100*n.step
	case t.suffixed(n.next):
		u.kind, n.next = Rank, n.next+1
	case t.glued(n.next) && isLetter(t.word(n.next)):
		return Figure{}, false
	default:
		if whole, ok := t.outOf(n); ok {
			u, n = unit{Percent, "", 100 / whole.value}, number{value: n.value, step: min(n.step, 0.5), next: whole.next}
		} else if t.countsNothing(i, n) {
			return Figure{}, false
		}
	}
	value := n.value * u.size
	return Figure{Kind: u.kind, Unit: u.name, Low: value, High: value, step: n.step * u.size, scale: n.scale, size: u.size, next: n.next}, true
}

// countsNothing recognises the pronoun "one" and the number at the end of a name.
func (t *reading) countsNothing(i int, n number) bool {
	if t.is(i, "one") && n.value == 1 {
		return !t.isContent(n.next) || beforePronoun[t.word(i-1)]
	}
	for at := n.next; at < n.next+4 && t.isContent(at); at++ {
		if strings.HasSuffix(t.word(at), "s") && (at > n.next || !t.isContent(at+1)) || synonyms[t.word(at)] != "" {
			return false
		}
	}
	return i > 1 && n.value < 10 && isDigit(t.word(i)) && t.capital(i-1) && t.isContent(i-1)
}

// unit reads the unit that follows a number, and returns the token after it.
func (t *reading) unit(i int) (unit, int) {
	i = t.skip(t.skip(i, "-"), "calendar", "more", "additional", "extra", "full", "consecutive", "straight")
	if next, ok := t.phrase(i, "per cent"); ok {
		return units["%"], next
	}
	u, second := units[t.word(i)], units[t.word(i+1)]
	switch {
	case t.is(i, "business", "working") && second.kind == Duration:
		return unit{Duration, "working", second.size}, i + 2
	case t.is(i, "square", "sq") && second.name == "m":
		return unit{Measure, "m²", second.size * second.size}, i + 2
	case t.is(i, "cubic") && second.name == "m":
		return unit{Measure, "l", 1000 * second.size * second.size * second.size}, i + 2
	case u.name == "m" && t.is(i+1, "per", "an", "/") && t.is(i+2, "hour", "h"):
		return unit{Measure, "m/h", u.size}, i + 3
	case u.kind == Money && !isLetter(t.word(i)) && isDigit(t.word(i+1)):
		return unit{}, i
	}
	return u, i + 1
}

// outOf reads the whole of "one in four" or "7.5/10". Other wholes, as in "12 out of 39", are counts.
func (t *reading) outOf(part number) (number, bool) {
	at, ok := t.phrase(part.next, "out of")
	if t.is(part.next, "in", "/") {
		at, ok = part.next+1, true
	}
	whole, found := t.numeral(at)
	return whole, ok && found && part.value < whole.value && (whole.value <= 10 || whole.value == 100) && scales[t.word(whole.next)] == 0
}

var (
	cardinals    = english.Language.Cardinals
	ordinals     = english.Language.Ordinals
	denominators = english.Language.Denominators
	scales       = english.Language.Scales
	scaleLetters = map[string]float64{"k": 1e3, "m": 1e6, "mm": 1e6, "b": 1e9}
)

// longestNumber, in bytes, keeps values finite.
const longestNumber = 24

// number is a value as written, before any unit.
type number struct {
	value, step, scale float64
	next               int
	fraction           bool
}

// number reads digits, number words or a fraction, with any scale words.
func (t *reading) number(i int, money bool) (number, bool) {
	n, ok := t.numeral(i)
	switch after := t.skip(n.next, "-"); {
	case t.is(i, "half") && !t.is(i-1, "first", "second", "the"):
		n = number{value: 0.5, step: 0.05, next: i + 1, fraction: true}
	case t.is(i, "a") && scales[t.word(i+1)] > 0 && !t.is(i+1, "grand"):
		n = number{value: 1, step: 1, next: i + 1}
	case t.is(i, "a") && denominators[t.word(i+1)] > 0 && (t.is(i+1, "half", "quarter") || t.is(i+2, "of")):
		n = number{value: 1 / denominators[t.word(i+1)], step: 0.05, next: i + 2, fraction: true}
	case !ok:
		return n, false
	case !isDigit(t.word(i)) && n.value < denominators[t.word(after)]:
		n = number{value: n.value / denominators[t.word(after)], step: 0.05, next: after + 1, fraction: true}
	case t.is(n.next, "/") && t.glued(n.next) && t.is(n.next+1, "2", "3", "4", "8") && n.value < t.integer(n.next+1):
		n = number{value: n.value / t.integer(n.next+1), step: 0.05, next: n.next + 2, fraction: true}
	}
	if next, ok := t.phrase(n.next, "and a half"); ok {
		n.value, n.step, n.next = n.value+0.5, 0.1, next
	}
	if next := t.skip(t.skip(t.skip(n.next, "-"), "of"), "a", "an"); n.fraction && (scales[t.word(next)] > 0 || units[t.word(next)].kind != 0) {
		n.next, n.fraction = next, false
	}
	// A small m is metres unless money is meant.
	if scale := scaleLetters[t.word(n.next)]; scale > 0 && (money || t.glued(n.next) && (scale == 1e3 || t.capital(n.next))) {
		return number{value: n.value * scale, step: n.step * scale, scale: scale, next: n.next + 1}, true
	}
	return t.scaled(n, !isDigit(t.word(i))), true
}

// scaled reads on from the "two" of "two hundred and fifty thousand".
func (t *reading) scaled(n number, inWords bool) number {
	var total float64
	for range 4 {
		at := t.skip(n.next, "-")
		scale := scales[t.word(at)]
		if scale == 0 {
			break
		}
		n.value, n.step, n.scale, n.next = n.value*scale, n.step*scale, scale, at+1
		if scale < 1000 {
			n.scale = 0
		}
		at = t.skip(n.next, "and")
		if inWords && !isDigit(t.word(at)) {
			if rest, ok := t.numeral(at); ok {
				if scale >= 1000 {
					total, n.value = total+n.value, 0
				}
				n.value, n.step, n.next = n.value+rest.value, rest.step, rest.next
			}
		}
	}
	n.value += total
	return n
}

// numeral reads digits, or words up to ninety-nine.
func (t *reading) numeral(i int) (number, bool) {
	word := t.word(i)
	if value, ok := cardinals[word]; ok && value < 20 {
		return number{value: value, step: 1, next: i + 1}, true
	}
	if tens := cardinals[word]; tens > 0 {
		at := t.skip(i+1, "-")
		if ones := cardinals[t.word(at)]; ones >= 1 && ones <= 9 {
			return number{value: tens + ones, step: 1, next: at + 1}, true
		}
		return number{value: tens, step: 10, next: i + 1}, true
	}
	if !isDigit(word) || len(word) > longestNumber {
		return number{}, false
	}
	digits := strings.ReplaceAll(word, ",", "")
	value, err := strconv.ParseFloat(digits, 64)
	place := len(digits) - len(strings.TrimRight(digits, "0"))
	if _, decimals, ok := strings.Cut(digits, "."); ok {
		place = -len(decimals)
	}
	return number{value: value, step: math.Pow10(place), next: i + 1}, err == nil
}

// integer returns the value of a token of up to five digits, or -1.
func (t *reading) integer(i int) float64 {
	if word := t.word(i); isDigit(word) && len(word) <= 5 {
		if n, err := strconv.Atoi(word); err == nil {
			return float64(n)
		}
	}
	return -1
}

// suffixed reports whether token i is the ending of "19th".
func (t *reading) suffixed(i int) bool { return t.glued(i) && t.is(i, "st", "nd", "rd", "th") }
