package quantity

import (
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

var (
	amountBounds = text.NewTable(map[Bound]string{
		Exactly:  "exactly, only, just, precisely",
		About:    "about, around, approximately, approx, approx ., roughly, an estimated, some, ~, close to",
		Nearly:   "nearly, almost, just under, just shy of, a little under, slightly under, slightly less than",
		MoreThan: "more than, over, above, greater than, higher than, larger than, longer than, older than, in excess of, north of, >",
		AtLeast:  "at least, no less than, no fewer than, a minimum of, upwards of, upward of",
		LessThan: "less than, fewer than, under, below, lower than, smaller than, shorter than, younger than, lesser than, <",
		AtMost:   "at most, no more than, no longer than, no greater than, within",
		UpTo:     "up to, as much as, as many as, as high as, as long as, a maximum of",
	})
	timeBounds = text.NewTable(map[Bound]string{
		Exactly: "on, in, at, during, between",
		About:   "around, about",
		Before:  "before, prior to, earlier than, ahead of",
		After:   "after, past, later than, beyond",
		By:      "by, no later than, not later than, on or before",
		Until:   "until, till, til, through, thru, up to, up until, into",
		Since:   "since, from, on or after, no earlier than",
		AsOf:    "as of",
	})
	boundsAfter = text.NewTable(map[Bound]string{
		AtLeast: "or more, or older, or higher, plus", AtMost: "or less, or fewer, or younger", About: "or so",
	})
	// boundVerbs gives the verb that says the same without a bound.
	boundVerbs = map[string]string{
		"exceed": "reach", "exceeds": "reaches", "exceeded": "reached", "exceeding": "reaching", "tops": "reaches", "topped": "reached",
		"topping": "reaching", "surpass": "reach", "surpasses": "reaches", "surpassed": "reached", "passed": "reached", "crossed": "reached",
	}
	opposites   = map[Bound]Bound{MoreThan: AtMost, AtLeast: LessThan, LessThan: AtLeast}
	intensities = text.NewSet("only just well far slightly")
	ceilings    = text.NewSet("maximum max cap capped limit ceiling")
)

// withBound extends a figure over the words that qualify it.
func (t *reading) withBound(f Figure) Figure {
	if f.Kind == Identifier || f.Kind == Rank {
		return f
	}
	bounds := amountBounds
	if f.temporal() {
		bounds = timeBounds
	}
	phrase := ""
	for i := f.core - 1; i >= max(t.taken, f.core-3); i-- {
		phrase = strings.TrimSpace(t.word(i) + " " + phrase)
		if bound, ok := bounds[phrase]; ok {
			f.Bound, f.first = bound, i
		}
	}
	if !f.temporal() {
		return t.withNegation(t.withAmountBound(f))
	}
	if f.ends != nil && f.Bound == Since {
		f.Bound = Exactly
	}
	if f.first == f.core {
		return t.withNegation(f)
	}
	return f
}

func (t *reading) withAmountBound(f Figure) Figure {
	if f.first > t.taken && f.first < f.core && intensities[t.word(f.first-1)] {
		f.first--
	}
	if f.Bound != Exactly {
		return f
	}
	if bound, ok := boundsAfter[t.word(f.next)+" "+t.word(f.next+1)]; ok {
		f.Bound, f.next = bound, f.next+2
		f.wording = t.between(f.core, f.next)
	} else if verb := boundVerbs[t.word(f.first-1)]; verb != "" {
		f.Bound, f.verb, f.first = MoreThan, verb, f.first-1
	} else if strings.Contains(f.wording, "+") {
		f.Bound = AtLeast
	} else if t.follows(f.first, min(24, f.first-t.taken), ceilings) || ceilings[t.word(f.next)] {
		f.Bound = UpTo
	}
	return f
}

// withNegation folds "has not yet reached", "cannot exceed" or "is not" into the bound.
func (t *reading) withNegation(f Figure) Figure {
	bound := f.Bound
	if bound == Exactly && t.is(f.first-1, "reach", "reached", "hit") {
		bound = AtLeast
	}
	opposite, compares := opposites[bound]
	reach := 3
	if !compares {
		opposite, reach = Not, 1
	}
	for i := f.first - 1; i >= max(t.taken, f.first-reach) && isLetter(t.word(i)); i-- {
		if _, ok := english.Unnegated[t.word(i)]; ok && (compares || bound == Exactly && f.first == f.core) {
			f.Bound, f.negation = opposite, i+1
			break
		}
	}
	return f
}
