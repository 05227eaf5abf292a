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

var (
	deadlineCues = text.NewSet("deadline deadlines cutoff expire expires expired expiring due")
	closingCues  = text.NewSet("close closes closed closing end ends ended ending shut shuts")
	openingCues  = text.NewSet("opens opened opening reopen reopens reopened begin begins began beginning start starts started starting")
	// filings are what people do by a deadline.
	filings = text.NewSet("must apply register file submit submitted respond reply appeal applications postmarked received sign enroll request")
	changes = text.NewSet("extended moved pushed changed postponed raised increased rose grew")
	// determiners open a phrase in which a date describes the noun after it.
	determiners = text.NewSet("the a an its their this that last")
)

// cueReach is how many tokens may lie between "deadline" and its date.
const cueReach = 30

// withRole works out whether a date or time names an event, or opens or closes a period.
func (t *reading) withRole(f Figure) Figure {
	switch {
	case f.Kind == Date && (deadlineCues[t.word(f.next)] && !t.is(f.next+1, "to") || t.is(f.next, "is", "was") && t.leadsTo(f.next+1)):
		f.role, f.deadline = closing, true
	case f.Kind == Date && !f.relative && t.describes(f):
		f.names = true
	case f.ends != nil:
		if t.follows(f.core, 6, changes) && t.is(f.first, "from") {
			f.role, f.deadline = closing, t.follows(f.first, cueReach, deadlineCues)
		}
	case f.Bound == Until, f.Bound == By && (f.core-f.first > 1 || t.follows(f.first, cueReach, filings)),
		f.Bound == Before && t.follows(f.first, 8, filings) && !t.follows(f.first, 8, possibility):
		f.role, f.deadline = closing, true
	case f.Bound == Since:
		f.role = opening
	case f.Bound != AsOf:
		f.role, f.deadline = t.cue(f)
	}
	f.deadline = f.deadline && f.Kind == Date && f.Bound != After && f.Bound != Not
	return f
}

// describes reports whether a figure stands between a determiner and its noun.
func (t *reading) describes(f Figure) bool {
	before := t.word(f.core - 1)
	return (determiners[before] || strings.HasSuffix(before, "'s")) && t.isContent(t.skip(f.next, "-"))
}

// leadsTo reports whether a word for a deadline comes right after token i, as in "May 1 is the last day".
func (t *reading) leadsTo(i int) bool { return t.isDeadlineCue(i+1) || t.isDeadlineCue(i+2) }

func (t *reading) isDeadlineCue(i int) bool {
	return deadlineCues[t.word(i)] && (!t.is(i, "due") || !t.is(i+1, "to")) ||
		t.is(i, "day", "date", "chance") && t.is(i-1, "last", "final") || t.is(i, "out") && t.is(i-1, "run", "runs", "ran")
}

// cue finds the nearest word before a figure that gives it a role, and whether it speaks of a deadline.
func (t *reading) cue(f Figure) (r role, deadline bool) {
	// The verb of "the deadline for the storm of May 1 is July 1" leads back past other dates,
	// and the day in "closes at 6 p.m. on May 1" past its hour.
	stated := t.is(f.first-1, "is", "was", "be", "to", ":", "fell", "falls", "also", "now") || t.taken > 0 && f.first <= t.taken+1 && t.figures[len(t.figures)-1].Kind == Clock
	for i := f.first - 1; i >= max(0, f.first-cueReach) && !t.is(i, ";"); i-- {
		word, distance := t.word(i), f.first-i
		switch {
		case t.isDeadlineCue(i):
			if stated || distance <= 4 {
				return closing, true
			}
		case distance > 8:
		case closingCues[word]:
			return closing, false
		case openingCues[word] || word == "open" && t.is(i-1, "will", "to"):
			return opening, false
		}
		if !stated && i < t.taken {
			break
		}
	}
	return 0, false
}
