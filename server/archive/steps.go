package archive

import (
	"cmp"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/converter"

	"factflow/internal/audit"
)

// Read finds a workflow's steps and outcome in its sealed history.
func Read(sealed []byte) (w audit.Workflow, err error) {
	events, err := decode(sealed)
	if err != nil {
		return w, err
	}
	places := map[int64]int{}
	for _, e := range events {
		at := e.GetEventTime().AsTime()
		end := func(scheduled int64, outcome, why string) {
			step := &w.Steps[places[scheduled]]
			step.Ended, step.Outcome, step.Error = at, outcome, cmp.Or(why, step.Error)
		}
		switch a := e.GetAttributes().(type) {
		case *history.HistoryEvent_WorkflowExecutionStartedEventAttributes:
			fields := a.WorkflowExecutionStartedEventAttributes.GetSearchAttributes().GetIndexedFields()
			if by := fields["TemporalScheduledById"]; by != nil {
				err = converter.GetDefaultDataConverter().FromPayload(by, &w.Schedule)
			}
		case *history.HistoryEvent_ActivityTaskScheduledEventAttributes:
			s := a.ActivityTaskScheduledEventAttributes
			places[e.GetEventId()] = len(w.Steps)
			w.Steps = append(w.Steps,
				audit.Step{Name: s.GetActivityType().GetName(), Queue: s.GetTaskQueue().GetName(), Scheduled: at, Outcome: "not finished"})
		case *history.HistoryEvent_ActivityTaskStartedEventAttributes:
			s := a.ActivityTaskStartedEventAttributes
			step := &w.Steps[places[s.GetScheduledEventId()]]
			step.Started, step.Worker = at, s.GetIdentity()
			step.Attempts, step.Error = int(s.GetAttempt()), s.GetLastFailure().GetMessage()
		case *history.HistoryEvent_ActivityTaskCompletedEventAttributes:
			end(a.ActivityTaskCompletedEventAttributes.GetScheduledEventId(), "completed", "")
		case *history.HistoryEvent_ActivityTaskFailedEventAttributes:
			s := a.ActivityTaskFailedEventAttributes
			end(s.GetScheduledEventId(), "failed", s.GetFailure().GetMessage())
		case *history.HistoryEvent_ActivityTaskTimedOutEventAttributes:
			end(a.ActivityTaskTimedOutEventAttributes.GetScheduledEventId(), "timed out", "")
		case *history.HistoryEvent_ActivityTaskCanceledEventAttributes:
			end(a.ActivityTaskCanceledEventAttributes.GetScheduledEventId(), "cancelled", "")
		}
		w.Outcome = outcome(e)
	}
	return w, err
}

// outcome words the event that ends a history.
func outcome(last *history.HistoryEvent) string {
	failure := last.GetWorkflowExecutionFailedEventAttributes().GetFailure().GetMessage()
	terminator := last.GetWorkflowExecutionTerminatedEventAttributes().GetIdentity()
	return map[enums.EventType]string{
		enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED:        "completed",
		enums.EVENT_TYPE_WORKFLOW_EXECUTION_FAILED:           "failed: " + failure,
		enums.EVENT_TYPE_WORKFLOW_EXECUTION_TIMED_OUT:        "timed out",
		enums.EVENT_TYPE_WORKFLOW_EXECUTION_CANCELED:         "was cancelled",
		enums.EVENT_TYPE_WORKFLOW_EXECUTION_TERMINATED:       "was terminated by " + terminator,
		enums.EVENT_TYPE_WORKFLOW_EXECUTION_CONTINUED_AS_NEW: "was continued",
	}[last.GetEventType()]
}
