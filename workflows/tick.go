package workflows

import (
	"errors"
	"fmt"
	"slices"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/run"
	"factflow/storage"
)

// TickInput is the input of Tick.
type TickInput struct {
	StoreID string     `json:"store_id"`
	Watch   string     `json:"watch"`
	WatchID string     `json:"watch_id"`
	Queues  run.Queues `json:"queues"`
	// Host is the queue whose worker has the watch's local files.
	Host string `json:"host"`
	// Searchable says that the cluster knows the search attributes.
	Searchable bool `json:"searchable"`
}

// Tick checks a watch's claims once, adds the outcome to its chain, and sends its alert on the way.
// It returns the id of its run.
func Tick(ctx workflow.Context, in TickInput) (string, error) {
	info, task := workflow.GetInfo(ctx), activities.Task{StoreID: in.StoreID}
	begin := activities.BeginInput{
		Task: task, Watch: in.Watch, WatchID: in.WatchID, Queues: in.Queues, Workflow: info.WorkflowExecution.ID, Execution: info.WorkflowExecution.RunID,
		Run: run.DerivedID(run.Check, info.WorkflowStartTime, info.OriginalRunID), Due: info.WorkflowStartTime,
	}
	if due, ok := workflow.GetTypedSearchAttributes(ctx).GetTime(scheduledTime); ok {
		begin.Due = due
	}
	var began activities.BeginOutput
	if err := workflow.ExecuteActivity(on(ctx, in.Host), watcher.Begin, begin).Get(ctx, &began); err != nil {
		return "", err
	}
	t := &tick{checking{execution: execution{Manifest: run.Manifest{Request: began.Request}}}, began.Basis}
	var attributes temporal.SearchAttributes
	if in.Searchable {
		attributes = SearchAttributes(t.Request)
		if err := workflow.UpsertTypedSearchAttributes(ctx, attributes.Copy()); err != nil {
			return "", err
		}
	}
	if err := workflow.UpsertMemo(ctx, map[string]any{RunMemo: t.ID}); err != nil {
		return "", err
	}
	failure := t.execute(ctx, t.splitClaims, t.crawl, t.read, t.needSomething, t.pinModels, t.checkWhatChanged)

	ctx, _ = workflow.NewDisconnectedContext(ctx)
	var parcels []activities.Parcel
	if err := workflow.ExecuteActivity(patiently(ctx, in.Host), watcher.Conclude, activities.ConcludeInput{Task: task, Run: t.ID}).Get(ctx, &parcels); err != nil {
		return "", err
	}
	for _, p := range parcels {
		// Each outlives the tick, so that a dead receiver holds up nothing.
		options := workflow.ChildWorkflowOptions{
			WorkflowID: p.ID, TaskQueue: p.Queue, ParentClosePolicy: enums.PARENT_CLOSE_POLICY_ABANDON,
			Memo: map[string]any{RunMemo: t.ID, ReceiverMemo: p.To.Label}, TypedSearchAttributes: attributes,
		}
		if err := workflow.ExecuteChildWorkflow(workflow.WithChildOptions(ctx, options), Deliver, p).GetChildWorkflowExecution().Get(ctx, nil); err != nil {
			failure = errors.Join(failure, err)
		}
	}
	return t.ID, failure
}

type tick struct {
	checking
	basis activities.Basis
}

// needSomething tells sources that are down from sources that are empty.
func (t *tick) needSomething(workflow.Context) error {
	if t.Documents > 0 || len(t.Failing) == 0 {
		return nil
	}
	return temporal.NewApplicationError(fmt.Sprintf("no document could be read: %s: %s", t.Failing[0].Source, t.Failing[0].Reason), "Failed")
}

// checkWhatChanged decides anew from the last findings, if all that they depend on is as it was.
func (t *tick) checkWhatChanged(ctx workflow.Context) error {
	if t.basis.Models != t.Models.Identity() || !slices.Equal(t.basis.Corpus, t.Corpus) {
		if err := t.indexSources(ctx); err != nil {
			return err
		}
		return t.checkClaims(ctx)
	}
	t.Index, t.Sentences = t.basis.Index, t.basis.Sentences
	return t.decideClaims(ctx, func(_ workflow.Context, i int, _ activities.Shard) (storage.Ref, error) {
		return t.basis.Findings[i], nil
	})
}
