// Package metrics counts, for Prometheus, what a server or a worker does.
package metrics

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"

	"factflow/activities"
	"factflow/internal/run"
	"factflow/internal/watch"
)

// Metrics are those of one process. As a client's interceptor, it sees the activities of all its workers.
type Metrics struct {
	interceptor.InterceptorBase
	registry *prometheus.Registry

	queueWait, activities        *prometheus.HistogramVec
	modelItems, alerts, requests *prometheus.CounterVec
	sourceFailures               prometheus.Counter
	backlog, backlogAge          *prometheus.GaugeVec
}

// New returns metrics that stand at zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(prometheus.WrapRegistererWithPrefix("factflow_", registry))
	seconds := func(name, help string, labels ...string) *prometheus.HistogramVec {
		buckets := prometheus.ExponentialBuckets(0.01, 3, 12)
		return with.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, labels)
	}
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	gauge := func(name, help string) *prometheus.GaugeVec {
		return with.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, []string{"queue"})
	}
	m := &Metrics{
		registry:   registry,
		queueWait:  seconds("queue_wait_seconds", "How long activities waited for their first attempt.", "queue"),
		activities: seconds("activity_seconds", "How long attempts at activities took.", "activity", "outcome"),
		modelItems: counter("model_items_total", "Texts or pairs that a model computed, or that the cache answered.",
			"stage", "device", "origin"),
		alerts:         counter("alerts_total", "Attempts to deliver an alert.", "outcome"),
		requests:       counter("http_requests_total", "Requests that were answered.", "code"),
		sourceFailures: counter("source_failures_total", "Pages and files that runs could not read.").WithLabelValues(),
		backlog:        gauge("queue_backlog", "About how many activities wait in a shared queue."),
		backlogAge:     gauge("queue_backlog_age_seconds", "About how long the oldest of them has waited."),
	}
	m.alerts.WithLabelValues("delivered")
	m.alerts.WithLabelValues("failed")
	return m
}

// Handler serves the metrics, with what backlog says of each shared queue at that moment.
func (m *Metrics) Handler(backlog func(ctx context.Context, queue string) (int64, time.Duration, error)) http.Handler {
	serve := promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		for _, queue := range []string{run.CPUQueue, run.GPUQueue, run.UrgentQueue} {
			if waiting, age, err := backlog(ctx, queue); err != nil { // no figure is better than an old one
				m.backlog.DeleteLabelValues(queue)
				m.backlogAge.DeleteLabelValues(queue)
			} else {
				m.backlog.WithLabelValues(queue).Set(float64(waiting))
				m.backlogAge.WithLabelValues(queue).Set(age.Seconds())
			}
		}
		serve.ServeHTTP(w, r)
	})
}

// Count counts the answers of next by their status.
func (m *Metrics) Count(next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.requests, next)
}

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
