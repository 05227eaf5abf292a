package sentence

import (
	"strings"
	"unicode"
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
func wrapWidth(text string, lines []line) int {
	var votes [maxWrap + 1]int
	listed := false // unmarked list items lack full stops too
	for i, l := range lines {
		s := l.In(text)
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
		if breaksOff(s, next.In(text)) || !listed && l.width >= usualWrap && mayBreakOff(s, next.In(text)) {
			for w := max(l.width, minWrap); w < min(reach(text, l, next), len(votes)); w++ {
				votes[w] += 2
			}
		}
	}
	best := 0
	for w, n := range votes {
		if n > votes[best] {
			best = w
		}
	}
	return best
}

// reach is the width that l would have with the first word of next.
func reach(text string, l, next line) int {
	return l.width + 1 + columns(firstWord(next.In(text)))
}

// breaksOff reports whether the words around the break show that line s runs on into the next.
func breaksOff(s, next string) bool {
	if size, label := listMarker(next); size > 0 || !hasContent(next) {
		return isDay(lastWord(s), label)
	}
	if isClosed(s) {
		return leadsOn(lastWord(s)) && !isOpener(firstWord(next)) && !isTitle(s)
	}
	return startsLower(next) || isMinor(lastWord(s))
}

// isDay reports whether label, which looks like the number of an item, completes a date.
func isDay(before, label string) bool { return hasDigit(label) && isMonth(bare(before)) }

// mayBreakOff reports whether line s is unfinished and does not look like a heading.
func mayBreakOff(s, next string) bool {
	if size, _ := listMarker(next); size > 0 || !hasContent(next) || isClosed(s) {
		return false
	}
	return !isTitle(s) || strings.HasSuffix(s, ",") || isShouted(s) && isShouted(next)
}

// wrapped reports whether next carries on l in a text wrapped at width, which may be 0.
func wrapped(text string, l, next line, width int) bool {
	s, below := l.In(text), next.In(text)
	if width == 0 || l.width > maxWrap && !strings.Contains(s, "://") {
		// A stray break, as in "declared on\nAugust 28."
		end := lastWord(s)
		return l.width >= minWrap && (prepositions[end] || determiners[end]) && isClosed(below)
	}
	if announces(s) && 2*next.width < width && !isClosed(below) {
		return false // the first item of a list
	}
	if reach(text, l, next) > width {
		return true
	}
	// Text wrapped or edited by hand is ragged, so a line well short of the width may still run on.
	return 2*l.width > width && !isClosed(s) && breaksOff(s, below)
}

// startsLower reports whether s starts with a word in lower case that is no web or mail address.
func startsLower(s string) bool {
	return unicode.IsLower(firstRune(s)) && !strings.ContainsAny(bare(firstWord(s)), "./@")
}
