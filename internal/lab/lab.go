// Package lab reads an experiment's or a training's own settings from its run. The packages under it are the
// laboratory: data sets, the papers' methods, scoring and fine-tuning. No check, watch or audit needs them.
package lab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/finetune"
	"factflow/internal/run"
)

// ExperimentOf returns the settings of a run of the kind run.Experiment.
func ExperimentOf(r run.Request) (*experiment.Spec, error) {
	if r.Experiment == nil {
		return nil, fact.BadInput("the run %s is no experiment", r.ID)
	}
	spec := new(experiment.Spec)
	return spec, json.Unmarshal(r.Experiment.RawMessage, spec)
}

// TrainingOf returns the settings of a run of the kind run.Train.
func TrainingOf(r run.Request) (*finetune.Spec, error) {
	if r.Training == nil {
		return nil, fact.BadInput("the run %s is no training", r.ID)
	}
	spec := new(finetune.Spec)
	return spec, json.Unmarshal(r.Training.RawMessage, spec)
}

// Describe is run.Describe for a run of any kind.
func Describe(m run.Manifest) run.Description {
	d := run.Describe(m)
	if x, err := ExperimentOf(m.Request); err == nil {
		d.Title = "Experiment " + x.Name
		if x.Data.File != "" {
			d.Inputs = slices.Concat([]string{x.Data.File}, x.Data.Corpus, m.Sources)
		}
	}
	if t, err := TrainingOf(m.Request); err == nil {
		d.Title = "Training " + cmp.Or(t.Name, "data")
		d.Inputs = slices.Concat(t.Data, t.Test, t.Corpus, m.Sources)
		if !t.Export {
			trains := fmt.Sprintf("the %s %s, from %s", t.Job, t.Name, m.Base.Checkpoint)
			d.Facts = [][]string{{"Trains", trains}, {"Reviews of", strings.Join(t.Reviews, ", ")}}
			d.Facts = append(d.Facts, []string{"Judged in", strings.Join(t.Judged, ", ")})
		}
	}
	return d
}
