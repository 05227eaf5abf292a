package app

import (
	"context"
	"io"
	"slices"
	"time"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/lab"
	"factflow/internal/run"
	"factflow/server/archive"
	"factflow/server/upgrade"
)

// Audits tells what a run saw and did, and signs the proof of it.
type Audits struct{ env *Env }

// PublicKey returns the half of the installation's key that checks signatures.
func (s *Audits) PublicKey() (audit.PublicKey, error) {
	key, err := s.env.Key()
	if err != nil {
		return audit.PublicKey{}, err
	}
	return audit.PublicKey{Fingerprint: audit.Fingerprint(audit.Public(key)), PEM: audit.PublicPEM(audit.Public(key))}, nil
}

// Story returns all that the store knows of a finished run. Temporal is asked only if its history was never sealed.
func (s *Audits) Story(ctx context.Context, caller Caller, id string) (audit.Story, error) {
	story, err := s.tell(ctx, caller, id)
	return story, withRemedy(err)
}

func (s *Audits) tell(ctx context.Context, caller Caller, id string) (audit.Story, error) {
	m, seals, err := s.load(ctx, id)
	if err != nil {
		return audit.Story{}, err
	}
	if !isSealed(m, seals) {
		s.awaitClose(ctx, m)
		s.env.archive(ctx, caller, m.Request)
		m, err = run.Load(ctx, s.env.Store, id)
		if err != nil {
			return audit.Story{}, err
		}
	}
	if m.Status == "" {
		return audit.Story{}, fact.Conflict("the run %s has not ended; see `factflow runs show %[1]s`", id)
	}
	story, err := audit.Tell(ctx, s.env.Store, m, archive.Read)
	if err != nil {
		return story, err
	}
	if m.Kind == run.Experiment && m.Status != run.Completed {
		story.Claims, err = lab.ClaimsOf(ctx, s.env.Store, m)
	}
	return story, err
}

// StoryOf is Story for the one claim with that id, or for all if that is empty. Only for one does an experiment's story have verdicts.
func (s *Audits) StoryOf(ctx context.Context, caller Caller, id, claim string) (audit.Story, error) {
	story, err := s.Story(ctx, caller, id)
	if err != nil || claim == "" {
		return story, err
	}
	verdicts, err := lab.VerdictsOn(ctx, s.env.Store, story.Manifest, claim)
	if err != nil {
		return story, err
	}
	if err := story.AddVerdicts(ctx, s.env.Store, verdicts); err != nil {
		return story, err
	}
	err = story.Only(claim)
	return story, err
}

// awaitClose waits for the workflow of a finished run, which closes a moment after it has written the manifest.
func (s *Audits) awaitClose(ctx context.Context, m run.Manifest) {
	if m.Status == "" {
		return
	}
	if cluster, err := s.env.Connect(ctx); err == nil {
		closing, cancel := context.WithTimeout(ctx, 30*time.Second)
		defer cancel()
		_ = cluster.GetWorkflow(closing, m.WorkflowID(), upgrade.Execution(ctx, cluster, m.Request)).Get(closing, nil) // however it ends
	}
}

// Export writes a run's bundle.
func (s *Audits) Export(ctx context.Context, w io.Writer, story audit.Story, options ...audit.ExportOption) error {
	key, err := s.env.Key()
	if err != nil {
		return err
	}
	return withRemedy(audit.Export(ctx, w, s.env.Store, story, key, options...))
}

// CanExport reads all that Export would, and returns the error that it would meet.
func (s *Audits) CanExport(ctx context.Context, story audit.Story, options ...audit.ExportOption) error {
	return s.Export(ctx, io.Discard, story, append(slices.Clip(options), audit.DryRun())...)
}

// History returns up to limit of a run's events from a place on, counted from 0, and how many there are. They
// are those that were sealed, or else Temporal's so far.
func (s *Audits) History(ctx context.Context, id string, from, limit int) (page []archive.Event, total int, err error) {
	m, seals, err := s.load(ctx, id)
	if err != nil {
		return nil, 0, err
	}
	pager := archive.Pager{From: from, Limit: limit, Events: []archive.Event{}}
	if !isSealed(m, seals) {
		cluster, err := s.env.Connect(ctx)
		if err != nil {
			return nil, 0, err
		}
		if err := pager.AddLive(ctx, cluster, m.WorkflowID(), upgrade.Execution(ctx, cluster, m.Request)); err != nil {
			return nil, 0, err
		}
	}
	for _, seal := range seals {
		sealed, err := seal.Open(ctx, s.env.Store)
		if err != nil {
			return nil, 0, err
		}
		if err := pager.AddSealed(seal.WorkflowID, sealed); err != nil {
			return nil, 0, err
		}
	}
	return pager.Events, pager.Total, nil
}

func (s *Audits) load(ctx context.Context, id string) (run.Manifest, []audit.Seal, error) {
	m, err := run.Load(ctx, s.env.Store, id)
	if err != nil {
		return m, nil, err
	}
	seals, err := audit.Seals(ctx, s.env.Store, id)
	return m, seals, err
}

// isSealed reports whether the seals hold the run's own workflow, and not just its children or an execution
// that an upgrade restarted.
func isSealed(m run.Manifest, seals []audit.Seal) bool {
	return slices.ContainsFunc(seals, func(s audit.Seal) bool { return s.WorkflowID == m.WorkflowID() && s.Manifest != "" })
}

// archive seals a run that has ended, and the last few that nobody was there to seal. A failure costs the
// caller no result.
func (e *Env) archive(ctx context.Context, caller Caller, r run.Request) {
	if err := e.seal(ctx, r); err != nil && ctx.Err() == nil {
		caller.Notify("A history is not archived yet: " + err.Error())
	}
}

func (e *Env) seal(ctx context.Context, r run.Request) error {
	key, err := e.Key()
	if err != nil {
		return err
	}
	cluster, err := e.Connect(ctx)
	if err != nil {
		return err
	}
	archiver := archive.Archiver{Client: cluster, Store: e.Store, Key: key}
	r.Tick.Execution = upgrade.Execution(ctx, cluster, r)
	if err := archiver.Run(ctx, r); err != nil {
		return err
	}
	const recent = 20
	return archiver.Sweep(ctx, time.Unix(0, 0), recent)
}
