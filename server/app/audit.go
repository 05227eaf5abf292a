package app

import (
	"context"
	"crypto/ed25519"
	"io"
	"time"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/archive"
)

// Key returns the installation's signing key, which is made on first use.
func (a *App) Key() (ed25519.PrivateKey, error) { return audit.LoadKey(a.opts.Config.AuditKey) }

// PublicKey returns the half of it that checks signatures.
func (a *App) PublicKey() (audit.PublicKey, error) {
	key, err := a.Key()
	if err != nil {
		return audit.PublicKey{}, err
	}
	return audit.PublicKey{Fingerprint: audit.Fingerprint(audit.Public(key)), PEM: audit.PublicPEM(audit.Public(key))}, nil
}

func (a *App) archiver(ctx context.Context) (archive.Archiver, error) {
	key, err := a.Key()
	if err == nil {
		err = a.connect(ctx)
	}
	return archive.Archiver{Client: a.client, Store: a.store, Key: key}, err
}

// archive seals a run that has ended, and the last few that nobody was there to seal. A failure costs the
// user no result.
func (a *App) archive(ctx context.Context, r run.Request) {
	const recent = 20
	archiver, err := a.archiver(ctx)
	if err == nil {
		err = archiver.Run(ctx, r)
	}
	if err == nil {
		err = archiver.Sweep(ctx, time.Unix(0, 0), recent)
	}
	if err != nil && ctx.Err() == nil {
		a.opts.OnNotice("A history is not archived yet: " + err.Error())
	}
}

// Story returns all that the store knows of a finished run. Temporal is asked only if its history was
// never sealed.
func (a *App) Story(ctx context.Context, id string) (audit.Story, error) {
	m, err := run.Load(ctx, a.store, id)
	if err != nil {
		return audit.Story{}, err
	}
	seals, err := audit.Seals(ctx, a.store, id)
	if err == nil && (len(seals) == 0 || seals[0].WorkflowID != m.WorkflowID()) {
		if m.Status != "" && a.connect(ctx) == nil { // it closes a moment after it has written its manifest
			closing, cancel := context.WithTimeout(ctx, attemptLimit)
			defer cancel()
			_ = a.client.GetWorkflow(closing, m.WorkflowID(), m.Tick.Execution).Get(closing, nil) // however it ends
		}
		a.archive(ctx, m.Request)
		m, err = run.Load(ctx, a.store, id)
	}
	if err == nil && m.Status == "" {
		err = fact.Conflict("the run %s has not ended; see `factflow runs show %[1]s`", id)
	}
	if err != nil {
		return audit.Story{}, err
	}
	return audit.Tell(ctx, a.store, m, archive.Read)
}

// HoldingReviews returns, by claim, the last review of each verdict of a tick.
func (a *App) HoldingReviews(ctx context.Context, m run.Manifest) (map[string]*watch.Review, error) {
	return audit.HoldingReviews(ctx, a.store, m)
}

// Export writes a run's bundle.
func (a *App) Export(ctx context.Context, w io.Writer, story audit.Story) error {
	key, err := a.Key()
	if err != nil {
		return err
	}
	return audit.Export(ctx, w, a.store, story, key)
}
