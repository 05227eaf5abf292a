package app

import (
	"fmt"
	"strings"

	"go.temporal.io/api/workflowservice/v1"

	"factflow/internal/lab/finetune/trainer"
	"factflow/internal/run"
)

// learningOf returns what a run's trainer said in its last heartbeat, if one is at work.
func learningOf(state *workflowservice.DescribeWorkflowExecutionResponse) (p trainer.Progress, found bool) {
	for _, p := range heartbeats[trainer.Progress](state, "Tune") {
		return p, p.Step > 0
	}
	return p, false
}

func learningProgress(p trainer.Progress) run.Progress {
	return run.Progress{Stage: fmt.Sprintf("Step %d, loss %.3f", p.Step, p.Loss), Done: int(100 * p.Share), Total: 100}
}

// learningNotice is for a log, which has no progress bar.
func learningNotice(p trainer.Progress) string {
	return fmt.Sprintf("%s: %.0f %% done, at step %d, with a loss of %.3f.", strings.TrimSpace(run.TrainStage+" "+p.Part), 100*p.Share, p.Step, p.Loss)
}
