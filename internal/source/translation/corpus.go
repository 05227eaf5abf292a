package translation

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/text/language"
	"factflow/internal/text/sentence"
)

const (
	// longestDelay is the most time between a text and its translation.
	longestDelay = 14 * 24 * time.Hour
	// A notice of fewer than briefWords, stop words aside, is translated within briefDelay. After that, its words mean that the
	// same has happened again.
	briefWords, briefDelay = 10, 2 * 24 * time.Hour
	// mostCandidates is how many documents a foreign one is compared with, sentence by sentence. They are found by its rarest words.
	mostCandidates, rarestWords = 8, 60
	// nearBest is the share of the first candidate's score that the others must have.
	nearBest = 0.6
	// mostTried bounds the sentences of one document that a foreign sentence is compared with.
	mostTried = 200
)

// corpus finds the English that is near to a foreign text. It takes apart only the documents that it has to.
type corpus struct {
	docs  []fact.Document
	stems stemmer
	// having has, for each key, those of the indexed documents that have it.
	having  map[string][]int
	indexed []bool
	// days has the first and the last day of each document. They are zero for an undated one.
	days  [][2]time.Time
	texts map[int]*englishText
}

func newCorpus(docs []fact.Document) *corpus {
	c := &corpus{docs: docs, stems: stemmer{}, having: map[string][]int{}, indexed: make([]bool, len(docs)), texts: map[int]*englishText{}}
	for _, doc := range docs {
		first, _ := time.Parse(time.DateOnly, string(doc.Date)) // zero if it has none
		last, _ := time.Parse(time.DateOnly, string(doc.LatestDate()))
		for _, e := range doc.Entries {
			day, err := time.Parse(time.DateOnly, string(e.Date))
			if err == nil && day.Before(first) {
				first = day
			}
		}
		c.days = append(c.days, [2]time.Time{first, last})
	}
	return c
}

// sentences returns those of document d that are in English, or else the foreign ones.
func (c *corpus) sentences(d int, foreign bool) (all []*said) {
	doc := c.docs[d]
	doc.Translations = nil
	if doc.Sentences == nil {
		doc.Sentences = sentence.Split(doc)
	}
	for i, s := range doc.Sentences {
		if language.IsForeign(doc.LanguageOf(i)) != foreign {
			continue
		}
		entry := doc.EntryAt(s.Start)
		one := read(c.stems, cmp.Or(entry.Statement, s.In(doc.Text)), doc.LanguageOf(i))
		one.document, one.span, one.entry, one.when = d, s.Span, entry.Span, doc.WhenSaid(i)
		if len(one.words) > 0 {
			all = append(all, one)
		}
	}
	return all
}

// foreignUnits groups a document's foreign sentences into what is translated as a whole: each entry, and the rest.
func (c *corpus) foreignUnits(d int) (units [][]*said) {
	places := map[fact.Span]int{}
	for _, s := range c.sentences(d, true) {
		if _, known := places[s.entry]; !known {
			places[s.entry] = len(units)
			units = append(units, nil)
		}
		units[places[s.entry]] = append(units[places[s.entry]], s)
	}
	return units
}

// inTime reports whether one document may be a translation of the other by their dates.
func (c *corpus) inTime(a, b int) bool {
	x, y := c.days[a], c.days[b]
	return x[0].IsZero() || y[0].IsZero() || x[0].Sub(y[1]) <= longestDelay && y[0].Sub(x[1]) <= longestDelay
}

// nearest returns the documents that have most of the rare words of some sentences of document d.
func (c *corpus) nearest(d int, sentences []*said) []int {
	if len(sentences) == 0 {
		return nil
	}
	c.indexAround(d)
	distinct := map[string][]int{}
	for _, s := range sentences {
		for _, w := range s.words {
			if _, known := distinct[w[0]]; !known {
				distinct[w[0]] = holders(c.having, w)
			}
		}
	}
	maps.DeleteFunc(distinct, func(_ string, docs []int) bool { return len(docs) == 0 })
	rarest := slices.SortedFunc(maps.Keys(distinct), func(a, b string) int {
		return cmp.Or(len(distinct[a])-len(distinct[b]), cmp.Compare(a, b))
	})
	scores := map[int]float64{}
	for _, key := range rarest[:min(len(rarest), rarestWords)] {
		for _, other := range distinct[key] {
			if c.inTime(d, other) {
				scores[other] += math.Log(1 + float64(len(c.docs))/float64(len(distinct[key])))
			}
		}
	}
	apart := func(other int) time.Duration { return c.days[d][0].Sub(c.days[other][0]).Abs() }
	best := slices.SortedFunc(maps.Keys(scores), func(a, b int) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(apart(a), apart(b)), a-b)
	})
	best = best[:min(len(best), mostCandidates)]
	farBehind := slices.IndexFunc(best, func(other int) bool { return scores[other] < nearBest*scores[best[0]] })
	if farBehind >= 0 {
		return best[:farBehind]
	}
	return best
}

// indexAround adds the documents that may hold English of the time of document d.
func (c *corpus) indexAround(d int) {
	for other := range c.docs {
		doc := &c.docs[other]
		if c.indexed[other] || !c.inTime(d, other) || other != d && language.IsForeign(doc.Language) {
			continue
		}
		c.indexed[other] = true
		if language.IsForeign(doc.Language) && len(c.english(other).sentences) == 0 {
			continue
		}
		for _, stem := range c.stems.of(doc.Text) {
			key := keyOf(stem)
			known := c.having[key]
			if len(known) == 0 || known[len(known)-1] != other {
				c.having[key] = append(known, other)
			}
		}
	}
}

// holders returns, in order, the places that have any of a word's keys.
func holders(having map[string][]int, w word) (places []int) {
	for _, key := range w {
		places = append(places, having[key]...)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// englishText is the English sentences of a document.
type englishText struct {
	sentences []*said
	having    map[string][]int
}

func (c *corpus) english(d int) *englishText {
	if c.texts[d] != nil {
		return c.texts[d]
	}
	text := &englishText{sentences: c.sentences(d, false), having: map[string][]int{}}
	for i, s := range text.sentences {
		for key := range s.keys {
			text.having[key] = append(text.having[key], i)
		}
	}
	c.texts[d] = text
	return text
}

// closest returns the pair that a foreign sentence makes with the text. Its likeness is 0 if they share no word.
func (t *englishText) closest(s *said) pair {
	var tried []int
	for _, w := range s.words {
		for _, key := range w {
			if len(t.having[key]) <= mostTried {
				tried = append(tried, t.having[key]...)
			}
		}
	}
	slices.Sort(tried)
	best, at := pair{foreign: []*said{s}}, -1
	for _, i := range slices.Compact(tried) {
		p := newPair(s, t.sentences[i:i+1])
		if p.likeness > best.likeness || p.likeness == best.likeness && likelier(p, best) > 0 {
			best, at = p, i
		}
	}
	// The translator may have joined two sentences.
	const clearlyBetter = 0.1
	for _, first := range []int{at - 1, at} {
		if first < 0 || first+2 > len(t.sentences) || !t.sentences[first].when.Same(t.sentences[first+1].when) {
			continue
		}
		if p := newPair(s, t.sentences[first:first+2]); p.likeness > best.likeness+clearlyBetter {
			best = p
		}
	}
	return best
}
