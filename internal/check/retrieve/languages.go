package retrieve

import (
	"slices"

	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/fact"
	"factflow/internal/text/language"
)

const (
	// mostAside is how many foreign sentences an English statement gets beside its English ones.
	mostAside = 8
	// asideMargin is how far they may rank behind the best English one, and laterMargin how far if they were said after it.
	asideMargin, laterMargin = 3, 6
	// leastAsideShare is how much of the statement's words one of them must have.
	leastAsideShare = 0.25
)

// Foreign reports whether a hit is in a supported language other than English.
func (c Corpus) Foreign(h Hit) bool { return language.IsForeign(c[h.Document].LanguageOf(h.Sentence)) }

// Apart divides a statement's hits. Those aside are the foreign ones of an English statement. They take the place of no
// English one, and the English models do not read them.
func (c Corpus) Apart(s fact.Statement, hits []Hit) (main, aside []Hit) {
	for _, h := range hits {
		if s.Language == "" && c.Foreign(h) {
			aside = append(aside, h)
		} else {
			main = append(main, h)
		}
	}
	return main, aside
}

// Glossed is premise.WithTitle for an embedder that reads only English.
func Glossed(doc *fact.Document, sentence int) string {
	return language.Gloss(premise.WithTitle(doc, sentence), doc.LanguageOf(sentence))
}

// only hides the sentences that keep does not admit. The scores of the others stay as they are.
func (x *Index) only(m *scores, keep func(i int) bool) *scores {
	kept := *m
	kept.visible = slices.Clone(m.visible)
	for i := range kept.visible {
		kept.visible[i] = m.visible[i] && keep(i)
	}
	x.findBest(&kept)
	return &kept
}

// acrossLanguages rates each sentence by the words of a foreign statement that it has, in whichever of their senses. BM25 knows
// only the usual one.
func (x *Index) acrossLanguages(q *match.Query, m *scores) *scores {
	const scale = 20 // about BM25's for a sentence with all the words
	across := *m
	across.bm25 = make([]float32, len(m.bm25))
	for i, found := range m.found {
		if m.visible[i] && found != 0 {
			length := float64(x.sentences[i].terms) * m.sentences / m.terms
			across.bm25[i] = float32(scale * q.Share(found) * saturated(1, length))
		}
	}
	x.findBest(&across)
	return &across
}

// aside returns the foreign sentences that could add something to the English candidates of an English statement. They
// are ranked among all sentences, or the best of a few foreign ones would always seem a good one.
func (x *Index) aside(q *match.Query, m *scores, english []Hit) []Hit {
	// A translation says what its original does.
	isNew := func(h Hit) bool { return x.Corpus.Foreign(h) && x.Corpus[h.Document].OriginalOf(h.Sentence) == nil }
	if !x.anyForeignNear(q, m, isNew) {
		return nil
	}
	r := x.newRanker(q, m, builtInScore)
	hits := r.compare(slices.DeleteFunc(r.placed[:min(len(r.placed), compared)], func(h Hit) bool { return !isNew(h) }))
	hits = hits[:min(len(hits), mostAside)]
	best := x.Corpus.sorted(slices.Concat(english, hits))
	if len(best) == 0 {
		return nil
	}
	hits = append(hits, r.rankLater(x.only(r.scores, func(i int) bool { return x.foreign[i] }), best)...)
	return slices.DeleteFunc(hits, func(h Hit) bool {
		margin := float32(asideMargin)
		if x.Corpus.when(h).Compare(x.Corpus.when(best[0])) > 0 {
			margin = laterMargin
		}
		return !isNew(h) || h.Score < best[0].Score-margin
	})
}

// anyForeignNear reports whether any foreign sentence that counts has enough of the query's words to be worth a ranking.
func (x *Index) anyForeignNear(q *match.Query, m *scores, counts func(Hit) bool) bool {
	for i, at := range x.sentences {
		near := x.foreign[i] && m.visible[i] && q.Share(m.found[i]) >= leastAsideShare
		if near && counts(Hit{Document: int(at.document), Sentence: int(at.sentence)}) {
			return true
		}
	}
	return false
}
