package main

import (
	"context"

	"github.com/spf13/cobra"

	"factflow/internal/run"
	"factflow/server/app"
	"factflow/server/web"
)

func (p *program) workerCommand() *cobra.Command {
	worker := func(queue, short string) *cobra.Command {
		var flags listenFlags
		c := &cobra.Command{
			Use: queue, Short: short, Args: cobra.NoArgs,
			Example: "  TEMPORAL_ADDRESS=localhost:7233 FACTFLOW_STORE=s3://factflow " +
				"FACTFLOW_S3_ENDPOINT=http://localhost:9000 factflow worker " + queue,
			PreRun: p.unattended,
		}
		flags.add(c, "`address` or port of /healthz, /readyz and /metrics (default: none)")
		return p.withApp(c, func(a *app.App, _ []string) error { return p.work(c.Context(), a, queue, flags) })
	}
	gpu := worker(run.GPUQueue, "Poll the gpu queue: everything that runs a model, on CUDA or else the CPU")
	p.deviceFlag(gpu)
	cpu := worker(run.CPUQueue, "Poll the cpu queue: workflows, reading, search, watches and archiving")
	return group("worker", "Run a worker as a process of its own", cpu, gpu)
}

func (p *program) work(ctx context.Context, a *app.App, queue string, flags listenFlags) error {
	if flags.address != "" {
		l, err := web.Listen(flags.address, flags.certificate, flags.key)
		if err != nil {
			return err
		}
		if _, err := a.Connect(ctx); err != nil {
			return err
		}
		handler, err := p.handler(ctx, a, l, flags, web.Options{})
		if err != nil {
			return err
		}
		defer l.Serve(handler, p.opts.Logger)()
		p.screen.notice("The probes and metrics are at " + l.URL())
	}
	if err := a.Serve(ctx, p.caller, queue); err != nil {
		return err
	}
	p.awaitStop(ctx)
	a.Close() // while the probes still answer
	return nil
}
