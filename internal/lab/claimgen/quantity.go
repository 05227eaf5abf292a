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

var (
	// countedThing is what follows a count: "40 satellite systems", "30-day".
	countedThing = regexp.MustCompile(`^(-(day|month|week|hour)\b|` +
		`( \p{Ll}[\pL-]+| \p{Lu}\pL+){0,2} (\p{Ll}+s|people|personnel|staff|feet)\b)`)
	// openEnded follows a number that is one end of a range, or a part of something else.
	openEnded = regexp.MustCompile(`^( \pL+)? (or|and) (more|less|fewer|older|younger|greater|higher|over|under)\b|` +
		`^( to | and | or |[-–/:])\$?\d|^\+|^ [ap]\.?m\b|^\pL`)
	// notAnAmount precedes a limit or a range that quantity does not model.
	notAnAmount = text.NewSet(`within between under than exceed exceeds exceeding minimum maximum first last past next every top
		above below beyond after before until`)
	year = regexp.MustCompile(`^(19|20)\d\d$`)
)

// amountsOf returns the quantities that measure something, and so not those of dates, times, addresses,
// phone numbers or names such as "Region 4".
func amountsOf(s string) []quantity {
	var amounts []quantity
	for _, q := range quantitiesOf(s) {
		before, after := s[:q.start], s[q.end:]
		words := wordsOf(before)
		previous, beforeThat := text.At(words, len(words)-1), text.At(words, len(words)-2)
		inName := previous.capitalized() && len(words) > 1
		switch {
		case before != "" && !strings.HasSuffix(before, " "), openEnded.MatchString(after), q.number == 0:
		case notAnAmount[previous.lower], previous.lower == "of" && notAnAmount[beforeThat.lower]:
		case beforeThat.numeric() && previous.is("to", "and", "or"):
		case q.currency != "" || q.percent != "":
			amounts = append(amounts, q)
		case q.value() < 2, year.MatchString(q.digits), q.digits[0] == '0':
		case q.qualifier == "" && (inName || previous.numeric() || previous.is("at") || monthOf(previous.Text) != 0):
		case countedThing.MatchString(after) && !prepositions[firstWord(after).lower]:
			amounts = append(amounts, q)
		}
	}
	return amounts
}

// numberChanges gives for each amount one that it rules out. Amounts grow unless they are limits, since
// whoever sent 40 trucks also sent 20.
func numberChanges(s string, chance uint64) []change {
	var changes []change
	for _, q := range amountsOf(s) {
		larger := q.times(oneOf([]float64{2, 3, 4, 5}, chance))
		wrong := larger
		switch {
		case q.bound == above:
			wrong = q.times(0.5).limit(below)
		case q.bound == below:
			wrong = larger.limit(above)
		case q.percent != "" && q.number >= 20:
			wrong = q.times(oneOf([]float64{25, 50, 60, 75, 90, 100}, chance) / q.number)
			if !q.excludes(wrong) {
				wrong = q.times(0.4)
			}
		case q.percent == "" && takesLimit(s, q) && chance>>8%2 == 0:
			wrong = larger.limit(above)
		}
		if q.excludes(wrong) && plausible(wrong) {
			changes = append(changes, change{"number", q.start, q.end, wrong.String()})
		}
	}
	return changes
}

// loosen turns an amount into a limit that it implies. These are the limits that numberChanges writes, so
// that "fewer than" does not give a label away.
func loosen(s string, chance uint64) string {
	for _, q := range amountsOf(s) {
		loose := q.times(0.5).limit(above)
		if q.bound != above && chance%4 != 0 {
			loose = q.times(2).limit(below)
		}
		if q.bound != below && q.percent == "" && takesLimit(s, q) && q.implies(loose) && plausible(loose) {
			return change{"number", q.start, q.end, loose.String()}.apply(s)
		}
	}
	return s
}

// takesLimit reports whether "more than" can stand before the amount, as it cannot in "a 30-day period".
func takesLimit(s string, q quantity) bool {
	previous := lastWord(s[:q.start])
	afterVerb := verbForms[previous.lower] != verbForm{} || baseVerbs[previous.lower]
	free := q.qualifier != "" || previous.is("to", "in", "with", "has", "have", "are", "were") || afterVerb
	return free && !determiners[previous.lower] && !strings.HasPrefix(s[q.end:], "-") && !hasAny(wordsOf(s), conditions)
}

// plausible reports whether a writer could have given the quantity: not 0%, "more than 100%" or "1 trucks".
func plausible(q quantity) bool {
	if q.percent != "" {
		return q.number > 0 && (q.number < 100 || q.number == 100 && q.bound == exactly)
	}
	return q.number >= 2 || q.scale != "" && q.number >= 1
}
