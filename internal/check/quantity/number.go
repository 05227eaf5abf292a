package quantity

import (
	"math"
	"strconv"
	"strings"

	"factflow/internal/text/english"
)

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
