package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"factflow/internal/config"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/model/tokenize"
)

// race sets one model in Factflow against the same in PyTorch's float32 and in other peers.
type race[T any] struct {
	job, model, unit string
	peers            []string
	inputs           [][]string
	ours             func(context.Context, model.Model, [][]string) ([]T, error)
	// count tells how many units an output is, if not one.
	count func(*tokenize.Tokenizer, T) int
	// agreement words how far outputs are from those in float32.
	agreement func(got, want []T) string
}

type runner[T any] struct {
	name    string
	stage   stage[T]
	outputs []T
	rates   figures
}

func (r race[T]) run(ctx context.Context, b *bench) error {
	ctx, stopPeers := context.WithCancel(ctx)
	defer stopPeers()
	cfg, err := config.Load(config.Config{})
	if err != nil {
		return err
	}
	models := model.NewRuntime(model.Options{
		Cache: cfg.Cache, Library: cfg.Library, Device: model.Device(cfg.Device), HubEndpoint: cfg.HubEndpoint, HubToken: cfg.HubToken,
	})
	defer models.Close()
	checkpoint, err := models.Hub().Pin(ctx, hub.Checkpoint{Name: r.model})
	if err != nil {
		return err
	}
	m, err := models.Model(ctx, model.Spec{Checkpoint: checkpoint})
	if err != nil {
		return err
	}
	tokenizer, tokenizing, err := r.tokenize(ctx, models.Hub(), checkpoint)
	if err != nil {
		return err
	}

	runners := []*runner[T]{{name: "factflow", stage: func(inputs [][]string) ([]T, error) { return r.ours(ctx, m, inputs) }}}
	for _, variant := range append([]string{"float32"}, r.peers...) {
		s, err := peerStage[T](ctx, b, r.job, checkpoint.String(), variant)
		if err == nil {
			runners = append(runners, &runner[T]{name: variant, stage: s})
			continue
		}
		row(variant, "did not load: %v", err)
		if variant == "float32" {
			return err
		}
	}
	runners, err = r.qualify(runners)
	if err != nil {
		return err
	}
	var shares figures
	for range b.rounds {
		for i, one := range runners {
			outputs, seconds, err := one.stage.timed(r.inputs)
			if err != nil {
				return fmt.Errorf("%s: %w", one.name, err)
			}
			one.outputs = outputs
			one.rates = append(one.rates, float64(r.units(tokenizer, outputs))/seconds)
			if i == 0 {
				shares = append(shares, 100*tokenizing/seconds)
			}
		}
	}

	ours, reference := runners[0], runners[1]
	row(ours.name, "%v %s a second; %s; tokenizing %v %%", ours.rates, r.unit, r.agreement(ours.outputs, reference.outputs), shares)
	for _, one := range runners[1:] {
		agreement := "8-bit multiplications alone"
		if one.name != "limit" {
			agreement = r.agreement(one.outputs, reference.outputs)
		}
		row(one.name, "%v; Factflow is %v times that; %s", one.rates, ours.rates.over(one.rates), agreement)
	}
	return nil
}

// qualify warms the runners up on a few inputs, and leaves out those that are far slower than float32,
// as bfloat16 is on a processor without instructions for it.
func (r race[T]) qualify(runners []*runner[T]) (kept []*runner[T], err error) {
	const hopeless = 2.5
	few, took := spread(r.inputs, 16), make([]float64, len(runners))
	for i, one := range runners {
		if _, err := one.stage(few[:1]); err != nil {
			return nil, err
		}
		_, took[i], err = one.stage.timed(few)
		if err != nil {
			return nil, err
		}
		if i > 1 && took[i] > hopeless*took[1] {
			row(one.name, "left out: %.1f times as slow as float32 on %d inputs", took[i]/took[1], len(few))
		} else {
			kept = append(kept, one)
		}
	}
	return kept, nil
}

func (r race[T]) units(t *tokenize.Tokenizer, outputs []T) (n int) {
	if r.count == nil {
		return len(outputs)
	}
	for _, output := range outputs {
		n += r.count(t, output)
	}
	return n
}

// tokenize returns the seconds that one thread takes for the inputs, with no word known yet.
func (r race[T]) tokenize(ctx context.Context, h hub.Hub, c hub.Checkpoint) (t *tokenize.Tokenizer, seconds float64, err error) {
	path, err := h.Fetch(ctx, c, hub.TokenizerFile)
	if err != nil {
		return nil, 0, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, 0, err
	}
	t, err = tokenize.Parse(data)
	if err != nil {
		return nil, 0, err
	}
	began := time.Now()
	for _, texts := range r.inputs {
		for _, text := range texts {
			if _, err := t.IDs(text); err != nil {
				return nil, 0, err
			}
		}
	}
	return t, time.Since(began).Seconds(), nil
}

// peerCommand runs a script of peer/ on as many threads as Factflow has.
func (b *bench) peerCommand(ctx context.Context, script string, args ...string) *exec.Cmd {
	c := exec.CommandContext(ctx, b.python, append([]string{filepath.Join("bench", "peer", script)}, args...)...)
	c.Env = append(os.Environ(), fmt.Sprint("BENCH_THREADS=", runtime.GOMAXPROCS(0)), "HF_HUB_VERBOSITY=error")
	c.Stderr = os.Stderr
	return c
}

// stage gives an output for each input of one or two texts.
type stage[T any] func(inputs [][]string) ([]T, error)

// timed also returns the seconds that the stage takes.
func (s stage[T]) timed(inputs [][]string) ([]T, float64, error) {
	began := time.Now()
	outputs, err := s(inputs)
	return outputs, time.Since(began).Seconds(), err
}

// peerStage loads a model in a process of its own, which lasts as long as ctx.
func peerStage[T any](ctx context.Context, b *bench, job, model, variant string) (stage[T], error) {
	c := b.peerCommand(ctx, "serve.py", job, model, variant)
	in, err := c.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := c.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := c.Start(); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = c.Wait() }) // it is killed
	answers := json.NewDecoder(out)
	return func(inputs [][]string) (outputs []T, err error) {
		if err := json.NewEncoder(in).Encode(inputs); err != nil {
			return nil, err
		}
		err = answers.Decode(&outputs)
		return outputs, err
	}, answers.Decode(new([]T))
}
