package pdf

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/text"
)

// A line is a row of one column.
type line struct {
	style
	// cells are the runs of words between wide gaps, without the bullet. There is at least one.
	cells []row
	page  int
	// marker is the bullet or the number before the words.
	marker string
	// note says that the line opens a footnote.
	note bool
	// margin and edge are the left and the right side of the column.
	margin, edge float64
}

var (
	// A symbol font's bullet has no letter of its own, and Word's second level is the letter o.
	bullet    = regexp.MustCompile(`^[•◦▪▫■□●○‣⁃∙·►▶➢➤✓✔❑◆❖\x{FFFD}]$`)
	maybeItem = regexp.MustCompile(`^(?:[-–*o§]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)])$`)
	leader    = regexp.MustCompile(`(?: ?\.){5,} ?`)
)

func linesOf(rows []row, page int) []line {
	margin, edge := rows[0].left(), rows[0].right()
	for _, r := range rows {
		margin, edge = min(margin, r.left()), max(edge, r.right())
	}
	var lines []line
	for _, r := range rows {
		l := line{page: page, note: r[0].mark, margin: margin, edge: edge}
		r = slices.Clone(r)
		if l.note {
			r = r[1:]
		}
		l.marker, r = cutMarker(r)
		if r.String() == "" {
			continue
		}
		l.style, l.cells = commonest(r), cellsOf(r)
		for _, w := range r { // code and links may be set smaller than their line
			if len(w.text) > 1 {
				l.size = max(l.size, w.size)
			}
		}
		isRegular := func(w word) bool { return !w.bold && !w.mark && strings.ContainsFunc(w.text, text.IsLetterOrDigit) }
		l.bold = !slices.ContainsFunc(r, isRegular)
		if len(lines) > 0 && justified(r, lines[len(lines)-1]) {
			l.cells = []row{r}
		}
		lines = append(lines, l)
	}
	return lines
}

func cutMarker(r row) (string, row) {
	if len(r) == 0 {
		return "", r
	}
	first := string(firstRune(r[0].text))
	switch {
	case bullet.MatchString(r[0].text):
		return first, r[1:]
	case bullet.MatchString(first) && first != "\uFFFD":
		r[0].text = r[0].text[len(first):]
		return first, r
	case len(r) > 1 && maybeItem.MatchString(r[0].text) && r[1].left-r[0].right > 0.65*r[1].size:
		return r[0].text, r[1:]
	}
	return "", r
}

// cellsOf cuts a row at its wide gaps. Once one gap shows that the row is a table's, a narrower one will do.
func cellsOf(r row) []row {
	const wide, narrow = 1.3, 0.62 // more than two spaces of a typewriter, and more than one
	if len(cutAtGaps(r, wide)) == 1 {
		return []row{r}
	}
	return cutAtGaps(r, narrow)
}

func cutAtGaps(r row, gap float64) []row {
	var cells []row
	start := 0
	for i := 1; i < len(r); i++ {
		if r[i].left-r[i-1].right > gap*max(r[i].size, r[i-1].size) && !r[i].mark && r[i-1].text != "$" {
			cells, start = append(cells, r[start:i]), i
		}
	}
	return append(cells, r[start:])
}

// justified reports whether the gaps are only spaces that were stretched to reach as far as the line above.
func justified(r row, above line) bool {
	if len(r) < 2 || len(above.cells) > 1 || math.Abs(r.right()-above.last().right()) > 0.3*r[0].size {
		return false
	}
	narrowest, widest := math.Inf(1), 0.0
	for i, w := range r[1:] {
		narrowest, widest = min(narrowest, w.left-r[i].right), max(widest, w.left-r[i].right)
	}
	return widest < 1.1*narrowest && math.Abs(r.left()-above.first().left()) < 3*r[0].size && !endsWith(above.last().String(), ":")
}

func (l line) first() row { return l.cells[0] }
func (l line) last() row  { return l.cells[len(l.cells)-1] }

// full reports whether the first word of next had no room after r, before edge.
func full(r, next row, edge float64) bool {
	return r.right()+next[0].right-next[0].left+1.5*next[0].size > edge
}

// sharesFont reports whether any words of the two rows are in the same font.
func sharesFont(a, b row) bool {
	return slices.ContainsFunc(a, func(v word) bool {
		return slices.ContainsFunc(b, func(w word) bool { return v.font == w.font })
	})
}
