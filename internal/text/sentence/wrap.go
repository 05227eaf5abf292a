package sentence

import (
	"slices"
	"strings"
	"unicode"

	"factflow/internal/text"
)

// The widths, in columns, at which a text is believed to have been hard-wrapped.
const (
	minWrap   = 40
	usualWrap = 45 // below this, a line without a full stop is more likely a heading or an item
	maxWrap   = 120
)

// wrapWidth returns the width at which plain text was hard-wrapped, or 0 if it was not.
//
// A line that breaks off in mid-sentence votes for each width that holds it but not the next word;
// any line votes against the widths that it exceeds. The longest line would be a simpler guess, but
// one long title or link would spoil it.
func (d document) wrapWidth(lines []line) int {
	var votes [maxWrap + 1]int
	listed := false // unmarked list items lack full stops too
	for i, l := range lines {
		s := l.In(d.text)
		listed = s != "" && (listed || announces(s))
		if !hasContent(s) || hasCells(s) || !strings.Contains(s, " ") || strings.Contains(s, "://") {
			continue
		}
		for w := minWrap; w < min(l.width, len(votes)); w++ {
			votes[w]--
		}
		if i+1 == len(lines) {
			break
		}
		next := lines[i+1]
		if d.breaksOff(s, next.In(d.text)) || !listed && l.width >= usualWrap && d.mayBreakOff(s, next.In(d.text)) {
			for w := max(l.width, minWrap); w < min(d.reach(l, next), len(votes)); w++ {
				votes[w] += 2
			}
		}
	}
	return slices.Index(votes[:], slices.Max(votes[:]))
}

// reach is the width that l would have with the first word of next.
func (d document) reach(l, next line) int {
	return l.width + 1 + columns(firstWord(next.In(d.text)))
}

// breaksOff reports whether the words around the break show that line s runs on into the next.
func (d document) breaksOff(s, next string) bool {
	size, label := listMarker(next)
	if size > 0 || !hasContent(next) {
		return d.isDay(lastWord(s), label)
	}
	if isClosed(s) {
		return d.leadsOn(lastWord(s)) && !d.isOpener(firstWord(next)) && !d.isTitle(s)
	}
	return startsLower(next) || d.isMinor(lastWord(s))
}

// mayBreakOff reports whether line s is unfinished and does not look like a heading.
func (d document) mayBreakOff(s, next string) bool {
	if size, _ := listMarker(next); size > 0 || !hasContent(next) || isClosed(s) {
		return false
	}
	return !d.isTitle(s) || strings.HasSuffix(s, ",") || isShouted(s) && isShouted(next)
}

// wrapped reports whether next carries on l in a text wrapped at width, which may be 0.
func (d document) wrapped(l, next line, width int) bool {
	s, below := l.In(d.text), next.In(d.text)
	if width == 0 || l.width > maxWrap && !strings.Contains(s, "://") {
		// A stray break, as in "declared on\nAugust 28."
		end := lastWord(s)
		return l.width >= minWrap && (d.Prepositions[end] || d.Determiners[end]) && isClosed(below)
	}
	if announces(s) && 2*next.width < width && !isClosed(below) {
		return false // the first item of a list
	}
	if d.reach(l, next) > width {
		return true
	}
	// Text wrapped or edited by hand is ragged, so a line well short of the width may still run on.
	return 2*l.width > width && !isClosed(s) && d.breaksOff(s, below)
}

// startsLower reports whether s starts with a word in lower case that is no web or mail address.
func startsLower(s string) bool {
	return unicode.IsLower(firstRune(s)) && !strings.ContainsAny(text.Bare(firstWord(s)), "./@")
}
