// Package judge is the one interface behind which a verifier reads: a statement and its dated passages go in, and
// stances come out. Each folder under it is a verifier, and package check has their table.
package judge

import (
	"context"
	"time"

	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/check/quantity"
	"factflow/internal/fact"
)

// Judge tells which side each passage takes on a statement. It is safe for concurrent use.
type Judge interface {
	// Judge gets the passages best first. It leaves time, rank and expiry to package decide.
	Judge(ctx context.Context, s fact.Statement, passages []Passage) (Answer, error)
}

// Passage is a sentence that retrieval found, worded for a model.
type Passage struct {
	// Document and Sentence are its place in the corpus.
	Document int       `json:"document"`
	Sentence int       `json:"sentence"`
	When     fact.When `json:"when,omitzero"`
	// Replaced says that its page has since been edited.
	Replaced bool `json:"replaced,omitempty"`
	// Foreign says that it is in a supported language other than English, and Ranked that its source may overrule others.
	Foreign bool `json:"foreign,omitempty"`
	Ranked  bool `json:"ranked,omitempty"`
	premise.Wording
	// Excerpt and Expires, the end of its alert, are set only for a language model.
	Excerpt premise.Excerpt `json:"excerpt,omitzero"`
	Expires time.Time       `json:"expires,omitzero"`
	// Signals are zero for a trained head.
	Signals   match.Signals `json:"signals,omitzero"`
	Relevance float32       `json:"relevance"`
	// Far marks one that ranks far behind the best, and Spare a runner-up. Both are worth reading only if they
	// could change the verdict. One about another state is Far too, and never could.
	Far   bool `json:"far,omitempty"`
	Spare bool `json:"spare,omitempty"`
}

// Answer is what a judge made of one statement's passages.
type Answer struct {
	// Stances has every passage but the spares that were not needed.
	Stances []Stance `json:"stances"`
	// Together is a trained head's reading of all the passages at once.
	Together *Odds `json:"together,omitempty"`
	// Opinion is set if a language model was asked.
	Opinion *Opinion `json:"opinion,omitempty"`
	// ForeignFault says why an English statement's foreign passages were not read, if some should have been.
	ForeignFault string `json:"foreign_fault,omitempty"`
}

// Stance is a passage with the judge's reading of it.
type Stance struct {
	Passage
	Reading
}

// TakesSide is the probability from which a passage counts as supporting or refuting.
const TakesSide = 0.5

// Odds are the probabilities that a premise supports a statement, refutes it, or does neither.
type Odds struct {
	Supports float64 `json:"supports"`
	Refutes  float64 `json:"refutes"`
	Neutral  float64 `json:"neutral"`
}

// Sided reports whether they support or refute.
func (o Odds) Sided() bool { return max(o.Supports, o.Refutes) >= TakesSide }

// Side picks one of the probabilities.
type Side func(Odds) float64

// For is the side that supports.
func For(o Odds) float64 { return o.Supports }

// Against is the side that refutes.
func Against(o Odds) float64 { return o.Refutes }

// OddsOf shares the probability among stances by their weights.
func OddsOf(stances []fact.Stance, weights []float64) Odds {
	var sum float64
	of := map[fact.Stance]float64{}
	for i, weight := range weights {
		of[stances[i]] += weight
		sum += weight
	}
	return Odds{of[fact.Supports] / sum, of[fact.Refutes] / sum, of[fact.Neutral] / sum}
}

// Reading is what a judge made of one passage.
type Reading struct {
	Odds Odds `json:"odds"`
	// Same is the probability that it implies the statement once that has the passage's figures and places,
	// which tells whether both speak of the same thing.
	Same float64 `json:"same"`
	// Repeats is the probability that the statement implies the rumor that the passage answers, if any.
	Repeats float64 `json:"repeats,omitempty"`
	// Unread says that it ranked too low to be worth the judge's time.
	Unread bool `json:"unread,omitempty"`
	// Multilingual says that the multilingual verifier had it, whose odds need a decision layer of their own.
	Multilingual bool `json:"multilingual,omitempty"`
	// Final says that a language model had it, which has itself weighed figures, places and deadlines. Odds are then 0 or 1.
	Final bool `json:"final,omitempty"`
	// Background says that it takes no side, but connects a passage that does to the statement.
	Background bool `json:"background,omitempty"`
}

// Corrected returns the odds once code has done the counting: as far as both sides speak of the same thing,
// figures or places that agree or exclude each other replace the model's guess.
func (r Reading) Corrected(s match.Signals) Odds {
	o := r.Odds
	if r.Final {
		return o
	}
	// The model read the sentence as of its writing, and what it said then has since run out.
	switch s.Lapse {
	case match.ClaimedToLast:
		return Odds{Refutes: o.Supports, Neutral: 1 - o.Supports}
	case match.ClaimedEnded:
		return Odds{Neutral: 1}
	}
	// Figures veto a side in full. They give one less surely, since code may have paired the wrong two.
	const trust = 0.8
	switch s.Relation() {
	case quantity.Agrees:
		o.Supports, o.Refutes = max(o.Supports, trust*r.Same), o.Refutes*(1-r.Same)
	case quantity.Differs:
		o.Supports *= 1 - r.Same
		if !s.Figures.Neighbour {
			o.Refutes = max(o.Refutes, trust*r.Same)
		}
	}
	return o
}
