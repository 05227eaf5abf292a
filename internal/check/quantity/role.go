package quantity

import (
	"strings"

	"factflow/internal/text"
)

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
