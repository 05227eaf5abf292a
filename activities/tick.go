package activities

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/check/judge/llm"
	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/host/version"
	"factflow/internal/publish"
	"factflow/internal/run"
	"factflow/internal/source"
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
	// Sites has the folders of this host to which watches are published.
	Sites publish.Registry
	// Zone, Models and Layer are for a watch that names none.
	Zone   fact.Zone
	Models run.Models
	Layer  decide.Layer
	Preset check.Preset
	// LLM is for a watch whose verifier asks a language model.
	LLM llm.Choice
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
	// Ended says that the run has its manifest already, as it may when an upgrade restarts the workflow.
	Ended bool `json:"ended,omitempty"`
}

// Basis is the findings of an earlier run, and what they depend on.
type Basis struct {
	Corpus    []storage.Ref `json:"corpus"`
	Models    string        `json:"models"`
	Index     storage.Ref   `json:"index"`
	Sentences int           `json:"sentences"`
	Findings  []storage.Ref `json:"findings"`
	// Matches is set if the rulings are the same too.
	Matches []storage.Ref `json:"matches,omitempty"`
	// Multilingual is as in run.Manifest.
	Multilingual []string `json:"multilingual,omitempty"`
	// Transcripts is as in run.LLMUse.
	Transcripts []storage.Ref `json:"transcripts,omitempty"`
}

// Begin registers a watch's next tick as a run. When it is repeated, by a retry or a restart, the first request stands.
func (a *Watcher) Begin(ctx context.Context, in BeginInput) (BeginOutput, error) {
	m, err := run.Load(ctx, a.Store, in.Run)
	if errors.Is(err, fact.ErrNotFound) {
		m, err = a.register(ctx, in)
	}
	if err != nil {
		return BeginOutput{}, err
	}
	// The manifest is to name the program and the execution that did the work.
	m.Version, m.Tick.Execution = version.String(), in.Execution
	out := BeginOutput{Request: m.Request, Ended: m.Status != ""}
	if m.Tick.Basis == "" || m.Tick.Mend {
		return out, nil
	}
	last, err := run.Load(ctx, a.Store, m.Tick.Basis)
	if err != nil {
		return out, err
	}
	if !canBuildOn(last, m.Request) {
		return out, nil
	}
	err = storage.Verify(ctx, a.Store, slices.Concat([]storage.Ref{last.Index}, last.Findings, last.Matches)...)
	if storage.IsUnreadable(err) {
		out.Request.Tick.Mend = true
		return out, nil
	}
	out.Basis = Basis{
		Corpus: last.Corpus, Models: last.Models.Identity(), Index: last.Index, Sentences: last.Sentences,
		Findings: last.Findings, Multilingual: last.Multilingual, Transcripts: last.LLMUse.Transcripts,
	}
	if last.Matching.Rulings == m.Matching.Rulings {
		out.Basis.Matches = last.Matches
	}
	return out, err
}

// register stores a tick's request, and returns the one that the store then has: that of another attempt, if it came first.
func (a *Watcher) register(ctx context.Context, in BeginInput) (run.Manifest, error) {
	tick := run.Tick{Workflow: in.Workflow, Execution: in.Execution}
	w, err := watch.Latest(ctx, a.Store, in.Watch)
	if watch.IsUnreadable(err) { // an earlier revision has receivers to tell of that
		tick.Fault = watch.UnreadableError{Name: in.Watch, Err: err}.Error()
		w, err = watch.LastReadable(ctx, a.Store, in.Watch)
	}
	if err != nil {
		return run.Manifest{}, err
	}
	if w.ID != in.WatchID || w.Deleted {
		return run.Manifest{}, final(errors.New(cmp.Or(tick.Fault, "the watch was deleted")))
	}
	layer, err := run.LayerFormat.Put(ctx, a.Store, a.Layer)
	if err != nil {
		return run.Manifest{}, err
	}
	r := run.Request{
		ID: in.Run, Actor: w.Actor, StartedAt: time.Now().UTC(), Version: version.String(), StoreID: in.StoreID, Queues: in.Queues,
		Models: a.Models, Pipeline: check.Pipeline{Search: check.Search{Preset: a.Preset}}, Decision: run.Decision{Layer: layer},
		Filter: source.Filter{Zone: a.Zone}, Tick: tick, LLM: a.LLM,
	}
	r, err = watch.Begin(ctx, a.Store, w, r, in.Due, a.Vault.Getenv)
	if err != nil {
		return run.Manifest{}, err
	}
	if err := run.Register(ctx, a.Store, r); err != nil && !errors.Is(err, fs.ErrExist) {
		return run.Manifest{}, err
	}
	return run.Load(ctx, a.Store, r.ID)
}

// canBuildOn reports whether the findings of the last tick hold for the next one, given the same corpus and models. The
// format is compared too, since builds that record no commit have the same version. A language model that failed is asked again.
func canBuildOn(last run.Manifest, next run.Request) bool {
	otherFormat := func(findings storage.Ref) bool { return findings.Kind != string(run.FindingsFormat) }
	return last.Version == next.Version && !slices.ContainsFunc(last.Findings, otherFormat) &&
		slices.Equal(last.Claims, next.Claims) && last.AsOf == next.AsOf && last.Pipeline == next.Pipeline && last.Head == next.Head &&
		slices.Equal(last.Decision.Ranks, next.Decision.Ranks) && last.LLM == next.LLM && last.LLMUse.Faults == 0
}

// ConcludeInput is the input of Conclude.
type ConcludeInput struct {
	Task
	Run string `json:"run"`
}

// Conclude adds a finished tick to its watch's chain, brings the published folders up to date, and returns what has to be sent.
func (a *Watcher) Conclude(ctx context.Context, in ConcludeInput) ([]Delivery, error) {
	m, err := run.Load(ctx, a.Store, in.Run)
	if err != nil {
		return nil, err
	}
	w, err := watch.LastReadable(ctx, a.Store, m.Watch)
	if err != nil || w.ID != m.Tick.WatchID || w.Deleted {
		return nil, err
	}
	head, err := watch.Conclude(ctx, a.Store, w, m)
	if err != nil || head.Run != m.ID {
		return nil, err
	}
	deliveries, err := TickDeliveries(ctx, a.Store, in.Task, w, head)
	if err != nil {
		return nil, err
	}
	warnings, err := a.refreshSites(ctx, in.Task, w, head)
	if err != nil {
		return nil, err
	}
	deliveries = append(deliveries, warnings...)
	return deliveries, Outbox{a.Store}.Add(ctx, m.ID, deliveries...)
}
