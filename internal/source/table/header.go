package table

import (
	"slices"
	"strings"
)

// sampleLines is how many lines below a row are looked at to tell whether it is a header.
const sampleLines = 20

// sample returns the lines of several cells below the first, up to the next table.
func sample(lines []line) (below []line) {
	for i := 1; i < min(len(lines), sampleLines); i++ {
		l := lines[i]
		if l.filled() < 2 || l.repeats(lines[0]) {
			continue
		}
		if len(below) > 0 && (l.gap || lines[i-1].filled() < 2) && hasColumnNames(l) {
			break
		}
		below = append(below, l)
	}
	return below
}

// hasColumnNames reports whether half of a line's cells are usual names of columns, and the others could be.
func hasColumnNames(l line) bool {
	known := 0
	for _, c := range l.cells {
		switch {
		case isColumnName(c.text):
			known++
		case shapeOf(c.text) != label:
			return false
		}
	}
	return known >= 2 && 2*known >= l.filled()
}

// resemblance counts the columns in which l has a value like most of those below it, and those in which it has a label over values.
func resemblance(l line, below []line) (like, unlike int) {
	for column, c := range l.cells {
		own := shapeOf(c.text)
		var all, same, values int
		repeated := false
		for _, other := range below {
			if !other.owns(other.at(column)) {
				continue
			}
			theirs := shapeOf(other.text(column))
			all++
			if theirs == own {
				same++
			}
			if theirs != label {
				values++
			}
			repeated = repeated || strings.EqualFold(other.text(column), c.text)
		}
		switch {
		case repeated && !isColumnName(c.text), own != label && 2*same > all:
			like++
		case 2*values > all && same == 0:
			unlike++
		}
	}
	return like, unlike
}

// isHeader judges the first of lines, above which no table has begun. In doubt, a row of three or more cells is one.
func isHeader(lines []line) bool {
	l, below := lines[0], sample(lines)
	switch {
	case isLabelled(l), len(below) == 0 && !l.marked() && !hasColumnNames(l):
		return false
	case l.marked(), len(below) == 0, headerDepth(lines) > 1:
		return true
	case isPreamble(l, below[0]):
		return false
	case hasColumnNames(l):
		return true
	}
	like, unlike := resemblance(l, below)
	if l.filled() > 2 || below[0].filled() > 2 {
		return like == 0 || unlike > like
	}
	return like == 0 && !l.first().header && headsTwoColumns(l, below, unlike > 0)
}

// headsTwoColumns tells a header from the first of some names with their values. overValues says that l has a label over values.
func headsTwoColumns(l line, below []line, overValues bool) bool {
	left, right := l.texts()[0], l.texts()[1]
	names := 0
	shapes := map[shape]bool{}
	for _, other := range below {
		if value := shapeOf(other.texts()[1]); value != answer && value != sentence {
			shapes[value] = true
		}
		if isColumnName(other.first().text) && !isTotal(other) {
			names++
		}
	}
	switch {
	case isColumnName(right):
		return true
	case 2*names >= len(below), len(shapes) > 2, names > 0 && len(shapes) > 1:
		return false
	}
	return isColumnName(left) && shapeOf(right) != sentence || overValues && shapeOf(right) == label
}

// isLabelled reports whether a line opens with a name and its value, as "Prepared by:" and "J. Doe" do.
func isLabelled(l line) bool {
	texts := l.texts()
	return len(texts) > 1 && strings.HasSuffix(texts[0], ":") && !strings.HasSuffix(texts[1], ":")
}

// isPreamble reports whether l is a remark above the wider line next.
func isPreamble(l, next line) bool {
	lacksOnlyCorner := l.at(next.start()) == nil && l.filled() == next.filled()-1
	if l.filled() >= next.filled() || lacksOnlyCorner || hasColumnNames(l) && !hasColumnNames(next) {
		return false
	}
	hasValue := slices.ContainsFunc(l.texts(), func(text string) bool { return shapeOf(text) != label })
	return hasValue || 2*l.filled() <= next.filled() || next.marked() || hasColumnNames(next)
}

// isNewHeader judges the first of lines, which comes after rows of a table. In doubt it is one more row.
// setOff says that an empty row or a title stands above it.
func isNewHeader(lines []line, setOff bool) bool {
	l := lines[0]
	if l.filled() < 2 || !l.owns(l.first()) || !l.marked() && !setOff || isTotal(l) || isLabelled(l) {
		return false
	}
	below := sample(lines)
	if len(below) == 0 {
		return false
	}
	if hasColumnNames(l) || headerDepth(lines) > 1 && hasColumnNames(lines[1]) {
		return true
	}
	like, unlike := resemblance(l, below)
	if l.marked() {
		return like == 0 && !below[len(below)-1].marked()
	}
	allLabels := !slices.ContainsFunc(l.texts(), func(text string) bool { return shapeOf(text) != label })
	return like == 0 && (namesSubject(l.first().text) && !isColumnName(below[0].first().text) || allLabels && 2*unlike >= l.filled())
}
