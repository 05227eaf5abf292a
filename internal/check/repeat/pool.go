package repeat

import (
	"cmp"
	"context"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/internal/text"
	"factflow/internal/text/english"
	"factflow/internal/text/language"
)

// The bounds on the work for one claim, however many it is set against.
const (
	// mostCompared are compared by their vectors, mostScreened by code, and mostVerified by the verifier.
	mostCompared, mostScreened, mostVerified = 1000, 12, 3
	// leastSimilarity is the cosine below which two reports are not worth reading.
	leastSimilarity = 0.5
)

// wordings has the reports of some claims, each wording once.
type wordings struct {
	reports []report
	// places has, for each report, those of the claims that are worded so.
	places [][]int
}

// distinct leaves out the claims that cannot be checked.
func distinct(claims []string) (w wordings) {
	seen := map[string]int{}
	for place, claim := range claims {
		if (fact.Claim{Text: claim}).Fault() != "" {
			continue
		}
		r := newReport(claim)
		i, found := seen[r.wording()]
		if !found {
			i = len(w.reports)
			seen[r.wording()] = i
			w.reports, w.places = append(w.reports, r), append(w.places, nil)
		}
		w.places[i] = append(w.places[i], place)
	}
	return w
}

// putNamedFirst moves the reports that name a landmark before those that may only refer to it.
func (w *wordings) putNamedFirst() {
	var named, others wordings
	for i, r := range w.reports {
		to := &others
		if _, found := r.landmark(); found {
			to = &named
		}
		to.reports, to.places = append(to.reports, r), append(to.places, w.places[i])
	}
	w.reports, w.places = append(named.reports, others.reports...), append(named.places, others.places...)
}

// pool is the reports that a claim may repeat.
type pool struct {
	reports []report
	vectors []store.Vector
	// having has, for a term, the reports with it, in order.
	having map[string][]int
	sole   text.Set
}

func (m Matcher) newPool(ctx context.Context, reports []report) (*pool, error) {
	p := &pool{reports: reports, vectors: make([]store.Vector, len(reports)), having: map[string][]int{}}
	if !m.needsWholeNames {
		p.sole = soleLandmarks(reports)
	}
	for i, r := range reports {
		for _, term := range r.terms() {
			p.having[term] = append(p.having[term], i)
		}
	}
	err := each(ctx, len(reports), func(ctx context.Context, i int) (err error) {
		p.vectors[i], err = m.Embed(ctx, reports[i].english)
		return err
	})
	return p, err
}

func (r report) terms() (terms []string) {
	for _, keyword := range english.Language.Keywords(r.english) {
		terms = append(terms, english.Language.Stem(keyword))
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// shortlist returns those of the first n reports that are worth the verifier's time, the most similar first.
func (p *pool) shortlist(claim report, vector store.Vector, n int) (shortlist []int) {
	similarity := map[int]float32{}
	var similar []int
	for _, i := range p.candidates(claim, n) {
		if s := dot(vector, p.vectors[i]); s >= leastSimilarity {
			similarity[i] = s
			similar = append(similar, i)
		}
	}
	slices.SortFunc(similar, func(a, b int) int { return cmp.Or(cmp.Compare(similarity[b], similarity[a]), a-b) })
	for _, i := range similar[:min(len(similar), mostScreened)] {
		if len(shortlist) < mostVerified && p.admits(claim, i) {
			shortlist = append(shortlist, i)
		}
	}
	return shortlist
}

// candidates returns the first n reports or, if those are too many, the ones among them that share the claim's rarest terms.
func (p *pool) candidates(claim report, n int) (found []int) {
	if n <= mostCompared {
		for i := range n {
			found = append(found, i)
		}
		return found
	}
	terms := claim.terms()
	slices.SortStableFunc(terms, func(a, b string) int { return len(p.having[a]) - len(p.having[b]) })
	for _, term := range terms {
		count, _ := slices.BinarySearch(p.having[term], n)
		found = append(found, p.having[term][:min(count, mostCompared-len(found))]...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// admits reports whether the claim may repeat report i, for all that code can tell.
func (p *pool) admits(claim report, i int) bool {
	if language.Unsupported(claim.code) || language.Unsupported(p.reports[i].code) {
		return claim.wording() == p.reports[i].wording()
	}
	return !differs(aligned(claim, p.reports[i], p.sole))
}

func dot(a, b store.Vector) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
