package app

import (
	"context"
	"fmt"
	"slices"

	"factflow/internal/check"
	"factflow/internal/lab/finetune"
	"factflow/internal/model/hub"
	"factflow/internal/run"
)

// ModelInfo describes a model that this machine knows.
type ModelInfo struct {
	Name     string `json:"name"`
	Revision string `json:"revision"`
	// Job is embed, rerank, verify or reread if the settings choose the model for one.
	Job        string `json:"job,omitempty"`
	Size       int64  `json:"size"`
	Downloaded bool   `json:"downloaded"`
	// Run is the one that trained the model, if any did. Replaced says that its name now stands for a newer one.
	Run        string       `json:"run,omitempty"`
	TrainedFor finetune.Job `json:"trained_for,omitempty"`
	Replaced   bool         `json:"replaced,omitempty"`
}

// modelJob is a job, and the name of the model that the settings choose for it.
type modelJob struct{ job, name string }

func (a *App) modelJobs() []modelJob {
	cfg := a.opts.Config
	jobs := []modelJob{{"embed", cfg.EmbedModel}, {"rerank", cfg.RerankModel}, {"verify", cfg.VerifyModel}}
	if a.preset() == check.Accurate {
		jobs = append(jobs, modelJob{"reread", cfg.SecondModel})
	}
	return jobs
}

// Models lists the built-in models and the hub models that were used on this machine.
func (a *App) Models() []ModelInfo {
	var infos []ModelInfo
	for _, c := range a.models.Hub().Known() {
		infos = append(infos, a.describe(c))
	}
	return infos
}

func (a *App) describe(c hub.Checkpoint) ModelInfo {
	info := ModelInfo{Name: c.Name, Revision: c.Revision, Downloaded: a.models.Hub().Downloaded(c)}
	for _, file := range c.Files {
		info.Size += file.Size
	}
	jobs := a.modelJobs()
	if i := slices.IndexFunc(jobs, func(j modelJob) bool { return j.name == c.Name || j.name == c.String() }); i >= 0 {
		info.Job = jobs[i].job
	}
	return info
}

// warm loads those of the models that are known and at hand, while Temporal starts and the sources are read.
func (a *App) warm(ctx context.Context, models run.Models) {
	known := a.models.Hub().Known()
	for _, job := range models.Jobs() {
		spec := *job.Spec
		if i := slices.IndexFunc(known, func(c hub.Checkpoint) bool { return c.Name == spec.Checkpoint.String() }); i >= 0 {
			spec.Checkpoint = known[i]
			if m, err := a.models.Model(ctx, spec); err == nil {
				m.Warm(ctx, job.Head)
			}
		}
	}
}

// PullModels fetches ONNX Runtime and the named models, or else the chosen ones, and builds their
// graphs, so that checks need no network. A branch or tag is looked up anew.
func (a *App) PullModels(ctx context.Context, names []string) ([]ModelInfo, error) {
	if len(names) == 0 {
		for _, j := range a.modelJobs() {
			names = append(names, j.name)
		}
	}
	var infos []ModelInfo
	for _, name := range names {
		checkpoint, err := a.pull(ctx, name)
		if err != nil {
			return nil, err
		}
		infos = append(infos, a.describe(checkpoint))
	}
	if _, err := a.models.Library(ctx); err != nil {
		return nil, fmt.Errorf("the models are ready, but ONNX Runtime is not: %w", err)
	}
	return infos, nil
}

func (a *App) pull(ctx context.Context, name string) (hub.Checkpoint, error) {
	spec, err := a.spec(ctx, name)
	if err != nil {
		return spec.Checkpoint, err
	}
	if spec.Checkpoint, err = a.models.Hub().Repin(ctx, spec.Checkpoint); err != nil {
		return spec.Checkpoint, err
	}
	m, err := a.models.Model(ctx, spec)
	if err != nil {
		return spec.Checkpoint, err
	}
	config, err := m.Config(ctx)
	if err != nil {
		return spec.Checkpoint, err
	}
	if _, err := m.Pull(ctx, config.Head()); err != nil || spec.Checkpoint.Has(hub.GraphFile) {
		return spec.Checkpoint, err
	}
	// A graph that was already built hides missing or damaged weights, which another precision needs.
	_, err = a.models.Hub().Fetch(ctx, spec.Checkpoint, hub.WeightsFile)
	return spec.Checkpoint, err
}
