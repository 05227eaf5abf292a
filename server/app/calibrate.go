package app

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/lab/calibrate"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/trained"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// newDecision stores the decision layer, so that the run keeps the one that it began with: the configured one, or else
// a trained verifier's own, or else the built-in one.
func (a *App) newDecision(ctx context.Context, minConfidence float64, verifier model.Spec) (d run.Decision, err error) {
	if !(minConfidence >= 0 && minConfidence <= 1) {
		return d, fact.BadInput("the minimum confidence must be from 0 to 1, such as 0.8")
	}
	d.MinConfidence, d.At = minConfidence, time.Now()
	name := a.opts.Config.Layer
	if name == "" && verifier.Checkpoint.Folder {
		if d.Layer, err = a.layerOf(ctx, verifier); err != nil || d.Layer.Digest != "" {
			return d, err
		}
		exported := filepath.Join(verifier.Checkpoint.Name, trained.LayerFile)
		if _, err := os.Stat(exported); err == nil {
			name = exported
		}
	}
	layer, err := decide.BuiltInLayer()
	if name != "" {
		var data []byte
		if data, err = textfile.ReadFile(name); err == nil {
			layer, err = decide.ParseLayer(name, data)
		}
	}
	if err != nil {
		return d, err
	}
	d.Layer, err = run.LayerFormat.Put(ctx, a.store, layer)
	return d, err
}

// layerOf returns the zero Ref for any verifier but a trained one.
func (a *App) layerOf(ctx context.Context, verifier model.Spec) (storage.Ref, error) {
	m, _, err := trained.Find(ctx, a.store, verifier.Checkpoint.String())
	if errors.Is(err, fact.ErrNotFound) { // a version that was removed
		err = nil
	}
	return m.Layer, err
}

// Calibrate fits a decision layer to what the verifier nli read in completed experiments, and returns it
// with its figures on groups of claims that were left out. groups is as in calibrate.Validate.
func (a *App) Calibrate(ctx context.Context, ids []string, groups map[string]string) (decide.Layer, []calibrate.Figures, error) {
	var sets []calibrate.Set
	var verifier string
	for _, id := range ids {
		m, err := a.completed(ctx, id)
		if err != nil {
			return decide.Layer{}, nil, err
		}
		more, err := calibrate.SetsOf(ctx, a.store, m)
		if err != nil {
			return decide.Layer{}, nil, err
		}
		used := m.Models.Verify.Checkpoint.String()
		if verifier = cmp.Or(verifier, used); used != verifier {
			return decide.Layer{}, nil, fact.BadInput("a layer is for one verifier, and the runs used both %s and %s", verifier, used)
		}
		sets = append(sets, more...)
	}
	return calibrate.Fit(sets, verifier, func(dataset.Example) bool { return true }), calibrate.Validate(sets, groups), nil
}
