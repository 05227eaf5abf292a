package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/trained"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/storage"
)

// chooseModels returns the models that the pipelines and the generator need, and no others. A name in
// given replaces the configured one.
func (a *App) chooseModels(ctx context.Context, pipelines []check.Pipeline, generate *experiment.Generate, given experiment.Models) (m run.Models, err error) {
	anyHas := func(has func(check.Pipeline) bool) bool { return slices.ContainsFunc(pipelines, has) }
	cfg := a.opts.Config
	for _, job := range []struct {
		spec   *model.Spec
		name   string
		needed bool
	}{
		{&m.Embed, cmp.Or(given.Embed, cfg.EmbedModel), anyHas(func(p check.Pipeline) bool { return p.Vectors() != nil })},
		{&m.Rerank, cmp.Or(given.Rerank, cfg.RerankModel), anyHas(func(p check.Pipeline) bool { return p.Retriever == check.Hybrid })},
		{&m.Extract, cmp.Or(given.Extract, cfg.ExtractModel), anyHas(func(p check.Pipeline) bool { return p.Retriever == check.QA })},
		{&m.Verify, cmp.Or(given.Verify, cfg.VerifyModel), anyHas(func(p check.Pipeline) bool { return p.Verifier == check.NLI })},
		{&m.Second, cmp.Or(given.Second, cfg.SecondModel), anyHas(func(p check.Pipeline) bool { return p.Preset == check.Accurate })},
		{&m.Encode, cmp.Or(given.Encode, given.Embed, cfg.EmbedModel), anyHas(func(p check.Pipeline) bool { return p.Verifier == check.DisC })},
		{&m.Supported, cmp.Or(given.Supported, hub.DefaultGenerator), generate.Uses(claimgen.T5)},
		{&m.Refuted, cmp.Or(given.Refuted, hub.DefaultGenerator), generate.Uses(claimgen.T5)},
	} {
		if job.needed && err == nil {
			*job.spec, err = a.partSpec(ctx, job.name, slices.Index([]*model.Spec{&m.Supported, &m.Refuted}, job.spec))
		}
	}
	return m, err
}

func (a *App) preset() check.Preset { return check.Preset(a.opts.Config.Preset) }

func (a *App) spec(ctx context.Context, name string) (model.Spec, error) {
	return a.partSpec(ctx, name, -1)
}

// partSpec looks among the trained models first. Of a generator that is named whole it takes the given part, if that is not -1.
func (a *App) partSpec(ctx context.Context, name string, part int) (model.Spec, error) {
	spec := model.Spec{Precision: model.Precision(a.opts.Config.Precision), Device: model.Device(a.opts.Config.Device)}
	m, named, err := trained.Find(ctx, a.store, name)
	switch {
	case err != nil:
	case m.Name == "":
		spec.Checkpoint, err = hub.Parse(ctx, a.store, name)
	case len(m.Folders) == 1:
		spec.Checkpoint = m.Checkpoint(0)
	case named >= 0:
		spec.Checkpoint = m.Checkpoint(named)
	case part >= 0:
		spec.Checkpoint = m.Checkpoint(part)
	default:
		err = fact.BadInput("%s is a pair of generators; name one, as %[1]s/supported or %[1]s/refuted", m.Name)
	}
	return spec, err
}

// findHead returns the head that name stands for: RUN/PIPELINE, a run's first, or, if name is empty,
// the first of the newest run that trained one.
func (a *App) findHead(ctx context.Context, name string) (storage.Ref, error) {
	id, wanted, _ := strings.Cut(name, "/")
	ids := []string{id}
	if id == "" {
		all, err := run.IDs(ctx, a.store)
		if err != nil {
			return storage.Ref{}, err
		}
		ids = slices.DeleteFunc(all, func(id string) bool { return !strings.HasPrefix(id, string(run.Experiment)) })
	}
	for _, id := range ids {
		m, err := run.Load(ctx, a.store, id)
		if err != nil {
			return storage.Ref{}, err
		}
		for _, trial := range m.Trials {
			if trial.Verifier == check.DisC && (wanted == "" || wanted == trial.Name()) {
				if name == "" {
					a.opts.OnNotice("Using the head " + id + "/" + trial.Name() + ".")
				}
				return trial.Head, nil
			}
		}
	}
	if name != "" {
		return storage.Ref{}, fact.BadInput("there is no trained head %s; `factflow runs show RUN` lists a run's pipelines", name)
	}
	return storage.Ref{}, fact.BadInput("the verifier disc has to be trained first, as by `factflow run examples/disfact.yaml`")
}
