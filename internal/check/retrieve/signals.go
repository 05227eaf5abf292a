package retrieve

import (
	"runtime"

	"factflow/internal/check/premise"
	"factflow/internal/check/quantity"
	"factflow/internal/check/scope"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
)

// Signals are what code, without a model, can tell of how a sentence stands to a claim.
type Signals struct {
	Fit     scope.Fit           `json:"fit"`
	Figures quantity.Comparison `json:"figures,omitzero"`
	// Listing is set if the claim names places and the sentence lists some.
	Listing *scope.Listing `json:"listing,omitempty"`
	Lapse   Lapse          `json:"lapse,omitempty"`
	// Covered is the share of the claim's words, each weighted by its rarity, that the sentence has.
	// Near is the share that its premise has, and Anywhere that of its whole document.
	Covered  float64 `json:"covered"`
	Near     float64 `json:"near"`
	Anywhere float64 `json:"anywhere,omitempty"`
	// Words has a bit for each of the claim's words that the sentence has.
	Words   words `json:"words,omitempty"`
	Heading bool  `json:"heading,omitempty"`
	// Similar is the cosine of their embeddings, and Reranked the reranker's logit, if there are any.
	Similar  float64 `json:"similar,omitempty"`
	Reranked float64 `json:"reranked,omitempty"`
	// Premise is the sentence with what the claim needs of its surroundings: what the verifier reads.
	Premise string `json:"premise,omitempty"`
}

// ScopeFeatures words Fit for a ranking or a decision layer.
func (s Signals) ScopeFeatures() (f softmax.Features) {
	for i, relation := range []scope.Relation{s.Fit.State, s.Fit.Event, s.Fit.Place, s.Fit.Hazard, s.Fit.Year} {
		f.Flag([]string{"state", "event", "place", "hazard", "year"}[i]+[]string{"", " same", " unknown", " other"}[relation], relation != scope.Unasked)
	}
	return f
}

// place gives a hit the Signals that are quick to find.
func (x *Index) place(q *query, h *Hit) {
	doc, n := &x.corpus[h.Document], x.noteOn(q, *h)
	has := q.among(n.own)
	h.Signals = &Signals{
		Fit: scope.Match(q.scope, n.scope), Heading: doc.Sentences[h.Sentence].Role == fact.Heading,
		Covered: q.share(has), Words: has,
	}
}

// compare adds the rest.
func (x *Index) compare(q *query, h *Hit) {
	doc, s, n := &x.corpus[h.Document], h.Signals, x.noteOn(q, *h)
	own, tally := n.scope, x.places.Tally(q.Text, doc, h.Sentence)
	var seen words
	date := q.dating(doc.Date)
	s.Lapse = q.lapse(n.said, doc.Date)
	s.Premise = premise.Premise(doc, h.Sentence, premise.Focus{
		Adds: func(text string) bool {
			before := seen
			seen |= q.in(text)
			return seen != before
		},
		Notes: []string{scope.About(q.scope, own), x.places.Description(own, q.AsOf), date.note()},
	})
	s.Near = q.share(seen)
	if s.Lapse == "" { // or the claim's "today" would be taken for the document's
		s.Figures = quantity.Compare(q.Text, n.said+tally, s.Premise, doc.Date)
	}
	if listing, ok := x.places.Listing(q.Text, doc, h.Sentence); ok {
		s.Listing = &listing
	}
}

// Describe gives Signals to the hits of a retriever that does not rank by them.
func (x *Index) Describe(claim fact.Claim, hits []Hit) {
	defer runtime.KeepAlive(x) // and so the segments' memory
	q := x.newQuery(claim)
	for i := range hits {
		x.place(q, &hits[i])
		x.compare(q, &hits[i])
	}
}
