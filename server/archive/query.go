package archive

import (
	"cmp"
	"context"
	"errors"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"

	"factflow/workflows"
)

// Ours is the query for Factflow's workflows, in a namespace that may have others.
const Ours = "WorkflowType IN ('Check', 'Scrape', 'Experiment', 'Train', 'Tick', 'Deliver', 'FindRepeat')"

// RunOf returns the id of the run that a workflow belongs to, if it belongs to any.
func RunOf(info *workflow.WorkflowExecutionInfo) string {
	return cmp.Or(Memo(info, workflows.RunMemo), info.GetExecution().GetWorkflowId())
}

// Memo returns the text that a workflow has under key, if any.
func Memo(info *workflow.WorkflowExecutionInfo, key string) (text string) {
	if memo := info.GetMemo().GetFields()[key]; memo != nil {
		_ = converter.GetDefaultDataConverter().FromPayload(memo, &text) // another program's memo may be no text
	}
	return text
}

// List calls visit with the workflows that a query finds: all, or the first most if that is not zero.
func List(ctx context.Context, c client.Client, query string, most int, visit func(*workflow.WorkflowExecutionInfo) error) error {
	request := &workflowservice.ListWorkflowExecutionsRequest{Query: query, PageSize: int32(most)}
	for {
		page, err := c.ListWorkflow(ctx, request)
		if err != nil {
			return err
		}
		for _, info := range page.GetExecutions() {
			if err := visit(info); err != nil {
				return err
			}
		}
		request.NextPageToken = page.GetNextPageToken()
		if most > 0 || len(request.NextPageToken) == 0 {
			return nil
		}
	}
}

// Events returns an execution's history so far.
func Events(ctx context.Context, c client.Client, workflowID, temporalRun string) (events []*history.HistoryEvent, err error) {
	all := c.GetWorkflowHistory(ctx, workflowID, temporalRun, false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for all.HasNext() {
		event, err := all.Next()
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

// IsNotFound reports whether Temporal does not know what it was asked about, or no longer does.
func IsNotFound(err error) bool {
	_, ok := errors.AsType[*serviceerror.NotFound](err)
	return ok
}
