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
	// leastAsideShare is how much of the statement's words one of them must have.
	leastAsideShare = 0.25
	// Among fewer than fewSentences, words are counted and not weighed by rarity, since those of a claim's subject are the commonest.
	fewSentences = 1000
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

// inLanguage returns the scores by which a statement's main candidates are ranked.
func (x *Index) inLanguage(q *match.Query, m *scores) *scores {
	switch {
	case q.Language != "":
		return x.acrossLanguages(q, m)
	case x.foreign != nil:
		return x.only(m, func(i int) bool { return !x.foreign[i] })
	}
	return m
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

// aside returns the foreign sentences that could add something to the English candidates of an English statement. Few
// do, since to read one takes a second verifier. They are ranked among all sentences, or the best of a few foreign ones would
// always seem a good one.
func (x *Index) aside(q *match.Query, m *scores, english []Hit) []Hit {
	// A translation says what its original does.
	isNew := func(h Hit) bool { return x.Corpus.Foreign(h) && x.Corpus[h.Document].OriginalOf(h.Sentence) == nil }
	if len(x.sentences) >= fewSentences && !x.anyForeignNear(q, m, isNew) {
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
		adds := len(english) == 0 || rivals(h, english[0]) || x.mayUpdate(h, best[0])
		return !isNew(h) || !adds
	})
}

// rivals reports whether a hit fits the statement about as well as the best English one does, or better.
func rivals(h, best Hit) bool {
	const margin = 1
	return h.Score >= best.Score || h.Score >= best.Score-margin && h.Signals.Near >= best.Signals.Near
}

// mayUpdate reports whether a hit is on the matter of the best one, and was not said before it.
func (x *Index) mayUpdate(h, best Hit) bool {
	const margin = 6
	shared := h.Signals.Words & best.Signals.Words
	hasRarest := shared&best.Signals.Words.Rarest() != 0
	switch {
	case x.Corpus.when(h).Compare(x.Corpus.when(best)) < 0:
		return false
	case len(x.sentences) < fewSentences:
		return shared.Count() >= 2 || hasRarest && h.Score >= best.Score-margin
	}
	return h.Score >= best.Score-margin && (h.Signals.Covered >= 0.5 || hasRarest && h.Signals.Covered >= 0.35)
}

// anyForeignNear reports whether any foreign sentence that counts has enough of the query's words to be worth a ranking.
func (x *Index) anyForeignNear(q *match.Query, m *scores, counts func(Hit) bool) bool {
	for i, at := range x.sentences {
		near := x.foreign[i] && m.visible[i] && q.Share(m.found[i]) >= leastAsideShare
		if near && counts(at.hit()) {
			return true
		}
	}
	return false
}
