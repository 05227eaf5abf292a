package quantity

import (
	"slices"

	"factflow/internal/text"
)

// A field is a label and its value, as in a table's row or "Acres burned: 3935".

// longestLabel is in tokens.
const longestLabel = 8

var yearLabels = text.NewSet("year years date dated built since founded established opened closed declared issued released published updated")

// label returns the words of the label whose value starts at token i, the last one first.
func (t *reading) label(i int) (words []string) {
	if !t.is(i-1, ":") {
		return nil
	}
	for at := i - 2; at >= 0 && len(words) < longestLabel && !t.is(at, ".", ";", "|", ":"); at-- {
		words = append(words, t.word(at))
	}
	return words
}

// isCountInField tells "Personnel: 2023" from "Year built: 2023".
func (t *reading) isCountInField(i int) bool {
	label := t.label(i)
	endsField := t.is(i+1, "", ".", ";", "|")
	return label != nil && endsField && !slices.ContainsFunc(label, func(word string) bool { return yearLabels[word] })
}

// withUnitOfLabel gives a field's bare number the unit that its label names, as in "Depth (ft): 4 to 6".
func (t *reading) withUnitOfLabel(f Figure) Figure {
	if f.Kind != Count || t.isContent(f.next) {
		return f
	}
	for _, word := range t.label(f.first) {
		u := units[word]
		// The "mile" of "Mile marker" measures nothing, and "Hours" are those of opening.
		singular := units[word+"s"].kind != 0
		if !singular && (u.kind == Measure || u.kind == Percent) {
			return f.in(u, word)
		}
	}
	return f
}

// in turns a count into so many of a unit, which is written as word.
func (f Figure) in(u unit, word string) Figure {
	f.Kind, f.Unit, f.size = u.kind, u.name, u.size
	f.Low, f.High, f.step = f.Low*u.size, f.High*u.size, f.step*u.size
	f.wording += " " + word
	var ends []Figure
	for _, end := range f.ends {
		ends = append(ends, end.in(u, word))
	}
	f.ends = ends
	return f
}
