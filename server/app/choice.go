package app

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/lab/trained"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// usualPipeline is that of a check which chooses nothing.
func (s *Models) usualPipeline() check.Pipeline {
	p, _ := check.Pipeline{Search: check.Search{Preset: check.Preset(s.env.Config.Preset)}}.Complete() // the settings were checked
	return p
}

// UsualRoles lists the models that a check needs with the default preset or the configured one.
func (s *Models) UsualRoles() []check.Role {
	standard, _ := check.Pipeline{}.Complete() // the defaults are valid
	return rolesOf(standard, s.usualPipeline())
}

func rolesOf(pipelines ...check.Pipeline) (roles []check.Role) {
	for _, p := range pipelines {
		for _, role := range p.Roles() {
			if !slices.Contains(roles, role) {
				roles = append(roles, role)
			}
		}
	}
	return roles
}

// choose returns the models that complete pipelines need, and no others. A name in given replaces the configured one.
func (s *Models) choose(ctx context.Context, given map[check.Role]string, pipelines ...check.Pipeline) (models run.Models, err error) {
	for _, role := range rolesOf(pipelines...) {
		*models.For(role), err = s.Spec(ctx, cmp.Or(given[role], s.env.Config.Model(role)))
		if err != nil {
			return models, err
		}
	}
	return models, nil
}

// Spec returns the model that a name stands for: a trained one, a folder or one on the hub.
func (s *Models) Spec(ctx context.Context, name string) (model.Spec, error) {
	return s.partSpec(ctx, name, -1)
}

// partSpec is Spec, but of a pair of generators that is named whole it takes the given part, if that is not -1.
func (s *Models) partSpec(ctx context.Context, name string, part int) (model.Spec, error) {
	spec := model.Spec{Precision: model.Precision(s.env.Config.Precision), Device: model.Device(s.env.Config.Device)}
	m, named, err := trained.Find(ctx, s.env.Store, name)
	switch {
	case err != nil:
	case m.Name == "":
		spec.Checkpoint, err = hub.Parse(ctx, s.env.Store, name)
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

// findHead returns the head of a trained verifier that name stands for: RUN/PIPELINE, a run's first, or, if name is
// empty, the first of the newest run that trained one.
func (s *Models) findHead(ctx context.Context, caller Caller, verifier check.Verifier, name string) (storage.Ref, error) {
	id, wanted, _ := strings.Cut(name, "/")
	ids := []string{id}
	if id == "" {
		all, err := run.IDs(ctx, s.env.Store)
		if err != nil {
			return storage.Ref{}, err
		}
		ids = slices.DeleteFunc(all, func(id string) bool { return !strings.HasPrefix(id, string(run.Experiment)) })
	}
	for _, id := range ids {
		m, err := run.Load(ctx, s.env.Store, id)
		if err != nil {
			return storage.Ref{}, err
		}
		for _, trial := range m.Trials {
			if trial.Verifier == verifier && (wanted == "" || wanted == trial.Name()) {
				if name == "" {
					caller.Notify("Using the head " + id + "/" + trial.Name() + ".")
				}
				return trial.Head, nil
			}
		}
	}
	if name != "" {
		return storage.Ref{}, fact.BadInput("there is no trained head %s; `factflow runs show RUN` lists a run's pipelines", name)
	}
	return storage.Ref{}, fact.BadInput("the verifier %s has to be trained first, as by `factflow run examples/disfact.yaml`", verifier)
}

// newDecision stores the decision layer, so that the run keeps the one that it began with: the configured one, or else
// a trained verifier's own, or else the built-in one.
func (s *Models) newDecision(ctx context.Context, minConfidence float64, verifier model.Spec) (d run.Decision, err error) {
	if !(minConfidence >= 0 && minConfidence <= 1) {
		return d, fact.BadInput("the minimum confidence must be from 0 to 1, such as 0.8")
	}
	d = run.Decision{MinConfidence: minConfidence}
	file := s.env.Config.Layer
	if file == "" && verifier.Checkpoint.Folder {
		d.Layer, err = s.layerOf(ctx, verifier)
		if err != nil || d.Layer.Digest != "" {
			return d, err
		}
		// A model that was exported with a layer of the first format still runs, with the built-in one.
		exported := filepath.Join(verifier.Checkpoint.Name, trained.LayerFile)
		own, _ := readLayer(exported)
		if exists(exported) && own.Format != decide.FirstLayerFormat {
			file = exported
		}
	}
	layer, err := readLayer(file)
	if err != nil {
		return d, err
	}
	d.Layer, err = run.LayerFormat.Put(ctx, s.env.Store, layer)
	return d, err
}

// readLayer returns the built-in layer if no file is named.
func readLayer(file string) (decide.Layer, error) {
	if file == "" {
		return decide.BuiltInLayer()
	}
	data, err := textfile.ReadFile(file)
	if err != nil {
		return decide.Layer{}, err
	}
	layer, err := decide.ParseLayer(file, data)
	if err != nil {
		return layer, err
	}
	return layer.Complete()
}

// layerOf returns the layer that was fitted with a trained verifier, and the zero Ref for any other.
func (s *Models) layerOf(ctx context.Context, verifier model.Spec) (storage.Ref, error) {
	m, _, err := trained.Find(ctx, s.env.Store, verifier.Checkpoint.String())
	if errors.Is(err, fact.ErrNotFound) { // a version that was removed
		err = nil
	}
	return m.Layer, err
}
