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

// TickInput is the input of Tick. A schedule keeps the one that it was saved with, so the JSON of its fields must stay.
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
	t := &tick{input: in}
	if err := t.begin(ctx); err != nil {
		return "", err
	}
	var failure error
	if !t.ended {
		failure = t.execute(ctx,
			t.needRequest, t.splitClaims, t.crawl, t.read, t.needSomething, t.pinModels, t.matchWhatChanged, t.checkWhatChanged)
	}

	// A tick that failed or was cancelled has its place in the chain too.
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	var deliveries []activities.Delivery
	conclusion := activities.ConcludeInput{Task: t.task(), Run: t.ID}
	if err := workflow.ExecuteActivity(patiently(ctx, in.Host), watcher.Conclude, conclusion).Get(ctx, &deliveries); err != nil {
		return "", err
	}
	for _, delivery := range deliveries {
		if err := t.startDelivery(ctx, delivery); err != nil {
			failure = errors.Join(failure, err)
		}
	}
	return t.ID, failure
}

type tick struct {
	checking
	input TickInput
	basis activities.Basis
	// ended says that the run had its manifest before an upgrade restarted this workflow.
	ended bool
	// attributes are empty unless the cluster knows them.
	attributes temporal.SearchAttributes
}

// begin registers the tick as a run, and labels the workflow with that run.
func (t *tick) begin(ctx workflow.Context) error {
	info := workflow.GetInfo(ctx)
	in := activities.BeginInput{
		Task: activities.Task{StoreID: t.input.StoreID}, Watch: t.input.Watch, WatchID: t.input.WatchID, Queues: t.input.Queues,
		Workflow: info.WorkflowExecution.ID, Execution: info.WorkflowExecution.RunID,
		Run: run.DerivedID(run.Check, info.WorkflowStartTime, info.OriginalRunID), Due: info.WorkflowStartTime,
	}
	if due, ok := workflow.GetTypedSearchAttributes(ctx).GetTime(temporal.NewSearchAttributeKeyTime("TemporalScheduledStartTime")); ok {
		in.Due = due
	}
	if err := noteVersion(ctx); err != nil {
		return err
	}
	if err := workflow.UpsertMemo(ctx, map[string]any{RunMemo: in.Run}); err != nil {
		return err
	}
	if info.WorkflowExecution.RunID != info.OriginalRunID {
		// The workflow was restarted. Its run may be registered already, and must then be concluded even if it is cancelled.
		ctx, _ = workflow.NewDisconnectedContext(ctx)
	}
	var out activities.BeginOutput
	if err := workflow.ExecuteActivity(on(ctx, t.input.Host), watcher.Begin, in).Get(ctx, &out); err != nil {
		return err
	}
	t.Request, t.basis, t.ended = out.Request, out.Basis, out.Ended
	if !t.input.Searchable {
		return nil
	}
	t.attributes = SearchAttributes(t.Request)
	return workflow.UpsertTypedSearchAttributes(ctx, t.attributes.Copy())
}

// startDelivery starts a workflow that outlives the tick, so that a dead receiver holds up nothing.
func (t *tick) startDelivery(ctx workflow.Context, delivery activities.Delivery) error {
	options := workflow.ChildWorkflowOptions{
		WorkflowID: delivery.ID, TaskQueue: delivery.Queue, ParentClosePolicy: enums.PARENT_CLOSE_POLICY_ABANDON,
		Memo: map[string]any{RunMemo: t.ID, ReceiverMemo: delivery.To.Label}, TypedSearchAttributes: t.attributes,
	}
	if t.ended { // the execution before the restart may have started it
		options.WorkflowIDReusePolicy = enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE
	}
	err := workflow.ExecuteChildWorkflow(workflow.WithChildOptions(ctx, options), Deliver, delivery).GetChildWorkflowExecution().Get(ctx, nil)
	if t.ended && temporal.IsWorkflowExecutionAlreadyStartedError(err) {
		return nil
	}
	return err
}

// needRequest fails a tick that Begin could register, and no more.
func (t *tick) needRequest(workflow.Context) error {
	if t.Tick.Fault == "" {
		return nil
	}
	return temporal.NewApplicationError(t.Tick.Fault, "Failed")
}

// needSomething fails a tick that has no document because its sources are down. Sources that are merely empty are no failure.
func (t *tick) needSomething(workflow.Context) error {
	if t.Documents > 0 || len(t.Failing) == 0 {
		return nil
	}
	first := t.Failing[0]
	return temporal.NewApplicationError(fmt.Sprintf("no document could be read: %s: %s", first.Source, first.Reason), "Failed")
}

// checkWhatChanged decides anew from the last findings, if all that they depend on is as it was.
func (t *tick) checkWhatChanged(ctx workflow.Context) error {
	if t.basis.Models != t.Models.Identity() || !slices.Equal(t.basis.Corpus, t.Corpus) {
		if err := t.indexSources(ctx); err != nil {
			return err
		}
		return t.checkClaims(ctx)
	}
	t.Index, t.Sentences, t.Multilingual = t.basis.Index, t.basis.Sentences, t.basis.Multilingual
	t.LLMUse.Transcripts = t.basis.Transcripts
	return t.decideClaims(ctx, func(_ workflow.Context, i int, _ activities.Shard) (storage.Ref, error) {
		return t.basis.Findings[i], nil
	})
}
