package decide

import (
	"factflow/internal/check/judge"
	"factflow/internal/check/quantity"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
	"factflow/internal/text/language"
)

// corrected returns the odds once code has compared the figures and lists.
func (f Finding) corrected() judge.Odds { return f.Corrected(f.Signals) }

// StanceFeatures returns what the layer knows of finding i.
func (p Part) StanceFeatures(i int) softmax.Features {
	finding, f := p.Findings[i], softmax.Features{}
	s, odds := finding.Signals, finding.corrected()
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

	relation := "figures " + finding.Signals.Relation().String()
	f.Add(relation, 1)
	if finding.Signals.Relation() != quantity.None {
		f.Probability(relation+", same", finding.Same)
	}
	f.Flag("figure unseen", s.Figures.Unseen > 0)
	f.Flag("total grows", s.Figures.Grows)
	f.Flag("listed", s.Listing != nil && !s.LeavesOut())
	f.Flag("left out", s.LeavesOut())
	if p.Origin != Given {
		f = append(f, s.ScopeFeatures()...)
	}
	// The verifier takes almost any sentence to contradict a claim with a denial.
	if words, _ := language.Find(language.Detect(p.Text)); words.Negations(p.Text) > 0 {
		f.Add("negated", 1)
		f.Add("negated yes", odds.Supports)
		f.Add("negated no", odds.Refutes)
	}
	return f
}

// overturns reports whether f may be the update that ends other's support.
func (f Finding) overturns(other Finding) bool {
	order := other.Evidence.When().Compare(f.Evidence.When())
	earlier := order < 0 || order == 0 && f.Evidence.Banner || other.Evidence.Replaced && !f.Evidence.Replaced
	return earlier && f.corrected().Refutes >= judge.TakesSide && other.corrected().Supports >= judge.TakesSide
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
		if f.overturns(other) && f.Signals.Relation() == quantity.Differs && other.Signals.Relation() == quantity.Agrees {
			sure = max(sure, other.corrected().Supports*f.Same*f.Odds.Refutes)
		}
	}
	return sure
}

// Stances lists those that finding i can take: a side only if the model or a comparison leans that way
// at all, so that no verdict rests on shared words alone.
func (p Part) Stances(i int) []fact.Stance {
	const faint = 0.01
	stances, o := []fact.Stance{fact.Neutral}, p.Findings[i].corrected()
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
	o := p.Findings[i].corrected()
	return max(o.Supports, o.Refutes) < 0.3
}

// Elsewhere reports whether finding i is about another disaster, and so can take no side.
func (p Part) Elsewhere(i int) bool {
	return p.Origin != Given && p.Findings[i].Signals.Fit.Elsewhere()
}
