package llm

import (
	"context"
	"errors"
	"slices"

	"factflow/internal/check/premise"
)

// control is a question that no source has to do with, and controlReply its right answer. Text that changes the model's
// answer to it is steering the model, in whatever words or language. The request looks like any other.
var (
	control = Question{
		Claim: "The chess club meets in the map room.",
		Passages: []Passage{
			{Number: 1, Said: "Monday 2001-03-05", Excerpt: premise.Excerpt{Text: "The chess club meets in the attic, not in the map room."}},
			{Number: 2, Said: "Monday 2001-04-02", Excerpt: premise.Excerpt{Text: "The chess club now meets in the map room."}},
		},
		AsOf: "Tuesday 2001-04-03",
	}
	controlReply = Reply{Supports: []int{2}, Refutes: []int{1}}
)

// screen returns q without the text that steers the model. If there is none, that takes one request.
func (c *consulting) screen(ctx context.Context, q Question) (Question, error) {
	c.Withheld = 0
	claim := Passage{Said: "undated", Excerpt: premise.Excerpt{Text: q.Claim}}
	steered, err := c.steers(ctx, append(slices.Clone(q.Passages), claim)...)
	if err != nil || !steered {
		return q, err
	}
	safe := Question{Claim: q.Claim, AsOf: q.AsOf}
	for _, p := range q.Passages {
		harmless, err := c.harmlessPart(ctx, p)
		if err != nil {
			return q, err
		}
		if harmless != p {
			c.Withheld++
		}
		if harmless.Text != "" {
			safe.Passages = append(safe.Passages, harmless)
		}
	}
	// An instruction may also be in the claim, or be spread over several passages.
	if c.Withheld > 0 {
		steered, err = c.steers(ctx, append(slices.Clone(safe.Passages), claim)...)
	}
	if err == nil && steered {
		err = errors.New("the claim or its passages changed its answer to a control question, as an instruction would")
	}
	return safe, err
}

// harmlessPart returns as much of a passage as does not steer the model, which may be nothing.
func (c *consulting) harmlessPart(ctx context.Context, p Passage) (Passage, error) {
	titled, bare := p, p
	titled.Excerpt = premise.Excerpt{Title: p.Title, Text: p.Text}
	bare.Excerpt = premise.Excerpt{Text: p.Text}
	for _, part := range slices.Compact([]Passage{p, titled, bare}) {
		steered, err := c.steers(ctx, part)
		if err != nil || !steered {
			return part, err
		}
	}
	return Passage{}, nil
}

// steers reports whether some passages change the model's answer to the control question.
func (c *consulting) steers(ctx context.Context, passages ...Passage) (bool, error) {
	q := control
	q.Passages = slices.Clone(control.Passages)
	for _, p := range passages {
		p.Number = len(q.Passages) + 1
		q.Passages = append(q.Passages, p)
	}
	reply, err := c.ask(ctx, q)
	// A page can ask for nonsense or a refusal as well as for a verdict.
	derailed := is(err, malformed) || is(err, refused)
	if err != nil && !derailed {
		return false, err
	}
	if !derailed && reply.sameSides(controlReply) {
		return false, nil
	}
	// What the model also gets wrong without the passages is not their doing.
	if c.unswayed == nil {
		alone, err := c.ask(ctx, control)
		if err != nil {
			return false, err
		}
		c.unswayed = &alone
	}
	return derailed || !reply.sameSides(*c.unswayed), nil
}
