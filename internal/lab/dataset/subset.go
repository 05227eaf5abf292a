package dataset

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"factflow/internal/fact"
)

// Sample returns n of the examples in their order, or all if n is not positive. With one seed, a smaller
// sample is part of a larger. The corpus stays whole, so that retrieval is no easier.
func (s Set) Sample(n int, seed uint64) Set {
	if n <= 0 || n >= len(s.Examples) {
		return s
	}
	chosen := rand.New(rand.NewPCG(seed, 0)).Perm(len(s.Examples))[:n]
	slices.Sort(chosen)
	sample := s.with(make([]Example, n))
	for i, from := range chosen {
		sample.Examples[i] = s.Examples[from]
	}
	return sample
}

// TwoLabels keeps the supported and the refuted claims, with the outdated among the refuted. A blind
// set stays as it is.
func (s Set) TwoLabels() Set {
	if len(s.Labels()) == 0 {
		return s
	}
	two := s.with(nil)
	for _, e := range s.Examples {
		if e.Label == fact.Outdated {
			e.Label = fact.Refuted
		}
		if e.Label == fact.Supported || e.Label == fact.Refuted {
			two.Examples = append(two.Examples, e)
		}
	}
	two.Notes = slices.DeleteFunc(two.Notes, func(note string) bool { return note == leakNote })
	two.noteCount("Left out as neither supported nor refuted: %d of %d claims.", len(s.Examples)-len(two.Examples), len(s.Examples))
	if labels := two.Labels(); len(labels) == 1 {
		two.Notes = append(two.Notes, fmt.Sprintf("Every claim that is left is %s, so accuracy says little.", labels[0]))
	}
	return two
}

// Without returns the set less the examples that drop reports.
func (s Set) Without(drop func(Example) bool) Set {
	return s.with(slices.DeleteFunc(slices.Clone(s.Examples), drop))
}

// Labels lists the labels that occur, in the order of fact.Verdicts. A blind set has none.
func (s Set) Labels() []fact.Verdict {
	return slices.DeleteFunc(fact.Verdicts(), func(v fact.Verdict) bool {
		return !slices.ContainsFunc(s.Examples, func(e Example) bool { return e.Label == v })
	})
}

// with returns a set of other examples, which can grow without changing s.
func (s Set) with(examples []Example) Set {
	return Set{Format: s.Format, Examples: examples, Corpus: slices.Clip(s.Corpus), Notes: slices.Clone(s.Notes)}
}

// Merge makes one set of several, which it may alter. A document whose URL another set has for another text gets a new one.
func Merge(sets []*Set) (all Set) {
	texts := map[string]string{}
	for i, s := range sets {
		if i == 0 {
			all.Format = s.Format
		} else if all.Format != s.Format {
			all.Format = Claims
		}
		renamed := map[string]string{}
		for _, doc := range s.Corpus {
			text, taken := texts[doc.URL]
			if taken && text == doc.Text {
				continue
			}
			if taken {
				renamed[doc.URL] = fmt.Sprintf("%s#set-%d", doc.URL, i+1)
				doc.URL = renamed[doc.URL]
			}
			texts[doc.URL] = doc.Text
			all.Corpus = append(all.Corpus, doc)
		}
		for _, e := range s.Examples {
			e.rename(renamed)
			all.Examples = append(all.Examples, e)
		}
	}
	return all
}

func (e *Example) rename(urls map[string]string) {
	for i, url := range e.Own {
		e.Own[i] = cmp.Or(urls[url], url)
	}
	for _, set := range append(slices.Clip(e.Gold), e.Given) {
		for i, q := range set {
			set[i].Document = cmp.Or(urls[q.Document], q.Document)
		}
	}
}
