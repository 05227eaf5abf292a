package table

import (
	"slices"
	"strings"
)

// markForm ends each label with a colon if lines are a form, in which labels and values take turns along each row.
func markForm(lines []line) {
	first := slices.IndexFunc(lines, func(l line) bool { return l.filled() > 1 })
	if first < 0 || !opensForm(lines[first]) {
		return
	}
	rows := lines[first:]
	start := rows[0].start()
	if !holdsLabels(rows[1:], start) || !holdsLabels(rows[1:], start+2) {
		return
	}
	for _, l := range rows {
		for column, c := range l.cells {
			hasValue := c.columns == 1 && l.at(column+1) != nil
			if (column-start)%2 == 0 && hasValue && !strings.HasSuffix(c.text, ":") {
				c.text += ":"
			}
		}
	}
}

// opensForm reports whether a line could be two different labels with their values, and is no plain header.
func opensForm(l line) bool {
	texts := l.texts()
	if len(texts) != 4 || l.marked() || hasMerged(l) || strings.EqualFold(texts[0], texts[2]) {
		return false
	}
	return shapeOf(texts[0]) == label && shapeOf(texts[2]) == label && !(isColumnName(texts[1]) && isColumnName(texts[3]))
}

// holdsLabels reports whether a column has only labels, no two the same, of which at least half are usual names.
func holdsLabels(lines []line, column int) bool {
	labels, usual := map[string]bool{}, 0
	for _, l := range lines {
		c := l.at(column)
		if c == nil || c.columns > 1 {
			continue
		}
		if shapeOf(c.text) != label || labels[c.text] {
			return false
		}
		labels[c.text] = true
		if isColumnName(c.text) {
			usual++
		}
	}
	return usual > 0 && 2*usual >= len(labels)
}
