package pdf

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/text"
)

// A word is a run of letters on one baseline. Lengths are in points, and base grows down the page.
type word struct {
	style
	text              string
	left, right, base float64
	spaced            bool // a space is drawn after it
	mark              bool // it is the number or sign of a footnote
	// stroke runs through the word, and struck says that it crosses the word out.
	stroke *stroke
	struck bool
	// table is nil unless the word stands in one that is ruled.
	table *ruledTable
}

type style struct {
	font string
	size float64
	bold bool
}

var ligatures = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl")

// A row is the words on one baseline, from left to right. It is never empty.
type row []word

func (r row) left() float64  { return r[0].left }
func (r row) right() float64 { return r[len(r)-1].right }
func (r row) base() float64  { return r[len(r)-1].base }

// String leaves out footnote marks.
func (r row) String() string {
	var b strings.Builder
	for i, w := range r {
		if i > 0 && (r[i-1].spaced || w.left-r[i-1].right > 0.15*w.size || r[i-1].mark && text.IsLetterOrDigit(firstRune(w.text))) {
			b.WriteByte(' ')
		}
		if !w.mark {
			b.WriteString(w.text)
		}
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

// rowsOf returns the rows from the top down.
func rowsOf(words []word) []row {
	words = slices.Clone(words)
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.base, b.base) })
	var rows []row
	for len(words) > 0 {
		n := 1
		for n < len(words) && words[n].base-words[0].base < 0.4*min(words[0].size, words[n].size) {
			n++
		}
		r := row(words[:n:n])
		slices.SortStableFunc(r, func(a, b word) int { return cmp.Compare(a.left, b.left) })
		// Shadows and false bold draw a word twice.
		r = slices.CompactFunc(r, func(a, b word) bool { return a.text == b.text && math.Abs(a.left-b.left) < 0.15*a.size })
		rows, words = append(rows, r), words[n:]
	}
	return rows
}

// commonest returns the style that most letters have.
func commonest(words []word) style {
	var most style
	count := map[style]int{}
	for _, w := range words {
		count[w.style] += len(w.text)
		if count[w.style] > count[most] {
			most = w.style
		}
	}
	return most
}

// bodyStyle leaves out the small print, of which a short report may have more than of its text.
func bodyStyle(all []word) style {
	body := commonest(all)
	larger := slices.DeleteFunc(slices.Clone(all), func(w word) bool { return w.size <= body.size })
	if 3*len(larger) > len(all) {
		return commonest(larger)
	}
	return body
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func startsLower(s string) bool { return unicode.IsLower(firstRune(s)) }

// endsWith looks past closing quotes and brackets.
func endsWith(s, signs string) bool {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s, `"'”’)]`))
	return strings.ContainsRune(signs, r)
}

var (
	footnoteMark = regexp.MustCompile(`^(?:(?:\d{1,3}|[a-z]|[ivx]{2,4}|[*†‡§]+)[,–-]?)+$`)
	ordinalEnd   = regexp.MustCompile(`^(?:st|nd|rd|th|er|[ao])$`)
	takesPower   = regexp.MustCompile(`(?:^|[\d/(])(?:[ck]?m|ft|mi|yd)$|[x×]10$`)
	powers       = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
)

// lowerMarks moves small raised words down to their line, and flags those that are footnote marks: left
// in, they would turn 2,175 into 2,1753.
func lowerMarks(words []word) {
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.base, b.base) })
	bases := make([]float64, len(words))
	for i := range words {
		w := &words[i]
		bases[i] = w.base
		host, before := hostOf(*w, words[i+1:])
		if host == nil {
			continue
		}
		bases[i] = host.base
		switch {
		case before && takesPower.MatchString(host.text):
			w.text = powers.Replace(w.text)
		case before && ordinalEnd.MatchString(w.text) && endsWith(host.text, "0123456789"):
		default:
			w.mark = footnoteMark.MatchString(w.text) && (len(w.text) == 1 || !startsLower(w.text) || strings.Trim(w.text, "ivx") == "")
		}
	}
	for i := range words {
		words[i].base = bases[i]
	}
}

// hostOf finds, among the words below w, the larger one beside which it is raised, and tells whether that
// one comes before it.
func hostOf(w word, below []word) (host *word, before bool) {
	const longest, nearest = 8, 200 // letters of a mark; words to try
	if len(w.text) > longest {
		return nil, false
	}
	for i := range below[:min(len(below), nearest)] {
		h := &below[i]
		rise := h.base - w.base
		if rise > 1.5*w.size {
			break
		}
		if w.size > 0.85*h.size || w.size < 0.4*h.size || rise < 0.15*h.size || rise > 0.65*h.size {
			continue
		}
		if gap := w.left - h.right; gap > -0.3*h.size && gap < 0.7*h.size {
			return h, true
		}
		if gap := h.left - w.right; gap > -0.3*h.size && gap < 1.2*h.size {
			host = h
		}
	}
	return host, false
}
