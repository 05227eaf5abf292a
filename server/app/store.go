package app

import (
	"context"

	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/workflow/v1"
	"google.golang.org/protobuf/proto"

	"factflow/internal/upkeep"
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
