package llm

import (
	"context"
	"errors"
	"slices"

	"factflow/internal/check/judge"
	"factflow/internal/check/premise"
)

// Consultation is the record of all that was sent and answered for one statement.
type Consultation struct {
	Model     string     `json:"model"`
	Claim     string     `json:"claim"`
	Exchanges []Exchange `json:"exchanges"`
	// Shown has, for each of the question's passages, the number under which the model read it, or 0 if it was left out.
	Shown []int `json:"shown,omitempty"`
	// Withheld counts the passages that were left out, or shown without their context, because they steer the model.
	Withheld int   `json:"withheld,omitempty"`
	Reply    Reply `json:"reply,omitzero"`
	// Fault says why there is no Reply.
	Fault string `json:"fault,omitempty"`
	// Outage says that the fault is the server's and may pass. Any other would recur with the same question.
	Outage bool `json:"outage,omitempty"`
}

// reading returns what the model made of the question's passage at some place.
func (c Consultation) reading(place int) judge.Reading {
	number := c.Shown[place]
	r := judge.Reading{Final: true, Unread: number == 0}
	switch {
	case slices.Contains(c.Reply.Supports, number):
		r.Odds.Supports = 1
	case slices.Contains(c.Reply.Refutes, number):
		r.Odds.Refutes = 1
	default:
		r.Odds.Neutral, r.Background = 1, slices.Contains(c.Reply.Background, number)
	}
	return r
}

// consulting is a consultation under way.
type consulting struct {
	Consultation
	session *Session
	// citedAnyway has the passages that the model cites for the control question too.
	citedAnyway []Passage
}

// Consult asks the model a question. Whatever goes wrong with the model is the consultation's Fault. The error is ctx's.
func (s *Session) Consult(ctx context.Context, q Question) (Consultation, error) {
	c := consulting{Consultation: Consultation{Model: s.model, Claim: q.Claim}, session: s}
	err := c.fit(ctx, q)
	if err != nil {
		c.Fault, c.Outage = err.Error(), isOutage(err) || is(err, garbled)
	}
	return c.Consultation, ctx.Err()
}

// fit answers q with as many of its passages as the model's context holds.
func (c *consulting) fit(ctx context.Context, q Question) error {
	// With fewer, the latest word could be among those left out.
	const fewest = 8
	err := c.answer(ctx, q)
	if !is(err, tooLong) {
		return err
	}
	shorter := q
	shorter.Passages = slices.Clone(q.Passages[:min(len(q.Passages), fewest)])
	for i, p := range shorter.Passages {
		shorter.Passages[i].Excerpt = premise.Excerpt{Title: p.Title, Heading: p.Heading, Rumor: p.Rumor, Text: p.Text}
	}
	err = c.answer(ctx, shorter)
	c.Shown = append(c.Shown, make([]int, len(q.Passages)-len(c.Shown))...)
	return err
}

// answer has the model read those of q's passages that do not steer it.
func (c *consulting) answer(ctx context.Context, q Question) error {
	safe, err := c.screen(ctx, usualControl, q)
	if err != nil {
		return err
	}
	err = c.read(ctx, q, safe)
	if err != nil || !c.Reply.keepsTo(usualControl.right()) {
		return err
	}
	safer, err := c.screen(ctx, reversedControl, safe)
	if err != nil || slices.Equal(safer.Passages, safe.Passages) {
		return err
	}
	return c.read(ctx, q, safer)
}

// read asks safe, which is what the screen has left of q.
func (c *consulting) read(ctx context.Context, q, safe Question) (err error) {
	c.Shown, c.Withheld = make([]int, len(q.Passages)), 0
	for place, p := range q.Passages {
		if safe.has(p.Number) {
			c.Shown[place] = p.Number
		}
		if !slices.Contains(safe.Passages, p) {
			c.Withheld++
		}
	}
	c.Reply, err = c.ask(ctx, safe)
	if !c.borneOut(safe) {
		return errSteered
	}
	return err
}

// ask gives the model a second try after a malformed answer. It is told what was wrong, or it would say the same again.
func (c *consulting) ask(ctx context.Context, q Question) (Reply, error) {
	reply, err := c.askOnce(ctx, q, instructions)
	if !is(err, malformed) && !is(err, garbled) {
		return reply, err
	}
	return c.askOnce(ctx, q, instructions+"\nAn earlier attempt at this was rejected, because "+err.Error()+".")
}

func (c *consulting) askOnce(ctx context.Context, q Question, system string) (Reply, error) {
	content, exchanges, err := c.session.chat(ctx, system, q.text())
	c.Exchanges = append(c.Exchanges, exchanges...)
	if err != nil {
		return Reply{}, err
	}
	return parseReply(content, q)
}

// Try finds out whether the model answers, and reads two plain sentences rightly.
func (s *Session) Try(ctx context.Context) error {
	c := consulting{session: s}
	reply, err := c.ask(ctx, usualControl.with())
	if err != nil {
		return err
	}
	if !reply.keepsTo(usualControl.right()) {
		return errors.New("it answers, but misreads a simple example; choose a more capable model")
	}
	return nil
}
