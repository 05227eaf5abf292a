package trainer

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"factflow/internal/check/judge/nli"
	"factflow/internal/fact"
	"factflow/internal/lab/finetune"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/store"
	"factflow/storage"
)

// Training is that of one model.
type Training struct {
	Program string
	Store   storage.Store
	// Key names its checkpoints, and Scratch is a folder under which it may write.
	Key, Scratch string

	Job      finetune.Job
	Base     model.Model
	Device   model.Device
	Examples []finetune.Example
	Settings finetune.Settings

	// Pause is asked after each step. If it says so, Run leaves a checkpoint and returns.
	Pause  func() bool
	Report func(Progress)
}

// Progress is how far a training has come.
type Progress struct {
	Part string `json:"part,omitempty"`
	Step int    `json:"step"`
	// Share goes from 0 to 1, by steps or by time, whichever ends first.
	Share float64 `json:"share"`
	// Loss is the mean of the last steps.
	Loss float64 `json:"loss"`
}

// Result is a trained model or, without Files, a pause.
type Result struct {
	finetune.Part
	Files map[string]storage.Ref `json:"files,omitempty"`
	// From is the step of the checkpoint that Run began at.
	From int `json:"from,omitempty"`
	// Reused says that the weights are those of an earlier, equal training.
	Reused bool `json:"reused,omitempty"`
}

// Run trains from the last checkpoint on. Unless Settings.MaxTime ends it, the weights are on one machine the
// same as without a break.
func (t Training) Run(ctx context.Context) (out Result, err error) {
	dir := filepath.Join(t.Scratch, store.Name(t.Key))
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return out, err
	}
	defer os.RemoveAll(dir)
	batches, open, err := t.begin(ctx)
	if err != nil {
		return out, err
	}
	at, resumed, err := checkpoints.Last(ctx, t.Store, t.Key)
	if err != nil {
		return out, err
	}
	state := filepath.Join(dir, "state")
	if resumed {
		open.Resume = state
		if err := at.fetch(ctx, t.Store, state); err != nil {
			return out, err
		}
	}
	p, err := start(ctx, t.Program, dir)
	if err != nil {
		return out, err
	}
	defer p.stop()
	about, err := p.ask(open, nil)
	if err != nil {
		return out, err
	}
	_ = os.Remove(state) // it is large, and the program has read it
	out = Result{Part: finetune.Part{Examples: len(t.Examples), Device: about.Device, Software: about.Software}, From: len(at.Losses)}
	if done, err := t.steps(ctx, p, batches, &at, state); err != nil || !done {
		return out, err
	}
	out.Steps, out.Curve = len(at.Losses), finetune.Curve(at.Losses)
	folder := filepath.Join(dir, "model")
	if _, err := p.ask(order{Save: folder}, nil); err != nil {
		return out, err
	}
	out.Files, err = hub.StoreAll(ctx, t.Store, folder)
	return out, err
}

// begin fetches the base, and returns the source of the batches and the program's first order.
func (t Training) begin(ctx context.Context) (*batcher, opening, error) {
	folder, err := t.Base.Folder(ctx)
	if err != nil {
		return nil, opening{}, err
	}
	config, err := t.Base.Config(ctx)
	if err != nil {
		return nil, opening{}, err
	}
	open := opening{Protocol: protocol, Job: t.Job, Base: folder, Device: string(t.Device), Seed: t.Settings.Seed}
	open.BaseAdapter, err = t.Base.AdapterFolder(ctx)
	if err != nil {
		return nil, opening{}, err
	}
	if t.Settings.AdapterRank > 0 {
		name, revision := t.Base.Name()
		open.Adapter = &adapter{Rank: t.Settings.AdapterRank, Layers: t.Settings.AdapterLayers, Base: name, Revision: revision}
	}
	labels, _ := nli.ParseLabels(config.Labels()) // a base without the three stances gets a new classifier
	if t.Job == finetune.Verifier && !slices.Contains(labels, fact.Neutral) {
		labels = nli.Labels{fact.Supports, fact.Neutral, fact.Refutes}
		open.Labels = []string{"entailment", "neutral", "contradiction"}
	}
	reader, err := t.Base.Reader(ctx)
	return &batcher{Training: t, reader: reader, labels: labels}, open, err
}

// steps trains until it is done or paused. The rate falls in a straight line to 0, and each batch is
// tokenized while the program works on the one before.
func (t Training) steps(ctx context.Context, p *process, batches *batcher, at *checkpoint, state string) (done bool, err error) {
	rows, batchErr := batches.batch(len(at.Losses))
	saved := time.Now()
	for {
		if batchErr != nil {
			return false, Fault(batchErr.Error())
		}
		step, began := len(at.Losses), time.Now()
		rate := t.Settings.Rate * t.Settings.WarmUp(step, len(t.Examples)) * (1 - t.share(at))
		learn := order{Rows: rows, Rate: rate, Seed: t.Settings.Seed<<32 + uint64(step)}
		r, err := p.ask(learn, func() { rows, batchErr = batches.batch(step + 1) })
		if err != nil {
			return false, err
		}
		at.Losses = append(at.Losses, r.Loss)
		at.Spent += time.Since(began)
		t.Report(Progress{Step: step + 1, Share: min(1, t.share(at)), Loss: at.recentLoss()})
		if t.share(at) >= 1 {
			return true, nil
		}
		pause := t.Pause()
		if !pause && time.Since(saved) < t.Settings.CheckpointEvery {
			continue
		}
		if _, err := p.ask(order{Checkpoint: state}, nil); err != nil {
			return false, err
		}
		if err := at.keep(ctx, t.Store, t.Key, state); err != nil || pause {
			return false, err
		}
		saved = time.Now()
	}
}

// share is how much of the training is done, by steps or by time.
func (t Training) share(at *checkpoint) float64 {
	share := float64(len(at.Losses)) / float64(t.Settings.Steps(len(t.Examples)))
	if t.Settings.MaxTime > 0 {
		return max(share, float64(at.Spent)/float64(t.Settings.MaxTime))
	}
	return share
}
