package workflows

import (
	"go.temporal.io/sdk/temporal"

	"factflow/internal/run"
)

// The memos. RunMemo names the run of a workflow whose id is not the run's, and ReceiverMemo has the label
// of a delivery's receiver.
const (
	RunMemo      = "run"
	ReceiverMemo = "receiver"
)

var scheduledTime = temporal.NewSearchAttributeKeyTime("TemporalScheduledStartTime")

// SearchAttributeNames are those of the keywords that a run's workflows carry.
func SearchAttributeNames() []string {
	return []string{"FactflowRun", "FactflowKind", "FactflowActor", "FactflowWatch"}
}

// SearchAttributes returns those of a run.
func SearchAttributes(r run.Request) temporal.SearchAttributes {
	var set []temporal.SearchAttributeUpdate
	for i, value := range []string{r.ID, string(r.Kind), r.Actor, r.Watch} {
		if value != "" {
			set = append(set, temporal.NewSearchAttributeKeyKeyword(SearchAttributeNames()[i]).ValueSet(value))
		}
	}
	return temporal.NewSearchAttributes(set...)
}
