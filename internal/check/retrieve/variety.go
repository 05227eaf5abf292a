package retrieve

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"factflow/internal/check/premise"
	"factflow/internal/fact"
)

// alikeShare is the share of their terms that two sentences have in common when they look alike.
const alikeShare = 0.75

// variety limits how many sentences of one kind a list may have. Sentences that look alike are copies
// if they also give the same figures and negations, and one only adds words to the other. The others may
// be the very update that changes a verdict, so they get more room.
type variety struct{ copies, lookAlikes int }

// Top picks the evidence from candidates that the reranker has scored, best first, and then the spares.
func (c Corpus) Top(hits []Hit) []Hit {
	hits = c.withoutEchoes(hits)
	stems := stemmer{}
	word := func(h Hit) wording { return newWording(stems, premise.Bare(&c[h.Document], h.Sentence)) }
	top := c.varied(hits, fact.MaxEvidence, variety{copies: 1, lookAlikes: 3}, word)
	for _, h := range c.varied(hits, len(hits), variety{copies: 2, lookAlikes: len(hits)}, word) {
		if !slices.Contains(top, h) {
			h.Spare = true
			top = append(top, h)
		}
	}
	return top
}

// varied returns the n best hits within the limits.
func (c Corpus) varied(hits []Hit, n int, limit variety, word func(Hit) wording) []Hit {
	var kept []Hit
	var wordings []wording
	for _, h := range c.sorted(hits) {
		w := word(h)
		var seen variety
		for _, other := range wordings {
			if w.looksLike(other) {
				if seen.lookAlikes++; slices.Equal(w.figures, other.figures) && w.negations == other.negations && w.within(other) {
					seen.copies++
				}
			}
		}
		if seen.copies >= limit.copies || seen.lookAlikes >= limit.lookAlikes {
			continue
		}
		if kept, wordings = append(kept, h), append(wordings, w); len(kept) == n {
			break
		}
	}
	return kept
}

// wording is a sentence's distinct terms, sorted, and those of them that hold a digit.
type wording struct {
	terms, figures []string
	negations      int
}

// negation matches what the stemmer drops as a stop word, though it reverses a sentence.
var negation = regexp.MustCompile(`(?i)\b(?:no|not|nor|never|cannot)\b|n['’]t\b`)

func newWording(stems stemmer, text string) wording {
	w := wording{terms: slices.Compact(slices.Sorted(slices.Values(stems.terms(text)))), negations: len(negation.FindAllString(text, -1))}
	for _, term := range w.terms {
		if strings.ContainsFunc(term, unicode.IsDigit) {
			w.figures = append(w.figures, term)
		}
	}
	return w
}

func (w wording) shared(other wording) (n int) {
	for a, b := w.terms, other.terms; len(a) > 0 && len(b) > 0; {
		switch order := strings.Compare(a[0], b[0]); {
		case order < 0:
			a = a[1:]
		case order > 0:
			b = b[1:]
		default:
			a, b, n = a[1:], b[1:], n+1
		}
	}
	return n
}

func (w wording) looksLike(other wording) bool {
	shared := w.shared(other)
	return float64(shared) >= alikeShare*float64(len(w.terms)+len(other.terms)-shared)
}

// within reports whether either has all the terms of the other, unlike "is open" and "is closed".
func (w wording) within(other wording) bool {
	return w.shared(other) == min(len(w.terms), len(other.terms))
}
