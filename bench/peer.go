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
)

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
