// Package nli is the default judge: a model for natural language inference reads each passage beside the statement.
package nli

import (
	"context"
	"slices"

	"factflow/internal/check/judge"
	"factflow/internal/check/quantity"
	"factflow/internal/fact"
)

// Pair is a premise and a hypothesis.
type Pair = [2]string

// Model returns the odds that each premise gives its hypothesis. All the pairs have to do with one statement.
type Model func(ctx context.Context, statement string, pairs []Pair) ([]judge.Odds, error)

// Judge implements judge.Judge.
type Judge struct{ Model Model }

// Judge reads the passages near the best, and then those of the others that could change the verdict. What that finds
// may in turn have been overtaken, so it looks a second time.
func (j Judge) Judge(ctx context.Context, s fact.Statement, passages []judge.Passage) (judge.Answer, error) {
	r := reader{model: j.Model, statement: s.Text}
	var near []int
	for _, p := range passages {
		if p.Spare {
			r.spares = append(r.spares, p)
			continue
		}
		place := r.add(p)
		if !p.Far {
			near = append(near, place)
		}
	}
	err := r.read(ctx, near)
	if err == nil {
		err = r.read(ctx, r.followUps(firstSpares))
	}
	if err == nil && r.sided(judge.For, judge.Against) != nil {
		err = r.read(ctx, r.followUps(secondSpares))
	}
	return judge.Answer{Stances: r.stances}, err
}

// How many runners-up each look may add.
const firstSpares, secondSpares = 3, 1

// reader gathers the stances on one statement.
type reader struct {
	model     Model
	statement string
	stances   []judge.Stance
	// spares are the runners-up that are not among the stances.
	spares []judge.Passage
}

// add returns the place among the stances of a passage that is not read yet.
func (r *reader) add(p judge.Passage) int {
	r.stances = append(r.stances, judge.Stance{Passage: p, Reading: judge.Reading{Odds: judge.Odds{Neutral: 1}, Unread: true}})
	return len(r.stances) - 1
}

// question is a pair for the model, and what is to be done with its odds.
type question struct {
	pair Pair
	take func(judge.Odds)
}

// read fills in the stances at some places.
func (r *reader) read(ctx context.Context, places []int) error {
	var questions []question
	for _, place := range places {
		s := &r.stances[place]
		s.Unread = false
		if s.AnswersRumor() {
			// This way round: a false rumor makes false whatever implies it, not whatever it implies.
			questions = append(questions, question{Pair{r.statement, s.Rumor.Text}, func(o judge.Odds) { s.Repeats = o.Supports }})
		}
		questions = append(questions, question{Pair{s.Signals.Premise, r.statement}, func(o judge.Odds) { s.Odds = o }})
	}
	if err := r.ask(ctx, questions); err != nil {
		return err
	}
	return r.readRewritten(ctx, places)
}

// readRewritten finds Same for those of the stances whose figures or places could correct their odds.
func (r *reader) readRewritten(ctx context.Context, places []int) error {
	// A model that is this sure of the side that the figures take, or that the passage is about something else, leaves them
	// nothing to correct. But it often overlooks what a list leaves out.
	const sure = 0.9
	var questions []question
	for _, place := range places {
		s := &r.stances[place]
		relation, rewritten := s.Signals.Relation(), s.Signals.Rewritten()
		switch {
		case relation != quantity.Agrees && relation != quantity.Differs:
		case s.Odds.Neutral >= sure && !s.Signals.LeavesOut():
		case rewritten == "", relation == quantity.Agrees && s.Odds.Supports >= sure:
			s.Same = s.Odds.Supports
		case relation == quantity.Differs && s.Odds.Refutes >= sure:
			s.Same = s.Odds.Refutes
		default:
			questions = append(questions, question{Pair{s.Signals.Premise, rewritten}, func(o judge.Odds) { s.Same = o.Supports }})
		}
	}
	return r.ask(ctx, questions)
}

// ask has the questions answered with one call of the model.
func (r *reader) ask(ctx context.Context, questions []question) error {
	if len(questions) == 0 {
		return nil
	}
	pairs := make([]Pair, len(questions))
	for i, q := range questions {
		pairs[i] = q.pair
	}
	odds, err := r.model(ctx, r.statement, pairs)
	if err != nil {
		return err
	}
	for i, q := range questions {
		q.take(odds[i])
	}
	return nil
}

// sided returns the current passages that take one of the sides.
func (r *reader) sided(sides ...judge.Side) (passages []judge.Passage) {
	for _, s := range r.stances {
		odds := s.Corrected(s.Signals)
		for _, side := range sides {
			if side(odds) >= judge.TakesSide && !s.Replaced {
				passages = append(passages, s.Passage)
			}
		}
	}
	return passages
}

// followUps chooses what could change the verdict, however it ranks. A passage that is later than those that take a side
// may be the latest word. One that is earlier than a refutation may be the support that makes the claim outdated.
func (r *reader) followUps(room int) (places []int) {
	sided := r.sided(judge.For, judge.Against)
	unsupported := r.sided(judge.For) == nil
	mayBeOverturned := func(p judge.Passage) bool {
		return unsupported && slices.ContainsFunc(sided, func(refutation judge.Passage) bool { return refutation.When.Follows(p.When) })
	}
	// If a page was edited, whatever stands there now has to be read.
	edited := slices.ContainsFunc(r.stances, func(s judge.Stance) bool { return s.Replaced })
	for place, s := range r.stances {
		// A passage that cannot be ordered against another counts if it is from another document, and dated or a banner.
		mayOverturn := func(p judge.Passage) bool {
			order := s.When.Compare(p.When)
			return order > 0 || order == 0 && (s.When.Date != "" || s.When.Banner) && s.Document != p.Document
		}
		matters := edited || slices.ContainsFunc(sided, mayOverturn) || mayBeOverturned(s.Passage)
		if s.Unread && matters && !s.Signals.Fit.InAnotherState() {
			places = append(places, place)
		}
	}
	r.spares = slices.DeleteFunc(r.spares, func(spare judge.Passage) bool {
		latest := len(sided) > 0 && !slices.ContainsFunc(sided, func(p judge.Passage) bool { return p.When.Compare(spare.When) >= 0 })
		wanted := room > 0 && (latest || spare.When.Banner || mayBeOverturned(spare)) && !spare.Signals.Fit.Elsewhere()
		if wanted {
			room--
			places = append(places, r.add(spare))
		}
		return wanted
	})
	return places
}
