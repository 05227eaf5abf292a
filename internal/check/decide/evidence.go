package decide

import (
	"slices"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
)

// evidence quotes the deciding findings, then what was said later, then whatever else takes a side, then the rest.
// If nothing decides, the best that takes a side comes first.
func (w *Weighing) evidence(deciding []side) []fact.Evidence {
	var sided, neutral, later []int
	for i := range w.Findings {
		if w.sideOf(i).stance == fact.Neutral {
			neutral = append(neutral, i)
		} else {
			sided = append(sided, i)
		}
	}
	shown := slices.Clone(deciding)
	if len(shown) == 0 && len(sided) > 0 {
		shown = append(shown, w.sideOf(sided[0]))
	}
	if len(shown) > 0 {
		later = w.laterThan(shown[0].at)
	}
	for _, i := range slices.Concat(later, sided, neutral) {
		if len(shown) < fact.MaxEvidence && !slices.ContainsFunc(shown, func(have side) bool { return have.at == i }) {
			shown = append(shown, w.sideOf(i))
		}
	}
	evidence := quote(w.Part, shown)
	for i, s := range shown {
		evidence[i].Later = slices.Contains(later, s.at)
	}
	return evidence
}

func (w *Weighing) sideOf(i int) side {
	o, outranked := w.outranked[i]
	if !outranked {
		o = w.odds[i]
	}
	switch {
	case w.Findings[i].Unread:
		return side{i, fact.Neutral, 0}
	case o.Supports >= judge.TakesSide:
		return side{i, fact.Supports, o.Supports}
	case o.Refutes >= judge.TakesSide:
		return side{i, fact.Refutes, o.Refutes}
	}
	return side{i, fact.Neutral, o.Neutral}
}

func quote(p Part, sides []side) []fact.Evidence {
	evidence := make([]fact.Evidence, len(sides))
	for i, s := range sides {
		evidence[i] = p.Findings[s.at].Evidence
		evidence[i].Stance, evidence[i].Score = s.stance, round(s.p)
	}
	return evidence
}
