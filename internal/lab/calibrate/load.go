package calibrate

import (
	"cmp"
	"context"
	"path/filepath"

	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/lab"
	"factflow/internal/lab/dataset"
	"factflow/internal/run"
	"factflow/storage"
)

// SetsOf returns a set for each of a completed experiment's pipelines that has the verifier nli.
func SetsOf(ctx context.Context, s storage.Store, m run.Manifest) (sets []Set, err error) {
	for _, trial := range m.Trials {
		if trial.Cases.Digest == "" {
			continue
		}
		set := Set{Pipeline: trial.Pipeline, Rules: decide.Rules{TwoLabels: m.TwoLabels, At: m.Decision.At}}
		spec, err := lab.ExperimentOf(m.Request)
		if err != nil {
			return nil, err
		}
		file := spec.Data.File
		set.Name = cmp.Or(filepath.Join(filepath.Base(filepath.Dir(file)), filepath.Base(file)), spec.Name) + " " + trial.Name()
		if set.Set, err = dataset.SetFormat.Get(ctx, s, m.Tested); err != nil {
			return nil, err
		}
		if set.Cases, err = run.CasesFormat.Get(ctx, s, trial.Cases); err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	if len(sets) == 0 || len(sets[0].Labels()) == 0 {
		return nil, fact.BadInput("the run %s is no `eval` or `run` of labelled claims with the verifier nli", m.ID)
	}
	return sets, nil
}
