package archive

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"

	"factflow/internal/audit"
	"factflow/workflows"
)

// Event is one of a history's, with its payloads as readable JSON.
type Event struct {
	Workflow string    `json:"workflow_id"`
	ID       int64     `json:"event_id"`
	Time     time.Time `json:"time"`
	Type     string    `json:"type"`
	// Activity is set for an event that schedules one.
	Activity string          `json:"activity,omitempty"`
	Sealed   bool            `json:"sealed"`
	Details  json.RawMessage `json:"details"`
}

// Pager counts the events of one history after another, and keeps those of one page.
type Pager struct {
	From, Limit int
	Events      []Event
	Total       int
}

// AddSealed adds a history as it was stored.
func (p *Pager) AddSealed(workflowID string, sealed []byte) error {
	events, err := decode(sealed)
	if err != nil {
		return err
	}
	return p.add(workflowID, events, true)
}

// AddLive adds what Temporal has of a workflow, which may be nothing.
func (p *Pager) AddLive(ctx context.Context, c client.Client, workflowID, temporalRun string) error {
	events, err := Events(ctx, c, workflowID, temporalRun)
	if err != nil && !IsNotFound(err) {
		return err
	}
	return p.add(workflowID, events, false)
}

func (p *Pager) add(workflowID string, events []*history.HistoryEvent, sealed bool) error {
	readable := temporalproto.CustomJSONMarshalOptions{
		Indent: "  ", Metadata: map[string]any{common.EnablePayloadShorthandMetadataKey: true},
	}
	for _, e := range events {
		p.Total++
		if p.Total <= p.From || len(p.Events) == p.Limit {
			continue
		}
		details, err := readable.Marshal(e)
		if err != nil {
			return err
		}
		p.Events = append(p.Events, Event{
			Workflow: workflowID, ID: e.GetEventId(), Time: e.GetEventTime().AsTime(), Type: e.GetEventType().String(),
			Activity: e.GetActivityTaskScheduledEventAttributes().GetActivityType().GetName(), Sealed: sealed, Details: details,
		})
	}
	return nil
}

func decode(sealed []byte) ([]*history.HistoryEvent, error) {
	var h history.History
	err := temporalproto.CustomJSONUnmarshalOptions{DiscardUnknown: true}.Unmarshal(sealed, &h)
	return h.GetEvents(), err
}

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
		case *history.HistoryEvent_WorkflowExecutionCancelRequestedEventAttributes:
			w.CancelledFrom = requester(a.WorkflowExecutionCancelRequestedEventAttributes)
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

// requester names the client that asked for a cancellation, with the reason if it gave one.
func requester(request *history.WorkflowExecutionCancelRequestedEventAttributes) string {
	name := cmp.Or(request.GetIdentity(), "an unnamed client")
	if request.GetCause() == "" {
		return name
	}
	return name + " (" + request.GetCause() + ")"
}

// wasRestarted reports whether the event ends an execution whose work another took up after an upgrade.
func wasRestarted(last *history.HistoryEvent) bool {
	return last.GetWorkflowExecutionTerminatedEventAttributes().GetReason() == workflows.RestartReason
}

// outcome words the event that ends a history.
func outcome(last *history.HistoryEvent) string {
	if wasRestarted(last) {
		return "was started again after an upgrade"
	}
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
