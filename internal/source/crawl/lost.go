package crawl

import "slices"

const (
	// mostLeft is the share of its own words that a page keeps if it has lost nearly all of its text.
	mostLeft = 0.25
	// mostLeftOfAll is that share if the title's words and the lines on whom to call are counted too.
	mostLeftOfAll = 0.5
	// fewestWords is how many a page needs for their loss to tell anything.
	fewestWords = 5
)

// lostIn reports whether now has nearly nothing of p. A page that no verdict quotes must also have shrunk, or else one that
// comes back from an outage would be taken for lost.
func (p pageWords) lostIn(now pageWords, quoted bool) bool {
	switch {
	case p.listing:
		return true
	case len(p.terms) < fewestWords, !quoted && 3*now.size > p.size:
		return false
	case share(p.own, now.own) > mostLeft, share(p.terms, now.terms) > mostLeftOfAll:
		return false
	}
	return !p.goesOnIn(now) && !p.isRewrittenAs(now)
}

// goesOnIn reports whether now is a short word on p's subject. Neither the site's name nor a number to call makes it one.
func (p pageWords) goesOnIn(now pageWords) bool {
	const shortWords = 30
	if len(now.terms) > shortWords {
		return false
	}
	for _, l := range now.lines {
		isFrame := l.heading && (l.text == p.title || slices.ContainsFunc(p.lines, func(old line) bool { return old.text == l.text }))
		if l.isStatement() && !isFrame && (p.hasPhraseOf(l) || p.isSettledBy(l, now)) {
			return true
		}
	}
	return false
}

// hasPhraseOf reports whether l repeats a phrase of p, as "Elm Road is one lane" may.
func (p pageWords) hasPhraseOf(l line) bool {
	for i := 1; i < len(l.subject); i++ {
		if p.phrases[[2]string{l.subject[i-1].term, l.subject[i].term}] {
			return true
		}
	}
	return false
}

// isSettledBy reports whether l, a line of now, says how something of p stands, as "The advisory is lifted" does. If only the title or
// the owner's name had the word, that must be a third of all that now says, and now must not speak of the site.
func (p pageWords) isSettledBy(l line, now pageWords) bool {
	if l.hasState && slices.ContainsFunc(l.subject, func(w word) bool { return !w.state && p.own[w.term] }) {
		return true
	}
	known, states := 0, 0
	for _, w := range l.all {
		switch {
		case w.state:
			states++
		case p.known[w.term] && !w.stock && (l.hasState || p.foreign && !w.capitalized):
			known++
		}
	}
	return known > 0 && 3*(known+states) >= len(now.terms) && !slices.ContainsFunc(now.lines, isOfSite)
}

// isRewrittenAs reports whether now is a whole new text under p's title. One that opens on the site itself has to be longer than a notice.
func (p pageWords) isRewrittenAs(now pageWords) bool {
	const (
		wholeBytes   = 400
		noticeBytes  = 1200
		openingLines = 3
	)
	least := wholeBytes
	if slices.ContainsFunc(now.lines[:min(openingLines, len(now.lines))], isOfSite) {
		least = noticeBytes
	}
	return now.title == p.title && now.size >= max(least, p.size/2)
}

func isOfSite(l line) bool { return l.ofSite }

// share returns the share of a's terms that b has.
func share(a, b map[string]bool) float64 {
	n := 0
	for term := range a {
		if b[term] {
			n++
		}
	}
	return float64(n) / float64(max(len(a), 1))
}
