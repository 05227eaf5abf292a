package pdf

import (
	"cmp"
	"math"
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
