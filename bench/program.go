package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"factflow/internal/host/lease"
	"factflow/internal/run"
	"factflow/storage"
)

// home is a new home of the built program.
type home struct {
	*bench
	dir, program string
}

// newHome names a folder that the program will make.
func (b *bench) newHome() home { return home{b, filepath.Join(b.scratch, rand.Text()), b.program} }

func (h home) command(ctx context.Context, args ...string) *exec.Cmd {
	c := exec.CommandContext(ctx, h.program, args...)
	c.Env = append(os.Environ(), "FACTFLOW_HOME="+h.dir, "FACTFLOW_STORE=", "TEMPORAL_ADDRESS=")
	return c
}

// process is what a whole process took and printed.
type process struct {
	seconds, megabytes float64
	output             []byte
}

func measure(c *exec.Cmd) (process, error) {
	var complaints bytes.Buffer
	c.Stderr = &complaints
	began := time.Now()
	output, err := c.Output()
	if err != nil {
		return process{}, fmt.Errorf("%s: %w\n%s", c, err, &complaints)
	}
	return process{time.Since(began).Seconds(), peakMegabytes(c.ProcessState), output}, nil
}

// check times a check of files. Unless a worker is up, it includes the start of the embedded server.
func (h home) check(ctx context.Context, claims, documents string, flags ...string) (process, error) {
	h.waitForServerToEnd(ctx)
	return measure(h.command(ctx, append([]string{"check", "--json", "--claims", claims, "--source", documents}, flags...)...))
}

// waitForServerToEnd returns when the server that an earlier command started has gone, or at once if a worker is up.
func (h home) waitForServerToEnd(ctx context.Context) {
	server, workerLock := lease.Server(filepath.Join(h.dir, "temporal")), filepath.Join(h.dir, "locks", run.CPUQueue)
	for server.Running() && !lease.Held(workerLock) && ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
	}
}

// start runs a command in the background until stop.
func (h home) start(ctx context.Context, args ...string) (stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	c := h.command(ctx, args...)
	if err := c.Start(); err != nil {
		cancel()
		return nil, err
	}
	time.Sleep(3 * time.Second) // for a worker to poll, or a run to fill the queue
	return func() { cancel(); _ = c.Wait() }, nil
}

func (h home) store(ctx context.Context) (storage.Store, error) {
	return storage.Open(ctx, filepath.Join(h.dir, "store"), storage.S3{})
}

func (h home) lastRun(ctx context.Context) (run.Manifest, error) {
	s, err := h.store(ctx)
	if err != nil {
		return run.Manifest{}, err
	}
	ids, err := run.IDs(ctx, s)
	if err != nil {
		return run.Manifest{}, err
	}
	return run.Load(ctx, s, ids[0])
}

// computed words what the models of the last run did.
func (h home) computed(ctx context.Context) (words string) {
	m, err := h.lastRun(ctx)
	if err != nil {
		return err.Error()
	}
	words = fmt.Sprint(m.Sentences, " sentences")
	for _, w := range m.Work {
		words += fmt.Sprintf(", %s %d", w.Stage, w.Computed)
	}
	return words
}
