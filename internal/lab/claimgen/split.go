package claimgen

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"factflow/internal/lab/dataset"
)

// The sides of a split, as Example.Split names them.
const (
	Train = "train"
	Test  = "test"
)

// Split returns the examples, in order, with Split set. An article is on one side, and articles that
// share a source sentence are on the same side. The test side has as near to testShare of the claims as
// that allows.
func Split(examples []dataset.Example, testShare float64, seed uint64) []dataset.Example {
	linked := articleGroups{}
	firstWith := map[string]string{}
	for _, e := range examples {
		s := originOf(e)
		if other, shared := firstWith[key(s.Sentence)]; shared {
			linked.join(s.Document, other)
		} else {
			firstWith[key(s.Sentence)] = s.Document
		}
	}
	sizes, rank := map[string]float64{}, map[string]uint64{}
	for _, e := range examples {
		group := linked.find(originOf(e).Document)
		sizes[group]++
		rank[group] = draw(seed, "split", group)
	}
	side := map[string]string{}
	missing := testShare * float64(len(examples))
	for _, group := range slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Compare(rank[a], rank[b]) }) {
		side[group] = Train
		if math.Abs(missing-sizes[group]) < math.Abs(missing) {
			side[group] = Test
			missing -= sizes[group]
		}
	}
	examples = slices.Clone(examples)
	for i, e := range examples {
		examples[i].Split = side[linked.find(originOf(e).Document)]
	}
	return examples
}

// originOf is seedOf for any labelled claim. Those without evidence must not count as sharing a
// sentence, or they would all fall on one side.
func originOf(e dataset.Example) Seed {
	s := seedOf(e)
	s.Sentence = cmp.Or(s.Sentence, e.Text)
	s.Document = cmp.Or(s.Document, cmp.Or(e.Own...), s.Title, s.Sentence)
	return s
}

// articleGroups is a union-find forest. A group goes by its least URL, whatever the order of joining.
type articleGroups map[string]string

func (g articleGroups) find(article string) string {
	parent, linked := g[article]
	if !linked {
		return article
	}
	g[article] = g.find(parent)
	return g[article]
}

func (g articleGroups) join(a, b string) {
	a, b = g.find(a), g.find(b)
	if a != b {
		g[max(a, b)] = min(a, b)
	}
}
