// Package lab gives the programs in training/ the store and the models that a run would use.
package lab

import (
	"context"

	"factflow/internal/config"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/storage"
)

// Lab is the configured store and runtime. Close it.
type Lab struct {
	Store storage.Store
	*model.Runtime
}

// Open reads the settings from the environment and the home.
func Open(ctx context.Context) (l Lab, err error) {
	cfg, err := config.Load(config.Config{})
	if err != nil {
		return l, err
	}
	l.Runtime = model.NewRuntime(model.Options{
		Cache: cfg.Cache, Library: cfg.Library, Device: model.Device(cfg.Device), HubEndpoint: cfg.HubEndpoint, HubToken: cfg.HubToken,
	})
	l.Store, err = cfg.OpenStore(ctx)
	return l, err
}

// Named returns a model of the hub, at its pinned revision.
func (l Lab) Named(ctx context.Context, name string) (model.Model, error) {
	checkpoint, err := l.Hub().Pin(ctx, hub.Checkpoint{Name: name})
	if err != nil {
		return model.Model{}, err
	}
	return l.Model(ctx, model.Spec{Checkpoint: checkpoint})
}
