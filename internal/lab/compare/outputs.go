// Package compare sets two finished runs side by side.
package compare

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Part is one of a run's outputs, and whether another run gave the same bytes for it.
type Part struct {
	Name      string `json:"part"`
	Identical bool   `json:"identical"`
}

// Outputs compares all that x gave with the same of y.
func Outputs(ctx context.Context, s storage.Store, x, y run.Manifest) ([]Part, error) {
	var parts []Part
	if x.Documents+y.Documents > 0 {
		parts = append(parts, Part{"documents", slices.Equal(x.Corpus, y.Corpus)})
	}
	for _, output := range x.Outputs {
		parts = append(parts, Part{output.Name, slices.Contains(y.Outputs, output)})
	}
	if x.Kind != run.Check {
		return parts, nil
	}
	first, err := resultsOf(ctx, s, x)
	if err != nil {
		return nil, err
	}
	second, err := resultsOf(ctx, s, y)
	if err != nil {
		return nil, err
	}
	return append(parts,
		Part{"index", x.Index == y.Index},
		Part{"model scores", slices.Equal(x.Findings, y.Findings)},
		Part{"results", reflect.DeepEqual(first, second)},
	), nil
}

// resultsOf returns a check's results without the run's id, and without their provenance, which an older run has not recorded.
func resultsOf(ctx context.Context, s storage.Store, m run.Manifest) ([]fact.Result, error) {
	results, err := store.All(ctx, s, run.ResultsFormat, m.Results)
	for i := range results {
		results[i].Run = ""
		for j := range results[i].Evidence {
			e := &results[i].Evidence[j]
			e.URL, e.Provenance = cmp.Or(e.StatedURL, e.URL), fact.Provenance{}
		}
	}
	return results, err
}
