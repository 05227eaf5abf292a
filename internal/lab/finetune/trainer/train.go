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
	Lessons  []finetune.Lesson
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
	c, open, err := t.begin(ctx)
	if err != nil {
		return out, err
	}
	at, resumed, err := checkpoints.Last(ctx, t.Store, t.Key)
	state := filepath.Join(dir, "state")
	if resumed {
		open.Resume, err = state, at.fetch(ctx, t.Store, state)
	}
	if err != nil {
		return out, err
	}
	p, err := start(ctx, t.Program, dir)
	if err != nil {
		return out, err
	}
	defer p.stop()
	about, err := p.ask(open, nil)
	if _ = os.Remove(state); err != nil {
		return out, err
	}
	out = Result{Part: finetune.Part{Examples: len(t.Lessons), Device: about.Device, Software: about.Software}, From: len(at.Losses)}
	if done, err := t.steps(ctx, p, c, &at, state); err != nil || !done {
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

// begin fetches the base.
func (t Training) begin(ctx context.Context) (c *course, open opening, err error) {
	c = &course{job: t.Job, settings: t.Settings, lessons: t.Lessons}
	open = opening{Protocol: protocol, Job: t.Job, Device: string(t.Device), Seed: t.Settings.Seed}
	if open.Base, err = t.Base.Folder(ctx); err != nil {
		return nil, open, err
	}
	config, err := t.Base.Config(ctx)
	if err != nil {
		return nil, open, err
	}
	if c.labels, _ = nli.ParseLabels(config.Labels()); t.Job == finetune.Verifier && !slices.Contains(c.labels, fact.Neutral) {
		c.labels, open.Labels = nli.Labels{fact.Supports, fact.Neutral, fact.Refutes}, []string{"entailment", "neutral", "contradiction"}
	}
	c.reader, err = t.Base.Reader(ctx)
	return c, open, err
}

// steps lowers the rate in a straight line to 0, which is polynomial decay of the first degree.
func (t Training) steps(ctx context.Context, p *process, c *course, at *checkpoint, state string) (done bool, err error) {
	const recent = 20 // steps
	next, unmade := c.batch(len(at.Losses))
	for saved := time.Now(); unmade == nil; {
		step, began := len(at.Losses), time.Now()
		r, err := p.ask(order{Rows: next, Rate: t.Settings.Rate * (1 - t.share(at)), Seed: t.Settings.Seed<<32 + uint64(step)}, func() { next, unmade = c.batch(step + 1) })
		if err != nil {
			return false, err
		}
		at.Losses, at.Spent = append(at.Losses, r.Loss), at.Spent+time.Since(began)
		progress, last := Progress{Step: step + 1, Share: min(1, t.share(at))}, at.Losses[max(0, step+1-recent):]
		for _, loss := range last {
			progress.Loss += float64(loss) / float64(len(last))
		}
		if t.Report(progress); progress.Share == 1 {
			return true, nil
		}
		if pause := t.Pause(); pause || time.Since(saved) >= t.Settings.CheckpointEvery {
			if _, err = p.ask(order{Checkpoint: state}, nil); err == nil {
				err = at.keep(ctx, t.Store, t.Key, state)
			}
			if saved = time.Now(); err != nil || pause {
				return false, err
			}
		}
	}
	return false, Fault(unmade.Error())
}

func (t Training) share(at *checkpoint) float64 {
	share := float64(len(at.Losses)) / float64(t.Settings.Steps(len(t.Lessons)))
	if t.Settings.MaxTime > 0 {
		return max(share, float64(at.Spent)/float64(t.Settings.MaxTime))
	}
	return share
}
