package main

import (
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"factflow/internal/run"
	"factflow/server/app"
)

func (p *program) workerCommand() *cobra.Command {
	worker := func(queue, short string) *cobra.Command {
		return &cobra.Command{
			Use: queue, Short: short, Args: cobra.NoArgs,
			Example: "  TEMPORAL_ADDRESS=localhost:7233 FACTFLOW_STORE=s3://factflow FACTFLOW_S3_ENDPOINT=http://localhost:9000 factflow worker " + queue,
			PreRun:  p.logWarnings,
			RunE:    p.withApp(func(c *cobra.Command, a *app.App, _ []string) error { return a.Work(c.Context(), queue) }),
		}
	}
	gpu := worker(run.GPUQueue, "Poll the gpu queue: everything that runs a model, on CUDA or else the CPU")
	p.deviceFlag(gpu)
	return group("worker", "Run a worker as a process of its own", worker(run.CPUQueue, "Poll the cpu queue: workflows, reading, search, watches and archiving"), gpu)
}

func (p *program) logWarnings(*cobra.Command, []string) {
	p.logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
}
