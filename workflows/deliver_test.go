package workflows

import (
	"context"
	"errors"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/storage"
)

// The test environment ends unlimited retries after ten attempts, which here take 75 seconds.
func TestDeliver(t *testing.T) {
	alert := activities.Delivery{Alert: storage.Ref{Digest: "alert"}}
	heartbeat := activities.Delivery{}
	for name, c := range map[string]struct {
		delivery activities.Delivery
		// late is how long the workflow waits for a worker, and down how long the receiver then refuses.
		late, down  time.Duration
		removed     bool
		cancelAfter time.Duration

		delivered, failed, untried bool
	}{
		"an alert is delivered":                      {delivery: alert, delivered: true},
		"an alert outlasts a dead receiver":          {delivery: alert, down: 70 * time.Second, delivered: true},
		"an alert outlasts a month without a worker": {delivery: alert, late: 30 * 24 * time.Hour, delivered: true},
		"an alert for a removed receiver is dropped": {delivery: alert, removed: true},
		"an alert can be cancelled":                  {delivery: alert, down: time.Hour, cancelAfter: 10 * time.Second, failed: true},
		"a heartbeat is tried again":                 {delivery: heartbeat, down: 10 * time.Second, delivered: true},
		"a heartbeat is given up after a minute":     {delivery: heartbeat, down: 70 * time.Second, failed: true},
		"a late heartbeat is not sent":               {delivery: heartbeat, late: 2 * time.Minute, untried: true},
	} {
		t.Run(name, func(t *testing.T) {
			env := quietEnvironment()
			up := env.Now().Add(c.late + c.down)
			tried := false
			env.RegisterActivityWithOptions(func(context.Context, activities.Delivery) (bool, error) {
				tried = true
				if env.Now().Before(up) {
					return false, errors.New("it answered 503")
				}
				return !c.removed, nil
			}, activity.RegisterOptions{Name: "Send"})
			if c.cancelAfter > 0 {
				env.RegisterDelayedCallback(env.CancelWorkflow, c.cancelAfter)
			}
			env.ExecuteWorkflow(func(ctx workflow.Context) (bool, error) {
				if err := workflow.Sleep(ctx, c.late); err != nil {
					return false, err
				}
				return Deliver(ctx, c.delivery)
			})

			var delivered bool
			err := env.GetWorkflowResult(&delivered)
			if (err != nil) != c.failed || temporal.IsCanceledError(err) != (c.cancelAfter > 0) {
				t.Errorf("it ended with %v", err)
			}
			if delivered != c.delivered {
				t.Errorf("delivered is %t", delivered)
			}
			if tried == c.untried {
				t.Errorf("tried is %t", tried)
			}
		})
	}
}
