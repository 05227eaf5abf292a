package claimgen

import (
	"regexp"
	"strings"

	"factflow/internal/text"
)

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
