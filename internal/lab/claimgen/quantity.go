package claimgen

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// bound is how a number is qualified.
type bound int

const (
	exactly bound = iota
	roughly
	above
	below
)

var bounds = text.NewTable(map[bound]string{
	roughly: "about, approximately, nearly, almost, around, roughly, an estimated",
	above:   "more than, over, at least, in excess of, no fewer than, no less than, not less than",
	below:   "up to, less than, fewer than, at most, no more than, not more than, as many as, as much as",
})

// quantityPattern has a group for each written part of a quantity.
var quantityPattern = regexp.MustCompile(`(?i)(?:\b(about|approximately|nearly|almost|around|roughly|an estimated|` +
	`(?:not? )?(?:more|less|fewer) than|over|at least|at most|in excess of|up to|as many as|as much as) )?` +
	`([$€£]?)(\d+(?:,\d{3})*(?:\.\d+)?)( (?:thousand|million|billion|trillion)\b)?(%|[ -]percent\b)?`)

// nextScale has the scale that is a thousand times each.
var nextScale = map[string]string{" thousand": " million", " million": " billion", " billion": " trillion"}

// quantity is a number in a text, such as "more than $1.5 million". Unlike a figure of package quantity,
// it keeps its parts as they are written, so that a changed copy reads like the original.
type quantity struct {
	start, end int
	bound      bound
	// All but digits may be empty.
	qualifier, currency, digits, scale, percent string
	// number is what the digits say, before the scale.
	number float64
}

func quantitiesOf(s string) []quantity {
	var all []quantity
	for _, at := range quantityPattern.FindAllStringSubmatchIndex(s, -1) {
		part := func(i int) string { return s[max(at[2*i], 0):max(at[2*i+1], 0)] }
		number, err := strconv.ParseFloat(strings.ReplaceAll(part(3), ",", ""), 64)
		if err != nil {
			continue // too many digits for an amount
		}
		all = append(all, quantity{
			start: at[0], end: at[1], bound: bounds[strings.ToLower(part(1))], number: number,
			qualifier: part(1), currency: part(2), digits: part(3), scale: part(4), percent: part(5),
		})
	}
	return all
}

func (q quantity) String() string {
	return strings.TrimSpace(q.qualifier + " " + q.currency + q.digits + q.scale + q.percent)
}

func (q quantity) value() float64 {
	return q.number * cmp.Or(english.Language.Scales[text.Lower(strings.TrimSpace(q.scale))], 1)
}

func (q quantity) sameUnit(other quantity) bool {
	return q.currency == other.currency && (q.percent == "") == (other.percent == "")
}

// limits are the least and the most that the quantity can be.
func (q quantity) limits() (least, most float64) {
	v := q.value()
	switch q.bound {
	case roughly:
		return 0.85 * v, 1.15 * v
	case above:
		return math.Nextafter(v, math.Inf(1)), math.Inf(1)
	case below:
		return 0, v
	default:
		return v, v
	}
}

// implies also lets "nearly $7 million" be told as "$7 million", as people do.
func (q quantity) implies(claimed quantity) bool {
	least, most := q.limits()
	from, to := claimed.limits()
	rounded := q.value() == claimed.value() && claimed.bound == exactly && q.bound != below
	return q.sameUnit(claimed) && (from <= least && most <= to || rounded)
}

func (q quantity) excludes(claimed quantity) bool {
	least, most := q.limits()
	from, to := claimed.limits()
	return q.sameUnit(claimed) && !q.implies(claimed) && (most < from || to < least)
}

// times multiplies the quantity, and rounds it as a writer would have rounded the original.
func (q quantity) times(factor float64) quantity {
	q.number *= factor
	if q.scale != "" || strings.Contains(q.digits, ".") {
		q.number = math.Round(q.number*10) / 10
	} else {
		q.number = math.Round(q.number)
	}
	if larger, ok := nextScale[q.scale]; ok && q.number >= 1000 {
		q.number = math.Round(q.number/100) / 10
		q.scale = larger
	}
	q.digits = humanize.Commaf(q.number)
	return q
}

// limit returns the quantity as a limit, with one significant digit as limits usually have.
func (q quantity) limit(b bound) quantity {
	if q.number >= 1 {
		unit := math.Pow10(int(math.Log10(q.number)))
		q = q.times(math.Round(q.number/unit) * unit / q.number)
	}
	qualifier := "more than"
	if b == below {
		qualifier = "less than"
		if q.currency == "" && q.percent == "" {
			qualifier = "fewer than"
		}
	}
	q.bound, q.qualifier = b, qualifier
	return q
}
