package lab

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"factflow/internal/lab/experiment"
	"factflow/internal/run"
	"factflow/storage"
)

// FiguresOf returns an experiment's settings and the accuracy of its pipelines, for a list. Other runs have none.
func FiguresOf(ctx context.Context, s storage.Store, m run.Manifest) (run.Preview, error) {
	if m.Experiment == nil {
		return run.Preview{}, nil
	}
	spec, err := ExperimentOf(m.Request)
	if err != nil {
		return run.Preview{}, err
	}
	preview := run.Preview{Settings: settingsOf(spec, m.Request)}
	if m.Outcome.Digest == "" {
		for _, p := range spec.Pipelines {
			preview.Pipelines = append(preview.Pipelines, run.Accuracy{Name: p.Name()})
		}
		return preview, nil
	}
	outcome, err := experiment.OutcomeFormat.Get(ctx, s, m.Outcome)
	for _, p := range outcome.Pipelines {
		preview.Pipelines = append(preview.Pipelines, run.Accuracy{Name: p.Name, Accuracy: p.Metrics.Accuracy})
	}
	return preview, err
}

// settingsOf words what an experiment's figures depend on, beyond its pipelines and its inputs.
func settingsOf(spec *experiment.Spec, r run.Request) string {
	settings := []string{fmt.Sprint("seed ", spec.Seed)}
	if spec.Generate != nil {
		settings = append(settings, "claims by "+strings.Join(spec.Generate.Generators, " and "))
	}
	if spec.Data.Limit > 0 {
		settings = append(settings, fmt.Sprint("limit ", spec.Data.Limit))
	}
	if spec.Data.TwoLabels {
		settings = append(settings, "two labels")
	}
	if spec.MinConfidence > 0 {
		settings = append(settings, fmt.Sprint("minimum confidence ", spec.MinConfidence))
	}
	if r.Filter.Since != "" {
		settings = append(settings, "since "+string(r.Filter.Since))
	}
	if name := r.Models.Verify.Checkpoint.Name; name != "" {
		settings = append(settings, "verifier "+filepath.Base(name))
	}
	return strings.Join(settings, ", ")
}
