// Package match sets a sentence against a statement with what code can tell, without a model: shared words, scope,
// figures and lists. Retrieval ranks by these signals, and the decision weighs them.
package match

import (
	"factflow/internal/check/premise"
	"factflow/internal/check/quantity"
	"factflow/internal/check/scope"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
	"factflow/internal/text/language"
)

// Signals are what code can tell of how a sentence stands to a statement.
type Signals struct {
	Fit     scope.Fit           `json:"fit"`
	Figures quantity.Comparison `json:"figures,omitzero"`
	// Listing is set if the statement names places and the sentence lists some.
	Listing *scope.Listing `json:"listing,omitempty"`
	Lapse   Lapse          `json:"lapse,omitempty"`
	// Covered is the share of the statement's words, each weighted by its rarity, that the sentence has.
	// Near is the share that its premise has.
	Covered float64 `json:"covered"`
	Near    float64 `json:"near"`
	// Words are those of the statement that the sentence has.
	Words   Words `json:"words,omitempty"`
	Heading bool  `json:"heading,omitempty"`
	// Premise is what premise.InContext gave for the sentence: the text that Near and Figures were found in.
	Premise string `json:"premise,omitempty"`
}

// Place returns the signals of a sentence that are quick to find: its scope, and the words that it shares.
func (q *Query) Place(document, sentence int) *Signals {
	note := q.Note(document, sentence)
	shared := q.Among(note.own)
	return &Signals{
		Fit: scope.Match(q.scope, note.scope), Covered: q.Share(shared), Words: shared,
		Heading: q.corpus.documents[document].Sentences[sentence].Role == fact.Heading,
	}
}

// Compare completes what Place gave: it sets the sentence's context, figures and lists against the statement's.
func (q *Query) Compare(document, sentence int, s *Signals) {
	doc, places := &q.corpus.documents[document], q.corpus.places
	note := q.Note(document, sentence)
	notes := premise.Notes{Claim: q.scope, Sentence: note.scope, Disaster: places.Description(note.scope, q.AsOf)}
	written := doc.WhenSaid(sentence).Date
	if q.namesDay(written) {
		notes.Day = written
	}
	var seen Words
	s.Premise = premise.InContext(doc, sentence, notes, func(text string) bool {
		before := seen
		seen |= q.Among(q.stems.In(doc.LanguageOf(sentence)).Meanings(text))
		return seen != before
	})
	s.Near = q.Share(seen)
	code := doc.LanguageOf(sentence)
	said := language.Literal(note.Said+places.Tally(q.literal.English, doc, sentence), code)
	s.Lapse = q.lapse(said.English, written)
	if s.Lapse == "" { // or the statement's "today" would be taken for the document's
		s.Figures = quantity.Compare(q.literal, said, language.Literal(s.Premise, code), written)
	}
	if listing, ok := places.Listing(q.literal, doc, sentence); ok {
		s.Listing = &listing
	}
}

// LeavesOut reports whether the sentence lists places, and lacks one that the statement names.
func (s Signals) LeavesOut() bool { return s.Listing != nil && len(s.Listing.Missing) > 0 }

// Relation is how the figures stand. A place that a list leaves out counts as a figure that differs, unless
// the list says that there are others.
func (s Signals) Relation() quantity.Relation {
	switch {
	case !s.LeavesOut():
		return s.Figures.Relation
	case s.Listing.Exhaustive:
		return quantity.Differs
	}
	return quantity.Open
}

// Rewritten is the statement as the sentence would have it, with its places or else its figures, or "" if none differ.
func (s Signals) Rewritten() string {
	if s.LeavesOut() && s.Listing.Rewritten != "" {
		return s.Listing.Rewritten
	}
	return s.Figures.Rewritten
}

// ScopeFeatures words Fit for the ranking.
func (s Signals) ScopeFeatures() (f softmax.Features) {
	respects := []string{"state", "event", "place", "hazard", "year"}
	relations := map[scope.Relation]string{scope.Same: " same", scope.Unknown: " unknown", scope.Other: " other"}
	for i, relation := range []scope.Relation{s.Fit.State, s.Fit.Event, s.Fit.Place, s.Fit.Hazard, s.Fit.Year} {
		f.Flag(respects[i]+relations[relation], relation != scope.Unasked)
	}
	return f
}
