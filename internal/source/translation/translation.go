// Package translation finds what a source says a second time in another language. A translation is often dated after its
// original, and must not pass for a later word. It goes by words, through the glossaries, and asks no model.
package translation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/text/language"
)

const (
	// A text is a translation if mostOfIt of its words are in sentences that are alike to one of another text. Those that are
	// only looselyAlike then count as translated too.
	mostOfIt, alike, looselyAlike = 0.6, 0.5, 0.35
	// asGood is the share of the best original's score from which time decides between two.
	asGood = 0.97
)

// Mark sets the Translations of the current documents. Replaced ones can be originals.
func Mark(docs []fact.Document) {
	if !slices.ContainsFunc(docs, mayHoldForeign) {
		return
	}
	c := newCorpus(docs)
	var pairs []pair
	for d := range docs {
		if docs[d].Replaced || !mayHoldForeign(docs[d]) {
			continue
		}
		units := c.foreignUnits(d)
		candidates := c.nearest(d, slices.Concat(units...))
		for _, unit := range units {
			pairs = append(pairs, c.bestPairs(unit, candidates)...)
		}
	}
	found := map[int]map[int]fact.Translation{}
	for _, p := range pairs {
		original, translated := p.inOrder()
		for _, s := range translated {
			if found[s.document] == nil {
				found[s.document] = map[int]fact.Translation{}
			}
			found[s.document][s.span.Start] = fact.Translation{
				Span: s.span, Original: fact.Original{URL: docs[original[0].document].URL, When: original[0].when},
			}
		}
	}
	byStart := func(a, b fact.Translation) int { return cmp.Compare(a.Start, b.Start) }
	for d, translations := range found {
		if !docs[d].Replaced {
			docs[d].Translations = slices.SortedFunc(maps.Values(translations), byStart)
		}
	}
}

// mayHoldForeign spares English corpora all the work. The two halves of a bilingual document matter only if they can
// differ in time, by its entries or by when a watch found its sentences.
func mayHoldForeign(doc fact.Document) bool {
	mayDiffer := doc.Language == "" || len(doc.Entries) > 0 || len(doc.Sentences) > 0
	return language.IsForeign(doc.Language) || mayDiffer && strings.ContainsAny(doc.Text, "áéíóúñ¿¡")
}

// match is how a unit lines up with one English document.
type match struct {
	// pairs are those that say the same, and score is how much of the unit they are.
	pairs []pair
	score float64
}

// bestPairs pairs a unit's sentences with those of the document that it translates, if there is one.
func (c *corpus) bestPairs(unit []*said, candidates []int) []pair {
	var matches []match
	best := 0.0
	for _, d := range candidates {
		m := lineUp(unit, c.english(d))
		if len(m.pairs) > 0 {
			matches = append(matches, m)
			best = max(best, m.score)
		}
	}
	matches = slices.DeleteFunc(matches, func(m match) bool { return m.score < asGood*best })
	if len(matches) == 0 {
		return nil
	}
	return slices.MaxFunc(matches, func(a, b match) int { return likelier(a.pairs[0], b.pairs[0]) }).pairs
}

// likelier orders pairs that are equally alike. An office that says a thing twice translates its latest word, and English
// is taken for a translation only if nothing else fits.
func likelier(a, b pair) int {
	order := a.english[0].when.Compare(b.english[0].when)
	switch {
	case a.foreignFirst() && b.foreignFirst():
		return -order
	case a.foreignFirst():
		return -1
	case b.foreignFirst():
		return 1
	}
	return order
}

// lineUp returns the zero match unless the unit is a translation of some of the text.
func lineUp(unit []*said, text *englishText) match {
	pairs := make([]pair, len(unit))
	// taken has the likeness of the best pair that each English sentence is in.
	taken := map[*said]float64{}
	var words, translated float64
	for i, s := range unit {
		words += float64(len(s.words))
		pairs[i] = text.closest(s)
		for _, e := range pairs[i].english {
			taken[e] = max(taken[e], pairs[i].likeness)
		}
	}
	delay := longestDelay
	if words < briefWords {
		delay = briefDelay
	}
	var m match
	for i, p := range pairs {
		size := float64(len(unit[i].words))
		if p.likeness < looselyAlike || !p.within(delay) {
			continue
		}
		const opening = 2 // sentences, which name the place that a form letter is about
		if i < opening && p.namesOther() {
			return match{}
		}
		// A second sentence on the same matter is an addition, unless the translator has cut one sentence in two.
		const cutInTwo = 0.75
		added := p.likeness < taken[p.english[0]] && share(p.foreign[0], p.english) < cutInTwo
		if added || p.differs() {
			continue
		}
		m.pairs = append(m.pairs, p)
		m.score += size * p.likeness
		if p.likeness >= alike {
			translated += size
		}
	}
	if translated < mostOfIt*words {
		return match{}
	}
	return m
}
