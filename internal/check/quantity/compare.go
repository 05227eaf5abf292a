package quantity

import (
	"cmp"
	"regexp"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/text"
)

// Relation is what a sentence's figures say of a claim's. A larger one outweighs a smaller.
type Relation int

// The relations.
const (
	None    Relation = iota // the claim has no figure, or none could be paired
	Agrees                  // the sentence implies every paired figure
	Open                    // it neither implies nor excludes one
	Differs                 // it excludes one
)

func (r Relation) String() string { return [...]string{"none", "agrees", "open", "differs"}[r] }

// Comparison is what a sentence's figures say of a claim's. It holds only if both speak of the same
// thing, which is so if the sentence entails Rewritten.
type Comparison struct {
	Relation  Relation
	Rewritten string // the claim with the sentence's wording of the paired figures
	Reason    string // a clause for users; empty if the wording is the same
	Figures   int    // in the claim
	Paired    int    // with a figure of the sentence, or with the context if they only name the event
	Unseen    int    // in neither the sentence nor the context
	// Neighbour says that the sentence has another zone or road than the claim, so that it may be about something else.
	Neighbour bool `json:",omitempty"`
}

// Compare sets each figure of claim against the one in sentence that most likely speaks of the same
// thing. The context is the sentence's title, heading and neighbours; written is its date, if known.
func Compare(claim, sentence, context text.Literal, written fact.Date) Comparison {
	c := read(claim, written)
	result := Comparison{Rewritten: claim.Source, Figures: len(c.figures), Unseen: len(c.figures)}
	if len(c.figures) == 0 {
		return result
	}
	s, around := read(sentence, written), read(context, written)
	inContext := make([]bool, min(len(c.figures), mostFigures))
	for i := range inContext {
		inContext[i] = around.mentions(c.figures[i])
	}
	paired := pairs(c, s, inContext)
	var edits []text.Edit
	for i, f := range c.figures[:len(inContext)] {
		p, ok := paired[i]
		if ok || inContext[i] || s.mentions(f) {
			result.Unseen--
		}
		if !ok {
			if inContext[i] && f.identifies() {
				result.Paired++
				result.Relation = max(result.Relation, Agrees)
			}
			continue
		}
		result.Paired++
		if p.relation == Differs && f.Kind == Identifier && places[f.Unit] {
			result.Neighbour = true
		}
		if p.relation > result.Relation || p.relation == result.Relation && result.Reason == "" {
			result.Relation, result.Reason = p.relation, reason(f, p)
		}
		if previous, ok := paired[i-1]; ok && previous.source == p.source && c.figures[i-1].Kind == Weekday && c.figures[i-1].next == f.first {
			// One date stands for both parts of "a Monday in May".
			edits = append(edits, text.Edit{Start: c.figures[i-1].End, End: f.End})
			continue
		}
		edits = append(edits, reword(c, s, f, p)...)
	}
	result.Rewritten = claim.Edited(edits)
	return result
}

// identifies reports whether a figure may do no more than say which event a claim is about.
func (f Figure) identifies() bool {
	return f.names || f.Kind == Date && f.Bound == Exactly && f.role == 0 && f.Low < f.High
}

// mentions reports whether the text has the claim's figure, or was written at that time.
func (t *reading) mentions(c Figure) bool {
	if c.Kind == Date && !t.written.IsZero() && (c.identifies() || c.Bound == AsOf) && c.span().holds(span{t.today(), t.today()}) {
		return true
	}
	return slices.ContainsFunc(t.figures, func(e Figure) bool {
		e, r := relate(c, e, false)
		// Any larger number would meet "more than 5".
		return r == Agrees && (c.Bound <= Nearly || c.Low == e.Low || c.Bound >= Until || e.Low < 1.5*c.Low && c.Low < 1.5*e.Low && !c.temporal())
	})
}

// pair is a figure of the claim set against one of the sentence.
type pair struct {
	claim, source int    // indexes of the figures
	given         Figure // the source's figure, or the end of its range that the claim speaks of
	relation      Relation
	score         float64 // see likeness
}

const (
	// mostFigures of a text are paired, which keeps the work linear.
	mostFigures = 48
	// closeCall is the lead in score below which a pair that differs is too doubtful to report.
	closeCall = 0.2
	// firmScore lets a pair differ although the context has the claim's figure.
	firmScore = 1.2
	// longestEvent, in days, tells the dates of an event from an era that holds many.
	longestEvent = 100
)

var possibility = text.NewSet("can still able could open")

// pairs gives each figure of the claim at most one of the sentence, the likeliest first.
func pairs(claim, sentence *reading, inContext []bool) map[int]pair {
	var all []pair
	sources := sentence.figures[:min(len(sentence.figures), mostFigures)]
	settings, kinds := sentence.settings(sources), map[Kind]int{}
	for _, e := range sources {
		if !e.names {
			kinds[e.Kind]++
		}
	}
	for i, c := range claim.figures[:len(inContext)] {
		around := claim.setting(c)
		for j, e := range sources {
			p := pair{claim: i, source: j}
			p.given, p.relation = relate(c, e, claim.follows(c.core, cueReach, possibility))
			if p.relation == None {
				continue
			}
			var plausible bool
			p.score, plausible = likeness(c, p, around, settings[j], kinds[e.Kind] == 1)
			if plausible && (p.relation == Agrees || !inContext[i] || p.score >= firmScore) {
				all = append(all, p)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pair) int { return cmp.Compare(b.score, a.score) })

	// A date can answer for a weekday too, and a range for each of its ends.
	type use struct {
		source int
		kind   Kind
		role   role
	}
	useOf := func(p pair) use { return use{p.source, claim.figures[p.claim].Kind, p.given.role} }
	chosen, settled, used := map[int]pair{}, map[int]bool{}, map[use]bool{}
	for n, p := range all {
		if settled[p.claim] || used[useOf(p)] {
			continue
		}
		settled[p.claim] = true
		if p.relation == Differs && slices.ContainsFunc(all[n+1:], func(q pair) bool {
			rival := q.score > p.score-closeCall || sentence.listsDates(min(p.source, q.source), max(p.source, q.source))
			return q.claim == p.claim && q.relation == Agrees && rival && !used[useOf(q)]
		}) {
			continue
		}
		chosen[p.claim], used[useOf(p)] = p, true
	}
	return chosen
}

var listSeparator = regexp.MustCompile(`^(?:,|,? (?:and|or|&)) $`)

// listsDates reports whether the figures from first to last are dates in one list, of which none excludes another.
func (t *reading) listsDates(first, last int) bool {
	for i := first; i < last; i++ {
		a, b := t.figures[i], t.figures[i+1]
		if a.Kind != Date || b.Kind != Date || a.End > b.Start || !listSeparator.MatchString(t.source[a.End:b.Start]) {
			return false
		}
	}
	return true
}
