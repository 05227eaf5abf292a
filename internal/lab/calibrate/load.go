package calibrate

import (
	"context"
	"path/filepath"

	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/lab"
	"factflow/internal/lab/dataset"
	"factflow/internal/run"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// SetsOf returns a set for each of a completed experiment's pipelines that has a decision layer.
func SetsOf(ctx context.Context, s storage.Store, m run.Manifest) (sets []Set, err error) {
	for _, trial := range m.Trials {
		if trial.Cases.Digest == "" {
			continue
		}
		spec, err := lab.ExperimentOf(m.Request)
		if err != nil {
			return nil, err
		}
		set, err := Load(ctx, s, m.Tested, trial, decide.Rules{TwoLabels: m.TwoLabels, At: m.Decision.At, Zone: m.Decision.Zone})
		if err != nil {
			return nil, err
		}
		set.Name = spec.Name // generated claims have no file
		if file := spec.Data.File; file != "" {
			set.Name = filepath.Join(filepath.Base(filepath.Dir(file)), filepath.Base(file))
		}
		set.Name += " " + trial.Name()
		sets = append(sets, set)
	}
	if len(sets) == 0 || len(sets[0].Labels()) == 0 {
		return nil, fact.BadInput("the run %s is no `eval` or `run` of labelled claims with the verifier nli, llm or llm-unsure", m.ID)
	}
	return sets, nil
}

// Load returns the stored examples with the cases that a trial found for them.
func Load(ctx context.Context, s storage.Store, examples storage.Ref, trial run.Trial, rules decide.Rules) (Set, error) {
	tested, err := dataset.SetFormat.Get(ctx, s, examples)
	if err != nil {
		return Set{}, err
	}
	cases, err := run.CasesFormat.Get(ctx, s, trial.Cases)
	return Set{Set: tested, Pipeline: trial.Pipeline, Cases: cases, Rules: rules}, err
}

// ReadGroups returns the group of each claim's id, from JSON Lines files with "id" and "group".
func ReadGroups(paths []string) (map[string]string, error) {
	fields := []textfile.Field{{Key: "group", Names: []string{"group"}}, {Key: "id", Names: []string{"id"}}}
	groups := map[string]string{}
	for _, path := range paths {
		data, err := textfile.ReadFile(path)
		if err != nil {
			return nil, err
		}
		text, err := textfile.Decode(path, data)
		if err != nil {
			return nil, err
		}
		rows, err := textfile.JSON(path, text, fields, "")
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			groups[row.Fields["id"]] = row.Fields["group"]
		}
	}
	return groups, nil
}
