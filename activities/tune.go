package activities

import (
	"cmp"
	"context"
	"errors"
	"time"

	"factflow/internal/check/decide"
	"factflow/internal/lab/calibrate"
	"factflow/internal/lab/finetune"
	"factflow/internal/lab/finetune/trainer"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

const tunedFormat store.Format[trainer.Result] = "tuned/1"

// longestCall is how long one call of Tune trains, so that days of training outlast neither an activity's time nor its attempts.
const longestCall = time.Hour

// errPaused keeps an unfinished training out of the stage cache.
var errPaused = errors.New("paused")

// Trainer holds the activity of the gpu-train task queue.
type Trainer struct {
	Store  storage.Store
	Models *model.Runtime
	// Program is the Python one, and Scratch a folder for its files.
	Program, Scratch string
	// Device is the worker's, for a run that names none.
	Device model.Device
}

// TuneInput is the input of Tune.
type TuneInput struct {
	Task
	Run      string            `json:"run"`
	Job      finetune.Job      `json:"job"`
	Part     string            `json:"part,omitempty"`
	Base     model.Spec        `json:"base"`
	Examples []storage.Ref     `json:"lessons"`
	Settings finetune.Settings `json:"settings"`
}

// Tune trains a model from its last checkpoint on. It returns without files when its time is up or its worker
// is told to stop, and is then to be called again.
func (a *Trainer) Tune(ctx context.Context, in TuneInput) (out trainer.Result, err error) {
	t := trainer.Training{Program: a.Program, Store: a.Store, Key: in.Run + in.Part, Scratch: a.Scratch}
	t.Job, t.Device, t.Settings = in.Job, in.Base.Device, in.Settings
	if t.Device == "" || t.Device == model.Auto {
		t.Device = a.Device
	}
	t.Base, err = a.Models.Model(ctx, model.Spec{Checkpoint: in.Base.Checkpoint, Device: model.CPU})
	if err != nil {
		return out, final(err)
	}
	stopping, cancel := untilStop(ctx)
	defer cancel()
	began := time.Now()
	t.Pause = func() bool { return stopping.Err() != nil || time.Since(began) > longestCall }
	t.Report = func(p trainer.Progress) {
		p.Part = in.Part
		tell(ctx, p)
	}

	// A run that fails after its training need not train again.
	settings := in.Settings
	settings.CheckpointEvery = 0 // which does not change the weights
	key := []any{in.Job, in.Base.Checkpoint.ID(), in.Examples, settings}
	kept, err := tunedFormat.Cached(ctx, a.Store, tuneStage, key, func() (_ trainer.Result, err error) {
		t.Examples, err = store.All(ctx, a.Store, trainingSetFormat, in.Examples)
		if err != nil {
			return out, err
		}
		out, err = t.Run(ctx)
		if out.Files == nil {
			return out, cmp.Or(err, errPaused)
		}
		return trainer.Result{Part: out.Part, Files: out.Files}, err
	})
	if errors.Is(err, errPaused) {
		return out, nil
	}
	if _, isFault := errors.AsType[trainer.Fault](err); isFault {
		return out, final(err)
	}
	kept.From, kept.Reused = out.From, out.Files == nil
	return kept, err
}

// DropCheckpoints frees those of a training that has ended, in whatever way.
func (a *CPU) DropCheckpoints(ctx context.Context, in TuneInput) error {
	return trainer.DropCheckpoints(ctx, a.Store, in.Run+in.Part)
}

// RefitInput is the input of Refit.
type RefitInput struct {
	Task
	run.Decision
	// Trial is what the verifier, named as NAME@REVISION, made of the examples.
	Trial     run.Trial   `json:"trial"`
	Verifier  string      `json:"verifier"`
	Examples  storage.Ref `json:"examples"`
	TwoLabels bool        `json:"two_labels,omitempty"`
}

// Refit returns the decision layer, adapted to a verifier.
func (a *CPU) Refit(ctx context.Context, in RefitInput) (ref storage.Ref, err error) {
	set, err := calibrate.Load(ctx, a.Store, in.Examples, in.Trial, decide.Rules{TwoLabels: in.TwoLabels, At: in.At, Zone: in.Zone})
	if err != nil {
		return ref, err
	}
	prior, err := run.LoadLayer(ctx, a.Store, in.Layer)
	if err != nil {
		return ref, err
	}
	return run.LayerFormat.Put(ctx, a.Store, calibrate.Refit(prior, set, in.Verifier))
}
