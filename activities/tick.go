package activities

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/host/guard"
	"factflow/internal/host/version"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/storage"
)

// Watcher holds the activities of the watch queues: those that need a host's files, settings or secrets.
type Watcher struct {
	Store storage.Store
	Vault notify.Vault
	// Guard makes the connections to a receiver that was named on the web.
	Guard guard.Guard
	// Models and Layer are for a watch that names none.
	Models run.Models
	Layer  decide.Layer
	Preset check.Preset
}

// BeginInput is the input of Begin.
type BeginInput struct {
	Task
	Watch     string     `json:"watch"`
	WatchID   string     `json:"watch_id"`
	Queues    run.Queues `json:"queues"`
	Run       string     `json:"run"`
	Workflow  string     `json:"workflow"`
	Execution string     `json:"execution"`
	Due       time.Time  `json:"due"`
}

// BeginOutput is the output of Begin.
type BeginOutput struct {
	Request run.Request `json:"request"`
	// Basis is the last completed tick, if it had the same claims, date, settings and program.
	Basis Basis `json:"basis,omitzero"`
}

// Basis is the findings of an earlier run, and what they depend on.
type Basis struct {
	Corpus    []storage.Ref `json:"corpus"`
	Models    string        `json:"models"`
	Index     storage.Ref   `json:"index"`
	Sentences int           `json:"sentences"`
	Findings  []storage.Ref `json:"findings"`
}

// Begin registers a watch's next tick as a run.
func (a *Watcher) Begin(ctx context.Context, in BeginInput) (out BeginOutput, err error) {
	w, err := watch.Load(ctx, a.Store, in.Watch)
	if err != nil {
		return out, err
	}
	if w.ID != in.WatchID {
		return out, final(errors.New("the watch was deleted"))
	}
	r := run.Request{
		ID: in.Run, Actor: w.Actor, StartedAt: time.Now().UTC(), Version: version.String(), StoreID: in.StoreID, Queues: in.Queues,
		Models: a.Models, Pipeline: check.Pipeline{Search: check.Search{Preset: a.Preset}}, Tick: run.Tick{Workflow: in.Workflow, Execution: in.Execution},
	}
	if r.Decision.Layer, err = run.LayerFormat.Put(ctx, a.Store, a.Layer); err != nil {
		return out, err
	}
	if r, err = watch.Begin(ctx, a.Store, w, r, in.Due, a.Vault.Getenv); err != nil {
		return out, err
	}
	if err := run.Register(ctx, a.Store, r); err != nil && !errors.Is(err, fs.ErrExist) {
		return out, err
	}
	m, err := run.Load(ctx, a.Store, r.ID) // that of an earlier attempt, if there was one
	if out.Request = m.Request; err != nil || m.Tick.Basis == "" {
		return out, err
	}
	basis, err := run.Load(ctx, a.Store, m.Tick.Basis)
	if slices.Equal(basis.Claims, m.Claims) && basis.AsOf == m.AsOf && basis.Version == m.Version && basis.Pipeline == m.Pipeline &&
		slices.Equal(basis.Decision.Ranks, m.Decision.Ranks) {
		out.Basis = Basis{basis.Corpus, basis.Models.Identity(), basis.Index, basis.Sentences, basis.Findings}
	}
	return out, err
}

// ConcludeInput is the input of Conclude.
type ConcludeInput struct {
	Task
	Run string `json:"run"`
}

// Conclude adds a finished tick to its watch's chain, and returns what has to be sent.
func (a *Watcher) Conclude(ctx context.Context, in ConcludeInput) ([]Parcel, error) {
	m, err := run.Load(ctx, a.Store, in.Run)
	if err != nil {
		return nil, err
	}
	w, err := watch.Latest(ctx, a.Store, m.Watch)
	if err != nil || w.ID != m.Tick.WatchID || w.Deleted {
		return nil, err
	}
	head, err := watch.Conclude(ctx, a.Store, w, m)
	if err != nil || head.Run != m.ID {
		return nil, err
	}
	return TickParcels(ctx, a.Store, in.Task, w, head)
}
