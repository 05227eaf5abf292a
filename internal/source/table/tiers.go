package table

import (
	"slices"
	"strings"
)

// deepestHeader is the most rows in a header.
const deepestHeader = 4

// headerDepth returns how many lines the header has that starts with the first.
func headerDepth(lines []line) int {
	depth := 1
	for depth < deepestHeader && depth+1 < len(lines) && subdivides(lines[depth-1], lines[depth:]) {
		depth++
	}
	return depth
}

// subdivides reports whether the first of lines names the columns within the groups that upper names, or gives their units.
func subdivides(upper line, lines []line) bool {
	lower := lines[0]
	isNoUnit := func(text string) bool { return !unitPattern.MatchString(text) }
	if lower.at(upper.start()) == nil && !slices.ContainsFunc(lower.texts(), isNoUnit) {
		return true
	}
	if lower.filled() < 2 {
		return false
	}
	if upper.marked() && lower.marked() {
		return !lines[len(lines)-1].marked()
	}
	groups := widen(upper, lower)
	var grouped, stacked int
	for column, c := range lower.cells {
		over := groups.at(column)
		switch {
		case !lower.owns(c) || over == nil:
		case over == groups.at(column-1) || over == groups.at(column+c.columns):
			grouped++
		default:
			stacked++
		}
	}
	if grouped < 2 || stacked > 0 && !(hasColumnNames(lower) && hasMerged(upper)) {
		return false
	}
	like, unlike := resemblance(lower, sample(lines))
	return like == 0 && (unlike > 0 || hasMerged(upper) || hasColumnNames(lower) || !lower.owns(lower.at(upper.start())))
}

func hasMerged(l line) bool {
	return slices.ContainsFunc(l.places, func(c *cell) bool { return c != nil && c.columns > 1 })
}

// widen lets each cell of upper cover the empty places to its right, as far as lower has cells. That is how CSV keeps merged cells.
func widen(upper, lower line) line {
	if hasMerged(upper) {
		return upper
	}
	wide := upper
	wide.places = make([]*cell, max(len(upper.places), len(lower.places)))
	for column := range wide.places {
		wide.places[column] = upper.at(column)
		if upper.at(column) == nil && lower.at(column) != nil && lower.at(column-1) != nil {
			wide.places[column] = wide.at(column - 1)
		}
	}
	return wide
}

// names returns each column's name: the cells above it, from the top down.
func (p part) names() []string {
	rows := slices.Clone(p.header)
	width := 0
	for i := len(rows) - 1; i >= 0; i-- {
		if i+1 < len(rows) {
			rows[i] = widen(rows[i], rows[i+1])
		}
		width = max(width, len(rows[i].places))
	}
	names := make([]string, width)
	for column := range names {
		var tiers []string
		for _, l := range rows {
			if text := strings.TrimRight(l.text(column), ": "); text != "" && text != "-" {
				tiers = append(tiers, clip(text))
			}
		}
		names[column] = strings.Join(slices.Compact(tiers), " ")
	}
	return names
}
