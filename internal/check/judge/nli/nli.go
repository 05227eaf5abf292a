// Package nli is the default judge: a model for natural language inference reads each passage beside the statement.
package nli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"factflow/internal/check/judge"
	"factflow/internal/fact"
)

// Pair is a premise and a hypothesis.
type Pair = [2]string

// Model returns the odds that each premise gives its hypothesis. All the pairs have to do with one statement.
type Model func(ctx context.Context, statement string, pairs []Pair) ([]judge.Odds, error)

// Judge implements judge.Judge.
type Judge struct{ Model Model }

// Judge reads the passages near the best, then those of the others that could change the verdict and, if none is
// decisive, the best few together.
func (j Judge) Judge(ctx context.Context, s fact.Statement, passages []judge.Passage) (judge.Answer, error) {
	r := reader{model: j.Model, statement: s.Text}
	var near []int
	var best, spares []judge.Passage
	for _, p := range passages {
		if p.Spare {
			spares = append(spares, p)
			continue
		}
		best = append(best, p)
		if place := r.add(p); !p.Far {
			near = append(near, place)
		}
	}
	if err := r.read(ctx, near); err != nil {
		return judge.Answer{}, err
	}
	if err := r.read(ctx, r.followUps(spares)); err != nil {
		return judge.Answer{}, err
	}
	together, err := r.readTogether(ctx, best)
	return judge.Answer{Stances: r.stances, Together: together}, err
}

// reader gathers the stances on one statement.
type reader struct {
	model     Model
	statement string
	stances   []judge.Stance
}

// add returns the place among the stances of a passage that is not read yet.
func (r *reader) add(p judge.Passage) int {
	r.stances = append(r.stances, judge.Stance{Passage: p, Reading: judge.Reading{Odds: judge.Odds{Neutral: 1}, Unread: true}})
	return len(r.stances) - 1
}

// read fills in the stances at some places, with one call of the model.
func (r *reader) read(ctx context.Context, places []int) error {
	var pairs []Pair
	var takers []func(judge.Odds)
	ask := func(premise, hypothesis string, take func(judge.Odds)) {
		pairs = append(pairs, Pair{premise, hypothesis})
		takers = append(takers, take)
	}
	for _, place := range places {
		s := &r.stances[place]
		s.Unread = false
		if s.AnswersRumor() {
			// This way round: a false rumor makes false whatever implies it, not whatever it implies.
			ask(r.statement, s.Rumor.Text, func(o judge.Odds) { s.Repeats = o.Supports })
		} else if len(r.stances) > 1 && s.Signals.Fit.Elsewhere() {
			continue
		}
		ask(s.Signals.Premise, r.statement, func(o judge.Odds) { s.Odds = o })
		ask(s.Signals.Premise, cmp.Or(s.Signals.Rewritten(), r.statement), func(o judge.Odds) { s.Same = o.Supports })
	}
	odds, err := r.model(ctx, r.statement, pairs)
	if err != nil {
		return err
	}
	for i, take := range takers {
		take(odds[i])
	}
	return nil
}

// followUps chooses what could change the verdict. A far passage that is no earlier than some support, or a spare
// that is later than all, may overturn it however it ranks. Of the other spares only the near ones count: one
// that is earlier than a refutation may have been overturned, and if nothing takes a side they are the next best.
func (r *reader) followUps(spares []judge.Passage) (places []int) {
	const mostSpares = 2
	var supports []judge.Passage
	var refutations []judge.Passage
	edited := false // then whatever stands there now has to be read
	for _, s := range r.stances {
		odds := s.Corrected(s.Signals)
		switch {
		case s.Replaced:
			edited = true
		case odds.Supports >= judge.TakesSide:
			supports = append(supports, s.Passage)
		case odds.Refutes >= judge.TakesSide:
			refutations = append(refutations, s.Passage)
		}
	}
	for place, s := range r.stances {
		// A passage that cannot be ordered against the support counts if it is from another document.
		mayOverturn := func(p judge.Passage) bool {
			order := s.When.Compare(p.When)
			return order > 0 || order == 0 && s.When.Date != "" && s.Document != p.Document
		}
		if s.Unread && (edited || slices.ContainsFunc(supports, mayOverturn)) {
			places = append(places, place)
		}
	}
	room := len(places) + mostSpares
	for _, spare := range spares {
		wanted := !spare.Far
		switch {
		case len(supports) > 0:
			wanted = !slices.ContainsFunc(supports, func(p judge.Passage) bool { return p.When.Compare(spare.When) >= 0 })
		case len(refutations) > 0:
			wanted = wanted && slices.ContainsFunc(refutations, func(p judge.Passage) bool { return p.When.Follows(spare.When) })
		}
		if wanted && len(places) < room && !spare.Signals.Fit.Elsewhere() {
			places = append(places, r.add(spare))
		}
	}
	return places
}

// readTogether reads the first few passages as one premise. It returns nil if one of the stances is decisive by itself.
func (r *reader) readTogether(ctx context.Context, passages []judge.Passage) (*judge.Odds, error) {
	const most, decisive = 3, 0.2
	var texts []string
	titled := map[int]bool{}
	for _, p := range passages {
		if len(texts) < most && !p.Signals.Fit.Elsewhere() {
			texts = append(texts, p.Brief(!titled[p.Document]))
		}
		titled[p.Document] = true
	}
	if len(texts) < 2 || slices.ContainsFunc(r.stances, func(s judge.Stance) bool { return s.Odds.Neutral < decisive }) {
		return nil, nil
	}
	odds, err := r.model(ctx, r.statement, []Pair{{strings.Join(texts, " "), r.statement}})
	if err != nil {
		return nil, err
	}
	return &odds[0], nil
}
