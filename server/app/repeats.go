package app

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/oklog/ulid/v2"
	"go.temporal.io/sdk/client"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/workflows"
)

// addMatching gives a check the rulings that stand now, and has several claims grouped. sources are as the caller names them.
func (s *Checks) addMatching(ctx context.Context, caller Caller, r *run.Request, sources []string) error {
	rulings, unreadable, err := watch.Rulings(ctx, s.env.Store, s.asWatchesName(sources), "")
	if err != nil {
		return err
	}
	for _, fault := range unreadable {
		caller.Notify("Warning: this check does without some rulings, as " + fault.Error() + ".")
	}
	if len(rulings) > 0 {
		r.Matching.Rulings, err = run.RulingsFormat.Put(ctx, s.env.Store, rulings)
		if err != nil {
			return err
		}
	}
	r.Matching.Group = r.ClaimCount > 1
	if r.Matching.IsWanted() {
		r.Matching.Models, err = s.env.models.forRoles(ctx, r.MissingMatchRoles())
	}
	return err
}

// asWatchesName adds to the names of sources all that a watch may have for them: an offer's source, or an absolute path.
func (s *Checks) asWatchesName(sources []string) []string {
	names := slices.Clone(sources)
	for _, offer := range s.env.offers {
		if slices.Contains(sources, offer.Name) {
			names = append(names, offer.Source)
		}
	}
	for _, name := range names {
		if path, err := filepath.Abs(name); err == nil {
			names = append(names, path)
		}
	}
	return names
}

func (s *Models) forRoles(ctx context.Context, roles []check.Role) (models run.Models, err error) {
	for _, role := range roles {
		*models.For(role), err = s.Spec(ctx, s.env.Config.Model(role))
		if err != nil {
			return models, err
		}
	}
	return models, nil
}

// repeatTimeout bounds the wait for FindRepeat, whose first call on a worker may have to fetch a model.
const repeatTimeout = 10 * time.Minute

// FindRepeat returns the place of the text that a claim repeats, in the same words or in others, or -1 if there is none.
func (s *Checks) FindRepeat(ctx context.Context, caller Caller, claim string, among []string) (place int, err error) {
	if same := slices.Index(among, claim); same >= 0 || len(among) == 0 {
		return same, nil
	}
	id := "repeat-" + ulid.Make().String()
	in, err := s.newRepeatInput(ctx, caller, id, slices.Concat([]string{claim}, among))
	if err != nil {
		return -1, err
	}
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return -1, err
	}
	if err := s.env.startOwn(ctx, cluster, caller, run.Request{Queues: in.Queues}, run.CPUQueue, run.GPUQueue); err != nil {
		return -1, err
	}
	options := client.StartWorkflowOptions{ID: id, TaskQueue: in.Queues.CPU, WorkflowExecutionTimeout: repeatTimeout}
	workflow, err := cluster.ExecuteWorkflow(ctx, options, workflows.FindRepeat, in)
	if err != nil {
		return -1, err
	}
	if err := workflow.Get(ctx, &place); err != nil {
		return -1, fmt.Errorf("look for a claim that says the same: %w", workflows.Cause(err))
	}
	return place, nil
}

func (s *Checks) newRepeatInput(ctx context.Context, caller Caller, id string, texts []string) (in workflows.RepeatInput, err error) {
	in.Task = activities.Task{StoreID: s.env.StoreID}
	in.Queues, err = s.env.queuesFor(ctx, caller, id)
	if err != nil {
		return in, err
	}
	if !in.Queues.Own(run.GPUQueue) {
		in.Queues.GPU = run.UrgentQueue
	}
	in.Models, err = s.env.models.forRoles(ctx, run.MatchRoles())
	if err != nil {
		return in, err
	}
	claims := make([]fact.Claim, len(texts))
	for i, text := range texts {
		claims[i].Text = text
	}
	in.Claims, err = run.ClaimsFormat.Put(ctx, s.env.Store, claims)
	return in, err
}
