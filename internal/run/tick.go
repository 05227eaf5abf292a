package run

import (
	"factflow/internal/fact"
	"factflow/storage"
)

// Tick is what a check has in its request if a watch started it.
type Tick struct {
	WatchID  string `json:"watch_id"`
	Revision int    `json:"revision"`
	// Number is its place in the watch's chain.
	Number int `json:"number"`
	// Workflow is the id of its workflow, which for any other run is the run's own. Two ticks within a
	// second may share it, so Execution is Temporal's id of this one.
	Workflow  string `json:"workflow"`
	Execution string `json:"execution,omitempty"`
	// Asked says that the run's actor wanted it now. The workflow may come from the schedule all the same.
	Asked bool `json:"asked,omitempty"`
	// Basis is the last tick's run that completed.
	Basis   string  `json:"basis,omitempty"`
	Earlier Earlier `json:"earlier,omitzero"`
	// Unread are the sources that failed before the workflow came to them.
	Unread []fact.Failure `json:"unread,omitempty"`
}

// Earlier is what the last completed tick read, which has the earlier versions of pages.
type Earlier struct {
	Snapshots storage.Ref   `json:"snapshots"`
	Corpus    []storage.Ref `json:"corpus"`
}

// WorkflowID returns the id under which Temporal knows the run.
func (r Request) WorkflowID() string {
	if r.Watch != "" {
		return r.Tick.Workflow
	}
	return r.ID
}
