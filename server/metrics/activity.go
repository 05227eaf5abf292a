package metrics

import (
	"context"
	"strings"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"

	"factflow/activities"
	"factflow/internal/run"
	"factflow/internal/watch"
)

// InterceptActivity is that of interceptor.WorkerInterceptor.
func (m *Metrics) InterceptActivity(
	_ context.Context, next interceptor.ActivityInboundInterceptor,
) interceptor.ActivityInboundInterceptor {
	return &observer{interceptor.ActivityInboundInterceptorBase{Next: next}, m}
}

type observer struct {
	interceptor.ActivityInboundInterceptorBase
	metrics *Metrics
}

func (o *observer) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	info, start := activity.GetInfo(ctx), time.Now()
	if queue := info.TaskQueue; info.Attempt == 1 { // a later one has also waited on purpose
		if strings.HasPrefix(queue, watch.Queue) {
			queue = watch.Queue
		}
		o.metrics.queueWait.WithLabelValues(queue).Observe(info.StartedTime.Sub(info.ScheduledTime).Seconds())
	}
	result, err := o.Next.ExecuteActivity(ctx, in)
	outcome := "completed"
	if err != nil {
		outcome = "failed"
	}
	o.metrics.activities.WithLabelValues(info.ActivityType.Name, outcome).Observe(time.Since(start).Seconds())
	o.metrics.count(in.Args[0], result, err)
	return result, err
}

func (m *Metrics) count(input, result any, err error) {
	if delivery, ok := input.(activities.Delivery); ok && !delivery.IsHeartbeat() {
		if err != nil {
			m.alerts.WithLabelValues("failed").Inc()
		} else if result == true {
			m.alerts.WithLabelValues("delivered").Inc()
		}
	}
	switch out := result.(type) {
	case run.Reading:
		m.sourceFailures.Add(float64(out.SourcesFailed))
	case activities.ModelOutput:
		for _, work := range out.Work {
			if work.Stage != "" && err == nil {
				m.modelItems.WithLabelValues(work.Stage, string(work.Device), "computed").Add(float64(work.Computed))
				m.modelItems.WithLabelValues(work.Stage, string(work.Device), "cache").Add(float64(work.Reused))
			}
		}
	}
}
