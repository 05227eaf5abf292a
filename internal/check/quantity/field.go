package quantity

import (
	"slices"
	"strings"

	"factflow/internal/text"
)

// A field is a label and its value, as in a table's row or "Acres burned: 3935".

// longestLabel is in tokens.
const longestLabel = 8

var (
	yearLabels = text.NewSet("year years date dates since expires ends starts")
	// alsoWords are units that a label may mean otherwise: "Mile marker", "Foot traffic", "Detroit, MI".
	alsoWords = text.NewSet("m mi foot inch mile yard meter acre degree pound ton")
)

// label returns the tokens of the label whose value starts at token i, in order.
func (t *reading) label(i int) (tokens []int) {
	if !t.is(i-1, ":") {
		return nil
	}
	for at := i - 2; at >= 0 && len(tokens) < longestLabel && !t.is(at, ".", ";", "|", ":"); at-- {
		tokens = append(tokens, at)
	}
	slices.Reverse(tokens)
	return tokens
}

// isCountInField tells "Personnel: 2023" from "Last flood: 2023".
func (t *reading) isCountInField(i int) bool {
	isCounted := func(at int) bool {
		return t.isContent(at) && (strings.HasSuffix(t.word(at), "s") || synonyms[t.word(at)] != "")
	}
	isTime := func(at int) bool { return yearLabels[t.word(at)] }
	label, endsField := t.label(i), t.is(i+1, "", ".", ";", "|")
	return endsField && slices.ContainsFunc(label, isCounted) && !slices.ContainsFunc(label, isTime)
}

// withUnitOfLabel gives a field's bare number the unit that its label names, as in "Depth (ft): 4 to 6".
func (t *reading) withUnitOfLabel(f Figure) Figure {
	label := t.label(f.first)
	isScale := func(at int) bool { return scales[strings.TrimSuffix(t.word(at), "s")] > 0 }
	if f.Kind != Count || t.isContent(f.next) || slices.ContainsFunc(label, isScale) {
		return f
	}
	for _, at := range label {
		u, next := t.unit(at)
		if u.kind != Measure && u.kind != Percent {
			continue
		}
		_, hasOwnNumber := t.numeral(at - 1) // "Homes within 5 miles"
		if hasOwnNumber || alsoWords[t.word(at)] && !t.is(at-1, "(", "in") {
			return f
		}
		return f.in(u, strings.ToLower(t.between(at, next)))
	}
	return f
}

// in turns a count into so many of a unit, which is written as words.
func (f Figure) in(u unit, words string) Figure {
	f.Kind, f.Unit, f.size = u.kind, u.name, u.size
	f.Low, f.High, f.step = f.Low*u.size, f.High*u.size, f.step*u.size
	f.wording += " " + words
	var ends []Figure
	for _, end := range f.ends {
		ends = append(ends, end.in(u, words))
	}
	f.ends = ends
	return f
}
