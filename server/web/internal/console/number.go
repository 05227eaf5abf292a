package console

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"factflow/internal/fact"
)

var (
	commasOfThousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	// pointOrThousands is a thousand or more in much of the world, and a small number in the rest.
	pointOrThousands = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
)

// number reads a field that may be empty. It may have a decimal comma or, if most allows thousands, commas between those.
func (v *visit) number(name, what string, least, most float64) (float64, error) {
	text := v.field(name)
	hasThousands := most >= 1000
	switch {
	case text == "":
		return 0, nil
	case hasThousands && commasOfThousands.MatchString(text):
		text = strings.ReplaceAll(text, ",", "")
	case hasThousands && pointOrThousands.MatchString(text):
		return 0, fact.BadInput("%s can be read in two ways; write %s, or %s0 if the point is a decimal one",
			what, strings.ReplaceAll(text, ".", ""), text)
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !(n >= least && n <= most) {
		return 0, fact.BadInput("%s must be a number from %.0f to %.0f", what, least, most)
	}
	return n, nil
}

// wholeNumber is number, and refuses a fraction.
func (v *visit) wholeNumber(name, what string, least, most float64) (int, error) {
	n, err := v.number(name, what, least, most)
	if n != math.Trunc(n) {
		return 0, fact.BadInput("%s must be a whole number", what)
	}
	return int(n), err
}
