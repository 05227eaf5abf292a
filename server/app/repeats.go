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
	for i := range rulings {
		rulings[i].IsAsked = rulings[i].Watch == r.Stored.Watch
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

// repeatFinder tells which text a claim repeats, in the same words or in others. All its calls share one set of workers.
type repeatFinder struct {
	env    *Env
	caller Caller
	// queues and models are zero until the first call that needs them.
	queues run.Queues
	models run.Models
}

// find returns the place of the text that a claim repeats, or -1 if there is none.
func (f *repeatFinder) find(ctx context.Context, claim string, among []string) (place int, err error) {
	if same := slices.Index(among, claim); same >= 0 || len(among) == 0 {
		return same, nil
	}
	id := "repeat-" + ulid.Make().String()
	cluster, err := f.env.Connect(ctx)
	if err != nil {
		return -1, err
	}
	if f.queues.CPU == "" {
		f.models, err = f.env.models.forRoles(ctx, run.MatchRoles())
		if err != nil {
			return -1, err
		}
		if err := f.chooseQueues(ctx, cluster, id); err != nil {
			return -1, err
		}
	}
	in, err := f.newInput(ctx, slices.Concat([]string{claim}, among))
	if err != nil {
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

// chooseQueues takes the shared workers where there are any, and starts the others.
func (f *repeatFinder) chooseQueues(ctx context.Context, cluster *Cluster, id string) (err error) {
	f.queues, err = f.env.queuesFor(ctx, f.caller, id)
	if err != nil {
		return err
	}
	if !f.queues.Own(run.GPUQueue) {
		f.queues.GPU = run.UrgentQueue
	}
	return f.env.startOwn(ctx, cluster, f.caller, run.Request{Queues: f.queues}, run.CPUQueue, run.GPUQueue)
}

func (f *repeatFinder) newInput(ctx context.Context, texts []string) (in workflows.RepeatInput, err error) {
	in.Task, in.Queues, in.Models = activities.Task{StoreID: f.env.StoreID}, f.queues, f.models
	claims := make([]fact.Claim, len(texts))
	for i, text := range texts {
		claims[i].Text = text
	}
	in.Claims, err = run.ClaimsFormat.Put(ctx, f.env.Store, claims)
	return in, err
}
