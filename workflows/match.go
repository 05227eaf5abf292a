package workflows

import (
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/run"
)

// matchClaims finds the claims' rulings and groups. If that fails, as when a model that only it needs cannot be fetched,
// the verdicts are still worth having, so the run goes on with a note.
func (c *checking) matchClaims(ctx workflow.Context) error {
	if !c.Matching.IsWanted() {
		return nil
	}
	c.progress = run.Progress{Stage: "Matching the claims"}
	err := c.match(ctx)
	if err == nil || temporal.IsCanceledError(err) {
		return err
	}
	c.Notes = append(c.Notes, "The results have no rulings and no groups, as the claims could not be matched: "+Cause(err).Error())
	return nil
}

func (c *checking) match(ctx workflow.Context) error {
	if len(c.Matching.Models.Jobs()) > 0 {
		err := c.onGPU(ctx, gpu.Pin, activities.PinInput{Task: c.task(), Models: c.Matching.Models}, &c.Matching.Models)
		if err != nil {
			return err
		}
	}
	in := activities.MatchInput{
		Task: c.task(), Statements: c.statements, Rulings: c.Matching.Rulings, Group: c.Matching.Group, Models: c.MatchModels(),
		Zone: c.Decision.Zone,
	}
	var out activities.MatchOutput
	if err := c.onGPU(ctx, gpu.Match, in, &out); err != nil {
		return err
	}
	c.Matches, c.Notes = out.Matches, append(c.Notes, out.Notes...)
	for _, work := range out.Work {
		c.AddWork(work)
	}
	return nil
}

// matchWhatChanged keeps the last tick's matches, if all that they depend on is as it was.
func (t *tick) matchWhatChanged(ctx workflow.Context) error {
	if t.basis.Matches == nil || t.basis.Models != t.Models.Identity() {
		return t.matchClaims(ctx)
	}
	t.Matches = t.basis.Matches
	return nil
}

// RepeatInput is the input of FindRepeat.
type RepeatInput struct {
	activities.FindRepeatInput
	Queues run.Queues `json:"queues"`
}

// FindRepeat tells which of some claims a new one repeats, as its activity does. It is no run, and records nothing.
func FindRepeat(ctx workflow.Context, in RepeatInput) (place int, _ error) {
	if err := noteVersion(ctx); err != nil {
		return -1, err
	}
	ctx = on(ctx, in.Queues.GPU)
	pin := activities.PinInput{Task: in.Task, Models: in.Models}
	if err := workflow.ExecuteActivity(ctx, gpu.Pin, pin).Get(ctx, &in.Models); err != nil {
		return -1, err
	}
	err := workflow.ExecuteActivity(ctx, gpu.FindRepeat, in.FindRepeatInput).Get(ctx, &place)
	return place, err
}
