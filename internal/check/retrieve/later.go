package retrieve

import (
	"slices"

	"factflow/internal/check/match"
)

// mostLater is how many sentences the search for later ones adds to the candidates.
const mostLater = 3

// later searches once more, among what was said after the best candidate. An update often shares only its subject with
// a claim ("The last bus has left"), and so ranks far behind the older sentences that have the claim's very words.
func (x *Index) later(q *match.Query, m *scores, candidates []Hit, most int) []Hit {
	if len(candidates) == 0 {
		return nil
	}
	since := x.Corpus.when(candidates[0])
	nearest := x.best(func(i int) (float32, bool) {
		at := x.sentences[i]
		if !m.visible[i] || m.found[i] == 0 || x.Corpus[at.document].WhenSaid(int(at.sentence)).Compare(since) <= 0 {
			return 0, false
		}
		return m.dense[i] + float32(q.Share(m.found[i])), true
	})
	var hits []Hit
	for _, h := range nearest {
		known := func(have Hit) bool { return have.Document == h.Document && have.Sentence == h.Sentence }
		if slices.ContainsFunc(candidates, known) {
			continue
		}
		h.Signals = q.Place(h.Document, h.Sentence)
		if h.Signals.Fit.Elsewhere() || h.Signals.Heading {
			continue
		}
		hits = append(hits, h)
		if len(hits) == most {
			break
		}
	}
	return hits
}
