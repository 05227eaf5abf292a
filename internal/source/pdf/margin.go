package pdf

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// A header or footer has at most marginRows, within marginShare of the page's height from its edge.
	marginRows  = 6
	marginShare = 0.2
)

var (
	number     = regexp.MustCompile(`\d+`)
	pageNumber = regexp.MustCompile(`(?i)^[-–— ]*(?:p(?:age|ágina|ág\.|\.) ?)?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:of|de|/) ?\d{1,4})?[-–— ]*$`)
)

// keys are shared by rows that say the same at the same height, but for one number that goes up with the
// page. Rows whose figures differ otherwise are content.
func keys(r row, s sheet, page int) []string {
	text := r.String()
	height := fmt.Sprint(math.Round((r.base()-s.top)/12), " ")
	all := []string{height + text}
	for _, at := range number.FindAllStringIndex(text, 12) {
		if n, err := strconv.Atoi(text[at[0]:at[1]]); err == nil && n <= 2*maxPages && !strings.HasSuffix(text[:at[0]], ": ") {
			all = append(all, fmt.Sprintf("%s%s\x00%d\x00%s", height, text[:at[0]], n-page, text[at[1]:]))
		}
	}
	// A header that names the chapter changes, but for the page number at one end.
	if cells := cellsOf(r); len(cells) > 1 && r.base()-s.top < 0.1*(s.bottom-s.top) {
		for _, end := range []row{cells[0], cells[len(cells)-1]} {
			if n, err := strconv.Atoi(end.String()); err == nil {
				all = append(all, fmt.Sprintf("%s\x00%d", height, n-page))
			}
		}
	}
	return slices.Compact(all)
}

// stripMargins takes running headers, footers and page numbers off the sheets, and returns the first
// page's header.
func stripMargins(sheets []sheet, body style) (header []string) {
	rows, seen := make([][]row, len(sheets)), map[string]int{}
	for i, s := range sheets {
		rows[i] = rowsOf(s.words)
		for j, r := range rows[i] {
			if j <= marginRows || j >= len(rows[i])-1-marginRows {
				for _, key := range keys(r, s, i) {
					seen[key]++
				}
			}
		}
	}
	// Two pages of a long file may well open alike by chance.
	repeats := func(key string) bool { return seen[key] >= 3 || seen[key] == 2 && len(sheets) <= 5 }
	for i, s := range sheets {
		runs := func(r row) bool { return slices.ContainsFunc(keys(r, s, i), repeats) }
		height := s.bottom - s.top
		kept := slices.Clone(rows[i])
		slices.Reverse(kept)
		kept = kept[marginLength(kept, s.bottom, height, runs):]
		slices.Reverse(kept)

		n := marginLength(kept, s.top, height, runs)
		if i > 0 {
			n = max(n, smallHeader(kept, s, body))
		} else {
			// The title may come again as the header of the other pages.
			if title := slices.IndexFunc(kept[:n], func(r row) bool { return commonest(r).size > 1.15*body.size }); title >= 0 {
				n = title
			}
			for _, r := range kept[:n] {
				for _, c := range cellsOf(r) {
					header = append(header, c.standing().String())
				}
			}
		}
		sheets[i].words = slices.Concat(kept[n:]...)
	}
	return header
}

// marginLength counts the rows, given from an edge inwards, that are not the page's own.
func marginLength(rows []row, edge, height float64, runs func(row) bool) int {
	apart := func(i int) bool {
		return i+1 == len(rows) || math.Abs(rows[i+1].base()-rows[i].base()) > 1.8*commonest(rows[i]).size
	}
	n, sure := 0, 0
	for n < min(len(rows), marginRows) && math.Abs(rows[n].base()-edge) < marginShare*height {
		if numbered := pageNumber.MatchString(rows[n].String()) && apart(n); !numbered && !runs(rows[n]) {
			return n
		}
		n++
		if n < len(rows) && apart(n-1) || pageNumber.MatchString(rows[n-1].String()) {
			sure = n
		}
	}
	// What repeats right on into the page, or is all that it has, is a form or a second copy.
	if n == len(rows) || runs(rows[n]) {
		return sure
	}
	return n
}

// smallHeader counts the rows of small print at the very top. The second of two pages has nothing to
// repeat its header.
func smallHeader(rows []row, s sheet, body style) int {
	n := 0
	for n < len(rows) && rows[n].base()-s.top < 0.07*(s.bottom-s.top) && commonest(rows[n]).size < body.size {
		n++
	}
	if n == 0 || n == len(rows) || rows[n].base()-rows[n-1].base() < 2*body.size {
		return 0
	}
	return n
}
