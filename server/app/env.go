package app

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/worker"

	"factflow/activities"
	"factflow/internal/audit"
	"factflow/internal/config"
	"factflow/internal/host/lease"
	"factflow/internal/lab/finetune/trainer"
	"factflow/internal/model"
	"factflow/internal/store"
	"factflow/internal/watch/notify"
	"factflow/storage"
)

// Env is what the services of one process share: the store, Temporal and the workers that it has started.
type Env struct {
	Config  config.Config
	Store   storage.Store
	StoreID string
	Runtime *model.Runtime
	// Presence lets a prune in another process see that the store is in use.
	Presence storage.Presence

	opts    Options
	offers  []Offer
	models  *Models
	corpora activities.Corpora
	// lifetime is for work in the background, and ends at Close.
	lifetime context.Context

	connecting sync.Mutex
	cluster    *Cluster // nil until something needs Temporal

	lock    sync.Mutex // guards started and closers
	started []worker.Worker
	closers []func()
}

// Close stops the workers that this process started, which drain, and lets go of Temporal. Runs are not affected.
func (e *Env) Close() {
	e.lock.Lock()
	defer e.lock.Unlock()
	var draining sync.WaitGroup
	for _, w := range e.started {
		draining.Go(w.Stop) // together, or one would take new work while another drains
	}
	draining.Wait()
	for _, closer := range slices.Backward(e.closers) {
		closer()
	}
	e.started, e.closers = nil, nil
}

func (e *Env) atClose(closer func()) {
	e.lock.Lock()
	defer e.lock.Unlock()
	e.closers = append(e.closers, closer)
}

// start runs a worker until Close.
func (e *Env) start(w worker.Worker, queue string) error {
	if err := w.Start(); err != nil {
		return fmt.Errorf("start a worker on the %s queue: %w", queue, err)
	}
	e.lock.Lock()
	defer e.lock.Unlock()
	e.started = append(e.started, w)
	return nil
}

// hold lets the home's other commands see, until Close, that this process has taken on a shared queue or a run.
func (e *Env) hold(ctx context.Context, name string) error {
	release, err := lease.Hold(ctx, e.lockFile(name))
	if err != nil {
		return err
	}
	e.atClose(release)
	return nil
}

// held reports whether some process of this home holds a queue or a run.
func (e *Env) held(name string) bool { return lease.Held(e.lockFile(name)) }

// lockFile escapes the name, since a tick's has a time of day in it, and a file's name on Windows can have no colon.
func (e *Env) lockFile(name string) string {
	return filepath.Join(e.Config.Home, "locks", url.QueryEscape(name))
}

// hostID returns the home's id, which names the queue for its files and secrets.
func (e *Env) hostID(ctx context.Context) (string, error) {
	folder, err := storage.Open(ctx, filepath.Join(e.Config.Home, "host"), storage.S3{})
	if err != nil {
		return "", err
	}
	return store.StoreID(ctx, folder)
}

func (e *Env) vault() notify.Vault {
	return notify.Vault{Folder: filepath.Join(e.Config.Home, "secrets"), Getenv: e.Config.Secrets.Get}
}

// Key returns the installation's signing key, which is made on first use.
func (e *Env) Key() (ed25519.PrivateKey, error) { return audit.LoadKey(e.Config.AuditKey) }

// Trainer returns the program that does a training's gradient steps, or says how to install it.
func (e *Env) Trainer() (string, error) { return trainer.Find(e.Config.Trainer, e.Config.Cache) }

// Health answers the probes and metrics of a server or a worker.
type Health struct{ env *Env }

// Ready tries the store, a write to it, and Temporal. The error names which of them fails, and no more, since anyone may ask.
func (h *Health) Ready(ctx context.Context) error {
	if has, err := h.env.Store.Has(ctx, store.IdentityName); err != nil || !has {
		return errors.New("the store does not answer")
	}
	if h.env.Store.Probe(ctx) != nil {
		return errors.New("the store cannot be written to, and may be full")
	}
	cluster, err := h.env.Connect(ctx)
	if err != nil || cluster.Ping(ctx) != nil {
		return errors.New("the Temporal server does not answer")
	}
	if h.env.Embedded() && storage.ProbeFolder(h.env.EmbeddedFolder()) != nil {
		return errors.New("the Temporal server's disk cannot be written to, and may be full")
	}
	return nil
}

// Backlog returns about how many activities wait in a queue, and for how long the oldest has.
func (h *Health) Backlog(ctx context.Context, queue string) (int64, time.Duration, error) {
	cluster, err := h.env.Connect(ctx)
	if err != nil {
		return 0, 0, err
	}
	answer, err := cluster.WorkflowService().DescribeTaskQueue(ctx, &workflowservice.DescribeTaskQueueRequest{
		Namespace: cluster.Namespace, TaskQueue: &taskqueue.TaskQueue{Name: queue},
		TaskQueueType: enums.TASK_QUEUE_TYPE_ACTIVITY, ReportStats: true,
	})
	if err != nil {
		return 0, 0, fmt.Errorf("ask Temporal about the %s queue: %w", queue, err)
	}
	return answer.GetStats().GetApproximateBacklogCount(), answer.GetStats().GetApproximateBacklogAge().AsDuration(), nil
}
