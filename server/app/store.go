package app

import (
	"context"
	"io"

	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/workflow/v1"
	"google.golang.org/protobuf/proto"

	"factflow/internal/config"
	"factflow/internal/upkeep"
	"factflow/internal/upkeep/backup"
	"factflow/server/archive"
)

// CheckStore verifies all that the store holds.
func (a *App) CheckStore(ctx context.Context) (upkeep.Health, error) {
	return upkeep.Check(ctx, a.store)
}

// Prune frees what the policy allows and no running workflow needs.
func (a *App) Prune(ctx context.Context, p upkeep.Policy) (upkeep.Freed, error) {
	if err := a.connect(ctx); err != nil {
		return upkeep.Freed{}, err
	}
	err := archive.List(ctx, a.client, archive.Ours+" AND ExecutionStatus = 'Running'", 0, func(info *workflow.WorkflowExecutionInfo) error {
		events, err := archive.Events(ctx, a.client, info.GetExecution().GetWorkflowId(), info.GetExecution().GetRunId())
		if err != nil {
			return err
		}
		data, err := proto.Marshal(&history.History{Events: events}) // which leaves the payloads as they are
		p.Running, p.Open = append(p.Running, data), append(p.Open, archive.RunOf(info))
		return err
	})
	if err != nil {
		return upkeep.Freed{}, err
	}
	return upkeep.Prune(ctx, a.store, p)
}

// Backup writes all that cannot be made again, while runs and watches go on.
func (a *App) Backup(ctx context.Context, w io.Writer) (backup.Tally, error) {
	return backup.Installation{Store: a.store, Home: a.opts.Config.Home, Key: a.opts.Config.AuditKey}.Write(ctx, w)
}

// Restore puts a backup into the home and store that cfg names. It comes before Open, which would give a new
// store an id of its own.
func Restore(ctx context.Context, cfg config.Config, file string) (backup.Tally, error) {
	store, err := cfg.OpenStore(ctx)
	if err != nil {
		return backup.Tally{}, err
	}
	return backup.Installation{Store: store, Home: cfg.Home, Key: cfg.AuditKey}.Restore(ctx, file)
}
