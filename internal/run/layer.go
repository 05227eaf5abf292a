package run

import (
	"context"

	"factflow/internal/check/decide"
	"factflow/storage"
)

// LoadLayer returns the decision layer that a run, a watch or a trained model names. For one of the first format it
// returns the built-in layer, so results say that they are uncalibrated unless the verifier is the default one.
func LoadLayer(ctx context.Context, s storage.Store, ref storage.Ref) (decide.Layer, error) {
	if ref.Kind == decide.FirstLayerFormat {
		return decide.BuiltInLayer()
	}
	layer, err := LayerFormat.Get(ctx, s, ref)
	if err != nil {
		return layer, err
	}
	return layer.Complete()
}
