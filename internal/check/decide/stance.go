package decide

import (
	"regexp"

	"factflow/internal/check/quantity"
	"factflow/internal/check/retrieve"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
)

// compared returns the odds once code has had its say: as far as both sides speak of the same thing,
// the comparison of their figures or places replaces the model's guess.
func (f Finding) compared() Odds {
	o := f.Odds
	// The model read the sentence as of its writing, and what it said then has since run out.
	switch f.Signals.Lapse {
	case retrieve.ClaimedToLast:
		return Odds{Refutes: o.Supports, Neutral: 1 - o.Supports}
	case retrieve.ClaimedEnded:
		return Odds{Neutral: 1}
	}
	switch f.relation() {
	case quantity.Agrees:
		o.Supports, o.Refutes = max(o.Supports, f.Same), o.Refutes*(1-f.Same)
	case quantity.Open:
		o.Supports, o.Refutes = o.Supports*(1-f.Same), o.Refutes*(1-f.Same)
	case quantity.Differs:
		o.Supports, o.Refutes = o.Supports*(1-f.Same), max(o.Refutes, f.Same)
	}
	return o
}

// relation is what code found. A place that a list leaves out counts as a figure that differs, unless
// the list says that there are others.
func (f Finding) relation() quantity.Relation {
	switch l := f.Signals.Listing; {
	case l == nil || len(l.Missing) == 0:
		return f.Signals.Figures.Relation
	case l.Exhaustive:
		return quantity.Differs
	}
	return quantity.Open
}

// negated matches a claim with a denial, which the verifier takes almost any sentence to contradict.
var negated = regexp.MustCompile(`(?i)\b(?:no|not|nor|never|cannot|nobody|none|nothing|neither)\b|n['’]t\b`)

// StanceFeatures returns what the layer knows of finding i.
func (p Part) StanceFeatures(i int) softmax.Features {
	finding, f := p.Findings[i], softmax.Features{}
	s, odds := finding.Signals, finding.compared()
	f.Add("bias", 1)
	f.Probability("yes", odds.Supports)
	f.Probability("no", odds.Refutes)

	if p.Origin == Given {
		f.Add("given", 1)
		f.Probability("given yes", odds.Supports)
		f.Probability("given no", odds.Refutes)
	}
	if p.Origin == Reranked {
		f.Add("reranked", 1)
		f.Add("relevance", s.Reranked/5)
		f.Add("behind the best", min(p.behind(finding), 5)/2)
		f.Add("updates a figure", 2*p.updates(finding))
	}
	f.Add("covered", 2*s.Covered)
	f.Add("covered nearby", 2*s.Near)
	f.Flag("heading", s.Heading)

	relation := "figures " + finding.relation().String()
	f.Add(relation, 1)
	if finding.relation() != quantity.None {
		f.Probability(relation+", same", finding.Same)
	}
	f.Flag("figure unseen", s.Figures.Unseen > 0)
	f.Flag("total grows", s.Figures.Grows)
	f.Flag("listed", s.Listing != nil && len(s.Listing.Missing) == 0)
	f.Flag("left out", s.Listing != nil && len(s.Listing.Missing) > 0)
	if p.Origin != Given {
		f = append(f, s.ScopeFeatures()...)
	}
	if negated.MatchString(p.Text) {
		f.Add("negated", 1)
		f.Add("negated yes", odds.Supports)
		f.Add("negated no", odds.Refutes)
	}
	return f
}

// overturns reports whether f may be the update that ends other's support.
func (f Finding) overturns(other Finding) bool {
	earlier := other.Evidence.Date < f.Evidence.Date || other.Evidence.Replaced && !f.Evidence.Replaced
	return earlier && f.compared().Refutes >= takesSide && other.compared().Supports >= takesSide
}

// behind is how much less relevant f is than the best finding. An update is not set against what it
// overturns, which is bound to be closer to the claim's words.
func (p Part) behind(f Finding) (gap float64) {
	for _, other := range p.Findings {
		if !f.overturns(other) {
			gap = max(gap, other.Relevance-f.Relevance)
		}
	}
	return gap
}

// updates is how surely f gives another figure for the very thing of which an earlier finding gave the claim's.
func (p Part) updates(f Finding) (sure float64) {
	for _, other := range p.Findings {
		if f.overturns(other) && f.relation() == quantity.Differs && other.relation() == quantity.Agrees {
			sure = max(sure, other.compared().Supports*f.Same*f.Odds.Refutes)
		}
	}
	return sure
}

// Stances lists those that finding i can take: a side only if the model or a comparison leans that way
// at all, so that no verdict rests on shared words alone.
func (p Part) Stances(i int) []fact.Stance {
	const faint = 0.01
	stances, o := []fact.Stance{fact.Neutral}, p.Findings[i].compared()
	if o.Supports >= faint && !p.Elsewhere(i) {
		stances = append(stances, fact.Supports)
	}
	if o.Refutes >= faint && !p.Elsewhere(i) {
		stances = append(stances, fact.Refutes)
	}
	return stances
}

// Silent reports whether neither the model nor a comparison finds finding i to take a side.
func (p Part) Silent(i int) bool {
	o := p.Findings[i].compared()
	return max(o.Supports, o.Refutes) < 0.3
}

// Elsewhere reports whether finding i is about another disaster, and so can take no side.
func (p Part) Elsewhere(i int) bool {
	return p.Origin != Given && p.Findings[i].Signals.Fit.Elsewhere()
}
