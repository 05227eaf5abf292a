package archive

import (
	"context"
	"encoding/json"
	"time"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/sdk/client"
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
