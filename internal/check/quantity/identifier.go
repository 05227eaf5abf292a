package quantity

import (
	"regexp"
	"strconv"
	"strings"

	"factflow/internal/text"
)

var (
	phoneNumber = regexp.MustCompile(`^(?:1[-. ]?)?(?:\( ?(\d{3}) ?\)|(\d{3}))[-.‑– ]{0,2}(\d{3})[-.‑– ]?(\d{4})\b`)
	streets     = text.NewSet("street st avenue ave road rd boulevard blvd drive dr lane ln way highway hwy parkway pkwy court ct place pl circle plaza pike trail terrace")
	// labels are followed by a number that names something and measures nothing.
	labels = text.NewSet("category cat section title chapter form region zone phase level tier route highway hwy interstate exit room suite box " +
		"district amendment order zip ext extension option season episode")
	// places are the labels of which another number is a neighbour. What holds for Zone 8 says nothing about Zone 9.
	places   = text.NewSet("zone district region route highway hwy interstate exit")
	dialling = text.NewSet("call calling dial dialing text texting")
)

// longestPhone is in bytes.
const longestPhone = 24

func newIdentifier(unit string, value float64, next int) Figure {
	return Figure{Kind: Identifier, Unit: unit, Low: value, High: value, next: next}
}

func (t *reading) phone(i int) (Figure, bool) {
	if !isDigit(t.word(i)) && !t.is(i, "(") || t.is(i-1, "$") {
		return Figure{}, false
	}
	start := t.tokens[i].start
	m := phoneNumber.FindStringSubmatch(t.source[start:min(start+longestPhone, len(t.source))])
	if m == nil {
		return Figure{}, false
	}
	for i < len(t.tokens) && t.tokens[i].start < start+len(m[0]) {
		i++
	}
	value, err := strconv.ParseFloat(strings.Join(m[1:], ""), 64)
	return newIdentifier("phone", value, i), err == nil
}

// identifier reads a code, a labelled number, a rank in words or an address.
func (t *reading) identifier(i int) (Figure, bool) {
	word, value := t.word(i), t.integer(i)
	if n, ok := t.numeral(t.skip(i+1, ".")); ok && n.value < 1000 && (t.is(i, "number", "#") && !t.is(i+1, ".") || t.is(i, "no") && t.is(i+1, ".")) && !t.is(n.next, "-") {
		return Figure{Kind: Rank, Low: n.value, High: n.value, next: n.next}, true
	}
	if isLetter(word) {
		return t.code(i)
	}
	if value < 0 {
		return Figure{}, false
	}
	if _, ok := t.phrase(i+1, "- dr"); ok {
		f := newIdentifier("dr", value, i+3)
		f.names = true
		return f, true
	}
	if next, ok := t.street(i + 1); ok {
		return newIdentifier("address", value, next), true
	}
	if (len(word) == 3 || len(word) == 5) && !t.isContent(i+1) && t.follows(i, 9, dialling) && t.is(i-1, "to", "call", "calling", "dial", "dialing", "text", "or") {
		return newIdentifier("short number", value, i+1), true
	}
	if len(word) == 5 && len(t.word(i-1)) == 2 && t.capital(i-1) && t.is(i-2, ",") {
		return newIdentifier("zip", value, i+1), true
	}
	return Figure{}, false
}

// code reads "DR-4819", "I-40", "Category 4" or "third".
func (t *reading) code(i int) (Figure, bool) {
	word, at := t.word(i), t.skip(i+1, "-")
	// "First" and "second" mostly rank nothing: "first aid".
	if rank := ordinals[word]; rank > 2 && !t.is(i+1, "party", "-") {
		return Figure{Kind: Rank, Low: rank, High: rank, next: i + 1}, true
	}
	value := t.integer(at)
	if u, _ := t.unit(at + 1); value < 0 || u.kind != 0 || t.suffixed(at+1) {
		return Figure{}, false
	}
	if labels[word] {
		return newIdentifier(strings.TrimSuffix(word, "egory"), value, at+1), true
	}
	_, isNumber := t.numeral(i)
	f := newIdentifier(word, value, at+1)
	f.names = true
	return f, t.glued(i+1) && t.glued(at) && !isNumber && !t.is(i, "mid", "pre", "post", "top", "under", "over", "to", "early", "late")
}

// street returns the token after the name of a street that starts at i.
func (t *reading) street(i int) (int, bool) {
	if t.suffixed(i) || units[t.word(t.skip(i, "-"))].kind != 0 || scales[t.word(i)] > 0 {
		return 0, false
	}
	for at := i; at < i+6; at++ {
		word := t.word(at)
		// Without capitals, only the commonest kinds of street tell an address from "3 people drive".
		if at > i && streets[word] && !t.suffixed(at) && (t.capital(at) || t.is(at, "st", "street", "ave", "avenue", "rd", "blvd")) {
			return at + 1, true
		}
		if !t.isContent(at) && !t.capital(at) && !t.is(at, ".", "n", "s", "e", "w") && !t.suffixed(at) && !t.suffixed(at+1) {
			break
		}
	}
	return 0, false
}
