package app

import (
	"context"
	"fmt"
	"slices"

	"factflow/internal/check"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/trained"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/run"
)

// Models chooses the models of runs, and lists and fetches those of this machine.
type Models struct{ env *Env }

// ModelInfo describes a model that this machine knows.
type ModelInfo struct {
	Name     string `json:"name"`
	Revision string `json:"revision"`
	// Role is set if the settings choose the model for one of UsualRoles.
	Role       check.Role `json:"job,omitempty"`
	Size       int64      `json:"size"`
	Downloaded bool       `json:"downloaded"`
	// Run is the one that trained the model, if any did. Replaced says that its name now stands for a newer one.
	Run        string       `json:"run,omitempty"`
	TrainedFor finetune.Job `json:"trained_for,omitempty"`
	Replaced   bool         `json:"replaced,omitempty"`
}

// Known lists the built-in models and the hub models that were used on this machine.
func (s *Models) Known() (infos []ModelInfo) {
	for _, c := range s.env.Runtime.Hub().Known() {
		infos = append(infos, s.describe(c))
	}
	return infos
}

// List is Known, followed by the trained models in the store, with the newest version of a name last.
// skipped has the error of each version whose record is damaged.
func (s *Models) List(ctx context.Context) (infos []ModelInfo, skipped []error, err error) {
	all, skipped, err := trained.Survey(ctx, s.env.Store)
	if err != nil {
		return nil, nil, err
	}
	infos = s.Known()
	for i, m := range all {
		for part := range m.Folders {
			info := s.describe(m.Checkpoint(part))
			info.Run, info.TrainedFor = m.Run, m.Job
			info.Replaced = i+1 < len(all) && all[i+1].Name == m.Name
			infos = append(infos, info)
		}
	}
	return infos, skipped, nil
}

func (s *Models) describe(c hub.Checkpoint) ModelInfo {
	info := ModelInfo{Name: c.Name, Revision: c.Revision, Downloaded: s.env.Runtime.Hub().Downloaded(c)}
	for _, file := range c.Files {
		info.Size += file.Size
	}
	for _, role := range s.UsualRoles() {
		if name := s.env.Config.Model(role); name == c.Name || name == c.String() {
			info.Role = role
			break
		}
	}
	return info
}

// warm loads those of the models that are known and at hand, while Temporal starts and the sources are read.
func (s *Models) warm(ctx context.Context, models run.Models) {
	known := s.env.Runtime.Hub().Known()
	for _, job := range models.Jobs() {
		if check.Role(job.Stage).Multilingual() {
			continue
		}
		spec := *job.Spec
		if i := slices.IndexFunc(known, func(c hub.Checkpoint) bool { return c.Name == spec.Checkpoint.String() }); i >= 0 {
			spec.Checkpoint = known[i]
			if m, err := s.env.Runtime.Model(ctx, spec); err == nil {
				m.Warm(ctx, job.Head)
			}
		}
	}
}

// UsualNames returns the configured models of UsualRoles, with or without the multilingual ones.
func (s *Models) UsualNames(multilingual bool) (names []string) {
	for _, role := range s.UsualRoles() {
		if multilingual || !role.Multilingual() {
			names = append(names, s.env.Config.Model(role))
		}
	}
	return names
}

// Pull fetches ONNX Runtime and the named models, and builds their graphs, so that checks need no network.
// A branch or tag is looked up anew.
func (s *Models) Pull(ctx context.Context, names []string) ([]ModelInfo, error) {
	var infos []ModelInfo
	for _, name := range names {
		spec, err := s.Spec(ctx, name)
		if err != nil {
			return nil, err
		}
		spec.Checkpoint, err = s.env.Runtime.Hub().Repin(ctx, spec.Checkpoint)
		if err != nil {
			return nil, err
		}
		if err := s.fetch(ctx, spec); err != nil {
			return nil, err
		}
		infos = append(infos, s.describe(spec.Checkpoint))
	}
	if _, err := s.env.Runtime.Library(ctx); err != nil {
		return nil, fmt.Errorf("the models are ready, but ONNX Runtime is not: %w", err)
	}
	return infos, nil
}

func (s *Models) fetch(ctx context.Context, spec model.Spec) error {
	m, err := s.env.Runtime.Model(ctx, spec)
	if err != nil {
		return err
	}
	config, err := m.Config(ctx)
	if err != nil {
		return err
	}
	if _, err := m.Pull(ctx, config.Head()); err != nil || spec.Checkpoint.Has(hub.GraphFile) {
		return err
	}
	// A graph that was already built hides missing or damaged weights, which another precision needs.
	_, err = s.env.Runtime.Hub().Fetch(ctx, spec.Checkpoint, hub.WeightsFile)
	return err
}
