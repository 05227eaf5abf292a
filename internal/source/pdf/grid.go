package pdf

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

const (
	// slack, in points, is how far apart rules may lie and still count as one, or as touching.
	slack = 2.5
	// maxRules bounds the rules that run one way on a page with tables. More make a drawing.
	maxRules = 400
)

// A rule is a straight line at a level down or across the page, measured as a word is.
type rule struct{ level, from, to float64 }

func (r rule) covers(at float64) bool { return r.from-slack <= at && at <= r.to+slack }

// A grid is rules that touch one another.
type grid struct {
	across, down []rule
	// xs and ys are the edges of its columns and rows, in order.
	xs, ys []float64
}

// grids returns those with at least two rows and two columns.
func (d drawing) grids(way turn) []grid {
	var across, down []rule
	for _, b := range d.rules {
		left, right, top, bottom := way.rect(b)
		if right-left > bottom-top {
			across = append(across, rule{(top + bottom) / 2, left, right})
		} else {
			down = append(down, rule{(left + right) / 2, top, bottom})
		}
	}
	for _, b := range d.frames {
		left, right, top, bottom := way.rect(b)
		across = append(across, rule{top, left, right}, rule{bottom, left, right})
		down = append(down, rule{left, top, bottom}, rule{right, top, bottom})
	}
	across, down = joinRules(across), joinRules(down)
	if len(across) > maxRules || len(down) > maxRules {
		return nil
	}
	var grids []grid
	for len(across) > 0 {
		g := grid{across: []rule{across[0]}}
		across = across[1:]
		for i, j := 0, 0; i < len(g.across); { // those before i and j have been followed
			for ; i < len(g.across); i++ {
				g.down, down = moveTouching(g.across[i], g.down, down)
			}
			for ; j < len(g.down); j++ {
				g.across, across = moveTouching(g.down[j], g.across, across)
			}
		}
		g.xs, g.ys = borders(g.down, g.across), borders(g.across, g.down)
		if len(g.xs) > 2 && len(g.ys) > 2 {
			grids = append(grids, g)
		}
	}
	return grids
}

// joinRules makes one rule of the pieces that each cell draws.
func joinRules(pieces []rule) []rule {
	slices.SortFunc(pieces, func(a, b rule) int { return cmp.Compare(a.level, b.level) })
	for i := 1; i < len(pieces); i++ {
		if pieces[i].level-pieces[i-1].level <= slack {
			pieces[i].level = pieces[i-1].level
		}
	}
	slices.SortFunc(pieces, func(a, b rule) int { return cmp.Or(cmp.Compare(a.level, b.level), cmp.Compare(a.from, b.from)) })
	var joined []rule
	for _, piece := range pieces {
		last := len(joined) - 1
		if last >= 0 && joined[last].level == piece.level && joined[last].covers(piece.from) {
			joined[last].to = max(joined[last].to, piece.to)
		} else {
			joined = append(joined, piece)
		}
	}
	return joined
}

// moveTouching moves the loose rules that touch r, and run the other way, to those taken.
func moveTouching(r rule, taken, loose []rule) (_, _ []rule) {
	left := loose[:0]
	for _, other := range loose {
		if r.covers(other.level) && other.covers(r.level) {
			taken = append(taken, other)
		} else {
			left = append(left, other)
		}
	}
	return taken, left
}

// borders returns the levels of some rules, and the far ends of those that cross them, since a table need have no frame.
func borders(rules, crossing []rule) []float64 {
	if len(crossing) == 0 {
		return nil
	}
	levels := []float64{crossing[0].from, crossing[0].to}
	for _, r := range crossing {
		levels[0], levels[1] = min(levels[0], r.from), max(levels[1], r.to)
	}
	for _, r := range rules {
		levels = append(levels, r.level)
	}
	slices.Sort(levels)
	return slices.CompactFunc(levels, func(a, b float64) bool { return math.Abs(a-b) <= slack })
}

// A place is a row and a column of a grid.
type place struct{ row, column int }

// placeOf returns the place in which a word stands.
func (g grid) placeOf(w word) (at place, inside bool) {
	at = place{sort.SearchFloat64s(g.ys, w.base-0.3*w.size) - 1, sort.SearchFloat64s(g.xs, (w.left+w.right)/2) - 1}
	return at, at.row >= 0 && at.row < len(g.ys)-1 && at.column >= 0 && at.column < len(g.xs)-1
}

// corners gives, for each place, the first place of its cell. A cell is merged with the one before or above if no rule parts them.
func (g grid) corners() map[place]place {
	parted := func(rules []rule, level, from, to float64) bool {
		return slices.ContainsFunc(rules, func(r rule) bool { return math.Abs(r.level-level) <= slack && r.covers((from+to)/2) })
	}
	corners := map[place]place{}
	for row := range len(g.ys) - 1 {
		for column := range len(g.xs) - 1 {
			at := place{row, column}
			switch {
			case column > 0 && !parted(g.down, g.xs[column], g.ys[row], g.ys[row+1]):
				corners[at] = corners[place{row, column - 1}]
			case row > 0 && !parted(g.across, g.ys[row], g.xs[column], g.xs[column+1]):
				corners[at] = corners[place{row - 1, column}]
			default:
				corners[at] = at
			}
		}
	}
	return corners
}
