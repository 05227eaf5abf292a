package audit

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

// Story is all that the store can tell of a finished run.
type Story struct {
	Manifest run.Manifest `json:"manifest"`
	// Watch and ChainHead are set for a tick: the watch as it was then, and the tick's digest.
	Watch     *watch.Watch `json:"watch,omitempty"`
	ChainHead string       `json:"chain_head,omitempty"`
	// Workflows is empty if Temporal had lost the history before it could be sealed.
	Workflows []Workflow `json:"workflows"`
	Verdicts  []Verdict  `json:"verdicts"`
	// Claims are those of a run that failed or was cancelled, and so has no Verdicts.
	Claims []fact.Claim `json:"claims,omitempty"`
	// LeftOut has the sentences of a post that assert nothing, and were not checked.
	LeftOut  []string       `json:"left_out,omitempty"`
	Sources  []Source       `json:"sources" nullable:"false"`
	Failures []fact.Failure `json:"failures,omitempty"`
}

// Workflow is one sealed execution.
type Workflow struct {
	Seal
	Outcome string `json:"outcome"`
	// Schedule is the one that started it, if any.
	Schedule string `json:"schedule,omitempty"`
	// CancelledFrom is the Temporal client that asked for it to be cancelled, if any, with the reason that it gave.
	CancelledFrom string `json:"cancelled_from,omitempty"`
	Steps         []Step `json:"steps"`
}

// Step is one activity.
type Step struct {
	Name      string    `json:"name"`
	Queue     string    `json:"queue"`
	Worker    string    `json:"worker"`
	Attempts  int       `json:"attempts"`
	Scheduled time.Time `json:"scheduled_at"`
	// Started is that of the last attempt.
	Started time.Time `json:"started_at,omitzero"`
	Ended   time.Time `json:"ended_at,omitzero"`
	Outcome string    `json:"outcome"`
	// Error is why it failed, or why the attempt before the last did.
	Error string `json:"error,omitempty"`
}

// Took is how long the last attempt ran.
func (s Step) Took() time.Duration {
	if s.Started.IsZero() || s.Ended.IsZero() {
		return 0
	}
	return s.Ended.Sub(s.Started).Round(time.Millisecond)
}

// Verdict is a result with the fetch behind each piece of its evidence, and people's reviews of it.
type Verdict struct {
	fact.Result
	Fetches []source.Snapshot `json:"fetches"`
	Reviews []watch.Review    `json:"reviews,omitempty"`
	// Holding is the one of Reviews that is about this verdict, and not about an earlier one.
	Holding *watch.Review `json:"holding_review,omitempty"`
	// Pipeline is the one of an experiment that gave the verdict, and Labelled the answer that the experiment's data has.
	Pipeline string       `json:"pipeline,omitempty"`
	Labelled fact.Verdict `json:"label,omitempty"`
}

// Tell gathers a finished run's story. read finds the outcome and the steps in a history.
func Tell(ctx context.Context, s storage.Store, m run.Manifest, read func(history []byte) (Workflow, error)) (Story, error) {
	story := Story{Manifest: m, Workflows: []Workflow{}, Verdicts: []Verdict{}}
	seals, err := Seals(ctx, s, m.ID)
	if err != nil {
		return story, err
	}
	for _, seal := range seals {
		history, err := seal.Open(ctx, s)
		if err != nil {
			return story, err
		}
		w, err := read(history)
		if err != nil {
			return story, err
		}
		w.Seal = seal
		story.Workflows = append(story.Workflows, w)
	}
	snapshots, err := loadSnapshots(ctx, s, m)
	if err != nil {
		return story, err
	}
	if err := story.addInputs(ctx, s, snapshots); err != nil {
		return story, err
	}
	if m.Watch != "" {
		if err := story.addWatch(ctx, s); err != nil {
			return story, err
		}
	}
	reviewed, err := watch.LoadReviewed(ctx, s, m)
	if err != nil {
		return story, err
	}
	origins := source.NewOrigins(snapshots)
	err = store.Each(ctx, s, run.ResultsFormat, m.Results, func(r fact.Result) error {
		v := Verdict{Result: r, Fetches: fetchesOf(origins, r.Evidence), Reviews: reviewed.All(r), Holding: reviewed.Holding(r)}
		story.Verdicts = append(story.Verdicts, v)
		return nil
	})
	return story, err
}

// addInputs adds what the run was given, and what it left undone of that.
func (story *Story) addInputs(ctx context.Context, s storage.Store, snapshots []source.Snapshot) (err error) {
	m := story.Manifest
	if len(m.Results) == 0 {
		story.Claims, err = store.All(ctx, s, run.ClaimsFormat, m.Claims)
		if err != nil {
			return err
		}
	}
	story.LeftOut, err = m.LoadLeftOut(ctx, s)
	if err != nil {
		return err
	}
	story.Failures, err = m.LoadFailures(ctx, s)
	if err != nil {
		return err
	}
	return story.addSources(ctx, s, snapshots)
}

// AddVerdicts adds those of an experiment, which only the laboratory can read, and finds their fetches.
func (story *Story) AddVerdicts(ctx context.Context, s storage.Store, verdicts []Verdict) error {
	if len(verdicts) == 0 {
		return nil
	}
	snapshots, err := loadSnapshots(ctx, s, story.Manifest)
	if err != nil {
		return err
	}
	origins := source.NewOrigins(snapshots)
	for _, v := range verdicts {
		v.Fetches = fetchesOf(origins, v.Evidence)
		story.Verdicts = append(story.Verdicts, v)
	}
	return nil
}

// addWatch adds a tick's watch and chain head.
func (story *Story) addWatch(ctx context.Context, s storage.Store) error {
	m := story.Manifest
	w, err := watch.Revision(ctx, s, m.Watch, m.Tick.Revision)
	if err == nil {
		story.Watch = &w
	} else if !errors.Is(err, fs.ErrNotExist) { // a repair may have given it up
		return err
	}
	tick, err := watch.LoadTick(ctx, s, m.Tick.WatchID, m.Tick.Number)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if tick.Run == m.ID { // unless the run was never concluded, or another took its place in the chain
		story.ChainHead = tick.Ref.Digest
	}
	return nil
}

// Only leaves the verdicts on the claim with that id, or the claim itself if the run gave none.
func (story *Story) Only(id string) error {
	story.Verdicts = slices.DeleteFunc(story.Verdicts, func(v Verdict) bool { return v.ID != id })
	story.Claims = slices.DeleteFunc(story.Claims, func(c fact.Claim) bool { return c.ID != id || len(story.Verdicts) > 0 })
	if len(story.Verdicts)+len(story.Claims) == 0 {
		return fact.NotFound("the run %s has no verdict on a claim with the id %.80q", story.Manifest.ID, id)
	}
	return nil
}
