package workflows

import (
	"strconv"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"factflow/internal/run"
)

// Version counts the changes after which a running workflow cannot go on: another order of steps, or an activity with
// another name, input or output. Each workflow notes it in its memo, and the package upgrade restarts those with a lower one.
const Version = 2

// RestartReason is what ends the history of an execution that was restarted.
const RestartReason = "Factflow was upgraded"

// The keys of the memos.
const (
	// VersionMemo has the Version that began the workflow.
	VersionMemo = "version"
	// RunMemo names the run of a workflow whose id is not the run's.
	RunMemo = "run"
	// ReceiverMemo has the label of a delivery's receiver.
	ReceiverMemo = "receiver"
)

// noteVersion has to come before a workflow first waits: one that is waiting and has noted none counts as outdated.
func noteVersion(ctx workflow.Context) error {
	return workflow.UpsertMemo(ctx, map[string]any{VersionMemo: strconv.Itoa(Version)})
}

// SearchAttributeNames returns the names of the keywords that a run's workflows carry.
func SearchAttributeNames() []string {
	return []string{"FactflowRun", "FactflowKind", "FactflowActor", "FactflowWatch"}
}

// SearchAttributes returns the keywords by which Temporal finds a run's workflows.
func SearchAttributes(r run.Request) temporal.SearchAttributes {
	names := SearchAttributeNames()
	var set []temporal.SearchAttributeUpdate
	for i, value := range []string{r.ID, string(r.Kind), r.Actor, r.Watch} {
		if value != "" {
			set = append(set, temporal.NewSearchAttributeKeyKeyword(names[i]).ValueSet(value))
		}
	}
	return temporal.NewSearchAttributes(set...)
}
