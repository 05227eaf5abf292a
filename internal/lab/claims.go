package lab

import (
	"context"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// ClaimsOf returns the claims that a check or an experiment was given, however far it came. Other runs have none.
func ClaimsOf(ctx context.Context, s storage.Store, m run.Manifest) ([]fact.Claim, error) {
	if m.Kind != run.Experiment {
		return store.All(ctx, s, run.ClaimsFormat, m.Claims)
	}
	set, err := testSet(ctx, s, m)
	claims := make([]fact.Claim, len(set.Examples))
	for i, e := range set.Examples {
		claims[i] = e.Claim
	}
	return claims, err
}

// testSet returns what an experiment tested on or, if it has not come to choose that, all that its file holds.
func testSet(ctx context.Context, s storage.Store, m run.Manifest) (dataset.Set, error) {
	if m.Tested.Digest != "" {
		return dataset.SetFormat.Get(ctx, s, m.Tested)
	}
	spec, err := ExperimentOf(m.Request)
	if err != nil || spec.Data.File == "" {
		return dataset.Set{}, err
	}
	files, err := run.SnapshotsFormat.Get(ctx, s, m.Data.Test)
	if err != nil || len(files) == 0 {
		return dataset.Set{}, err
	}
	data, err := storage.Get(ctx, s, files[0].Content)
	if err != nil {
		return dataset.Set{}, err
	}
	set, err := dataset.Read(spec.Data.Format, dataset.File{Name: files[0].Name, Data: data, Zone: m.Filter.Zone})
	if fact.IsBadInput(err) { // the run's own error says what is wrong with the file
		return dataset.Set{}, nil
	}
	return set, err
}
