package pdf

import (
	"maps"
	"math"
	"slices"
)

const (
	// maxCuts bounds how often a part of a page is divided again.
	maxCuts = 6
	// narrowestGutter is in font sizes.
	narrowestGutter = 0.7
)

// columns returns the parts of a page in reading order, each as its rows. A table stays in one part, so
// that a label keeps its figure.
func columns(words []word, cuts int) [][]row {
	rows := rowsOf(words)
	if len(rows) == 0 {
		return nil
	}
	var best band
	if cuts > 0 {
		best = tallestBand(rows, commonest(words).size)
	}
	if best.end == 0 {
		return [][]row{rows}
	}
	left, right := divide(rows[best.start:best.end], best.x)
	var parts [][]row
	for _, part := range [][]word{slices.Concat(rows[:best.start]...), left, right, slices.Concat(rows[best.end:]...)} {
		parts = append(parts, columns(part, cuts-1)...)
	}
	return parts
}

// A band is a range of rows with columns on both sides of x.
type band struct {
	start, end int
	x          float64
}

func tallestBand(rows []row, size float64) band {
	var best band
	for _, x := range edges(rows, size) {
		crosses := func(w word) bool { return w.left < x && w.right > x+1-narrowestGutter*size }
		for start := 0; start < len(rows); start++ {
			end := start
			for end < len(rows) && !slices.ContainsFunc(rows[end], crosses) {
				end++
			}
			b := band{start, end, x}
			// A short heading under the columns belongs to what follows them.
			if end < len(rows) && end-start > 2 && rows[end-1].right() < x && rows[end-1].base()-rows[end-2].base() > 1.6*size {
				b.end--
			}
			if b.end-b.start > best.end-best.start && sideBySide(divide(rows[b.start:b.end], x)) {
				best = b
			}
			start = end
		}
	}
	return best
}

// edges returns the places just before those at which several lines or cells begin.
func edges(rows []row, size float64) []float64 {
	count := map[float64]int{}
	for _, r := range rows {
		for i, w := range r {
			if i == 0 || w.left-r[i-1].right > narrowestGutter*size {
				count[math.Floor(w.left)-1]++
			}
		}
	}
	maps.DeleteFunc(count, func(_ float64, n int) bool { return n < 2 })
	return slices.Sorted(maps.Keys(count))
}

func divide(rows []row, x float64) (left, right []word) {
	for _, w := range slices.Concat(rows...) {
		if w.left < x {
			left = append(left, w)
		} else {
			right = append(right, w)
		}
	}
	return left, right
}

// sideBySide tells two columns of text from the two halves of a table.
func sideBySide(leftWords, rightWords []word) bool {
	left, right := rowsOf(leftWords), rowsOf(rightWords)
	if len(left) < 2 || len(right) < 2 {
		return false
	}
	mostly := func(rows []row, share float64, is func(row) bool) bool {
		return float64(len(slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !is(r) }))) >= share*float64(len(rows))
	}
	wordy := func(r row) bool { return len(cellsOf(r)[0]) >= 3 }
	runsOn := func(r row) bool { return startsLower(r[0].text) }
	bulleted := func(r row) bool { return len(r) > 1 && bullet.MatchString(r[0].text) }
	label := func(r row) bool { return endsWith(r.String(), ":") }
	level := func(r row) bool {
		return slices.ContainsFunc(left, func(l row) bool { return sameHeight(l.base(), r.base()) })
	}
	flows := func(rows []row) bool { return mostly(rows, 0.5, wordy) && mostly(rows, 0.2, runsOn) }
	// The first column of three has two beside it.
	firstCells := make([]row, len(right))
	for i, r := range right {
		firstCells[i] = cellsOf(r)[0]
	}
	switch {
	case mostly(left, 0.4, label):
		return false
	case mostly(left, 0.25, bulleted) && mostly(right, 0.25, bulleted):
		return true
	case flows(left) && flows(firstCells):
		return !startTogether(left, right)
	}
	return min(len(left), len(right)) >= 4 && flows(left) && !mostly(right, 0.5, level) && mostly(firstCells, 0.3, wordy)
}

// startTogether reports whether several paragraphs begin on each side and all at the same heights, as
// wrapped cells do.
func startTogether(left, right []row) bool {
	starts := func(rows []row) (bases []float64) {
		for i, r := range rows {
			if i == 0 || r.base()-rows[i-1].base() > 1.5*r[0].size {
				bases = append(bases, r.base())
			}
		}
		return bases
	}
	l, r := starts(left), starts(right)
	return len(l) >= 3 && 3*len(l) < 2*max(len(left), len(right)) && slices.EqualFunc(l, r, sameHeight)
}

func sameHeight(a, b float64) bool { return math.Abs(a-b) < 1 }
