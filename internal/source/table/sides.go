package table

import (
	"slices"
	"strings"
)

// mostSides is how many empty columns are tried as the border between two tables.
const mostSides = 8

// sides parts tables that stand next to each other, with an empty column between them.
func sides(lines []line) [][]line {
	var all [][]line
	borders := emptyColumns(lines)
	from := 0
	for _, border := range borders[:min(len(borders), mostSides)] {
		left, right := slice(lines, from, border), slice(lines, border, maxPlaces)
		if apart(left, right) {
			all = append(all, left)
			from = border
		}
	}
	if from == 0 {
		return [][]line{lines}
	}
	return append(all, slice(lines, from, maxPlaces))
}

// emptyColumns lists the first of each run of empty columns that lies between used ones.
func emptyColumns(lines []line) (empty []int) {
	var used []bool
	for _, l := range lines {
		for column := range l.cells {
			used = append(used, make([]bool, max(column+1-len(used), 0))...)
			used[column] = true
		}
	}
	for column := 1; column < len(used); column++ {
		if !used[column] && used[column-1] {
			empty = append(empty, column)
		}
	}
	return empty
}

// slice returns the lines as far as they lie in a range of columns.
func slice(lines []line, from, to int) (sliced []line) {
	for _, l := range lines {
		l.places = l.places[min(from, len(l.places)):min(to, len(l.places))]
		sliced = appendLine(sliced, l)
	}
	return sliced
}

// apart tells two tables from one with an empty column in it: they have different rows, or a column's name in common.
func apart(left, right []line) bool {
	isNarrow := func(l line) bool { return l.filled() < 2 }
	left, right = slices.DeleteFunc(slices.Clone(left), isNarrow), slices.DeleteFunc(slices.Clone(right), isNarrow)
	if len(left) < 2 || len(right) < 2 || !namesSubject(right[0].first().text) {
		return false
	}
	sameName := func(name string) bool {
		return slices.ContainsFunc(left[0].places, func(c *cell) bool { return c != nil && strings.EqualFold(c.text, name) })
	}
	names := right[0].texts()
	return len(left) != len(right) || left[0].row != right[0].row || slices.ContainsFunc(names[:min(len(names), widestSpan)], sameName)
}
