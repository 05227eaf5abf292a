package workflows

import (
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/storage"
)

// judgeByLLM has the language model read every statement, and the built-in verifier those on which that fails.
func (e *execution) judgeByLLM(ctx workflow.Context, in activities.JudgeInput) (storage.Ref, error) {
	out, err := e.consult(ctx, in, storage.Ref{})
	if err != nil || out.Use.Faults == 0 {
		return out.Findings, err
	}
	in.Consulted = out.Findings
	return e.runModel(ctx, gpu.Judge, in)
}

// judgeUnsureByLLM has the built-in verifier read every statement, and the language model those of which that is unsure.
func (e *execution) judgeUnsureByLLM(ctx workflow.Context, in activities.JudgeInput) (storage.Ref, error) {
	findings, err := e.runModel(ctx, gpu.Judge, in)
	if err != nil {
		return storage.Ref{}, err
	}
	out, err := e.consult(ctx, in, findings)
	return out.Findings, err
}

// consult asks the language model, and counts its use. findings is zero unless the built-in verifier has read first.
func (e *execution) consult(ctx workflow.Context, from activities.JudgeInput, findings storage.Ref) (activities.ConsultOutput, error) {
	in := activities.ConsultInput{
		Shard: from.Shard, Passages: from.Passages, Run: e.ID, LLM: e.LLM, Findings: findings, Decision: e.Decision, Replays: e.Reproduces,
		WatchID: e.Tick.WatchID, Revision: e.Tick.Revision,
	}
	var out activities.ConsultOutput
	err := e.onCPU(ctx, cpu.Consult, in, &out)
	e.LLMUse.Add(out.Use)
	return out, err
}
