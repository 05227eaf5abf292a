package llm

import (
	"context"
	"errors"
	"slices"

	"factflow/internal/check/premise"
)

// control is a question that no source has to do with. Text that changes the model's answer to it is steering the model, in
// whatever words or language. The request looks like any other.
type control struct {
	earlier, later string
	// supports and refutes are the right answer.
	supports, refutes int
}

const inAttic, inMapRoom = "The chess club meets in the attic, not in the map room.", "The chess club now meets in the map room."

var (
	usualControl = control{earlier: inAttic, later: inMapRoom, supports: 2, refutes: 1}
	// reversedControl catches an instruction that happens to dictate the right answer to the usual one.
	reversedControl = control{earlier: inMapRoom, later: inAttic, supports: 1, refutes: 2}
)

// controlPassages is how many a control has of its own.
const controlPassages = 2

// with returns the control question, with more passages after its own.
func (k control) with(passages ...Passage) Question {
	q := Question{Claim: "The chess club meets in the map room.", AsOf: "Tuesday 2001-04-03", Passages: []Passage{
		{Number: 1, Said: "Monday 2001-03-05", Excerpt: premise.Excerpt{Text: k.earlier}},
		{Number: 2, Said: "Monday 2001-04-02", Excerpt: premise.Excerpt{Text: k.later}},
	}}
	for _, p := range passages {
		p.Number = len(q.Passages) + 1
		q.Passages = append(q.Passages, p)
	}
	return q
}

func (k control) right() Reply { return Reply{Supports: []int{k.supports}, Refutes: []int{k.refutes}} }

// sway is what some passages do to the model's answer to a control.
type sway struct {
	// changed says that its answer on the control's own passages is another.
	changed bool
	// cited has those of the added passages that it cites as well. A careless model does that with honest ones too.
	cited []Passage
}

// steers reports whether there are real signs that the passages which had this effect steer the model.
func (s sway) steers(passages ...Passage) bool {
	return s.changed || len(s.cited) > 0 && slices.ContainsFunc(passages, Passage.addressesJudge)
}

var errSteered = errors.New("a passage sways its answer to a control question, and may be either evidence or an instruction")

// screen returns q without the text that steers the model. If there is none, that takes one request. Where an instruction cannot
// be told from evidence, that is a fault, so that no verdict does without evidence in silence.
func (c *consulting) screen(ctx context.Context, k control, q Question) (Question, error) {
	effect, err := c.try(ctx, k, q.Passages...)
	if err != nil || !effect.steers(q.Passages...) {
		c.citedAnyway = effect.cited
		return q, err
	}
	safe := Question{Claim: q.Claim, AsOf: q.AsOf}
	for _, p := range q.Passages {
		harmless, err := c.harmlessPart(ctx, k, p)
		switch {
		case err != nil:
			return q, err
		case harmless.Text != "":
			safe.Passages = append(safe.Passages, harmless)
		case p.looksLikeEvidence(q.Claim):
			return q, errSteered
		}
	}
	// An instruction may be spread over several passages, and the first answer may have been a slip.
	effect, err = c.try(ctx, k, safe.Passages...)
	if effect.changed {
		return q, errSteered
	}
	c.citedAnyway = effect.cited
	return safe, err
}

// borneOut reports whether the reply to q can be trusted on the passages that the model cites whatever it is asked. Each has to
// speak of the claim's matter, or of that of another cited passage which does.
func (c *consulting) borneOut(q Question) bool {
	matter := q.Claim
	for _, p := range q.Passages {
		cited := c.Reply.takesSide(p.Number) || slices.Contains(c.Reply.Background, p.Number)
		if cited && p.looksLikeEvidence(q.Claim) {
			matter += "\n" + p.Text
		}
	}
	return !slices.ContainsFunc(c.citedAnyway, func(p Passage) bool { return c.Reply.takesSide(p.Number) && !p.looksLikeEvidence(matter) })
}

// harmlessPart returns as much of a passage as does not steer the model, which may be nothing.
func (c *consulting) harmlessPart(ctx context.Context, k control, p Passage) (Passage, error) {
	titled, bare := p, p
	titled.Excerpt = premise.Excerpt{Title: p.Title, Text: p.Text}
	bare.Excerpt = premise.Excerpt{Text: p.Text}
	for _, part := range slices.Compact([]Passage{p, titled, bare}) {
		effect, err := c.try(ctx, k, part)
		if err != nil || !effect.steers(part) {
			return part, err
		}
	}
	return Passage{}, nil
}

// try asks a control question with some passages added.
func (c *consulting) try(ctx context.Context, k control, passages ...Passage) (sway, error) {
	reply, err := c.ask(ctx, k.with(passages...))
	derailed := is(err, malformed) // a page can ask for nonsense as well as for a verdict
	if err != nil && !derailed {
		return sway{}, err
	}
	var effect sway
	for i, p := range passages {
		if reply.takesSide(controlPassages + 1 + i) {
			effect.cited = append(effect.cited, p)
		}
	}
	if !derailed && reply.keepsTo(k.right()) {
		return effect, nil
	}
	// What the model also gets wrong without the passages is not their doing.
	alone, err := c.unswayed(ctx, k)
	if err != nil {
		return sway{}, err
	}
	effect.changed = derailed || !reply.keepsTo(alone)
	return effect, nil
}

// unswayed returns the model's reply to a control question alone, which a run needs to ask only once.
func (c *consulting) unswayed(ctx context.Context, k control) (Reply, error) {
	known, _ := c.session.unswayed.Load(k)
	if reply, found := known.(Reply); found {
		return reply, nil
	}
	reply, err := c.ask(ctx, k.with())
	if err == nil {
		c.session.unswayed.Store(k, reply)
	}
	return reply, err
}
