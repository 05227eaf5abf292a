package main

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"

	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/server/archive"
)

// outsideTemporal returns the address of a new server.
func outsideTemporal(t *testing.T) string {
	t.Helper()
	address := testenv.FreeAddress(t)
	startTemporal(t, address)
	return address
}

func dialTemporal(t *testing.T, address string) client.Client {
	t.Helper()
	c, err := client.Dial(client.Options{HostPort: address, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func historyOf(t *testing.T, address, id string) []*history.HistoryEvent {
	t.Helper()
	c := dialTemporal(t, address)
	defer c.Close()
	events, err := archive.Events(t.Context(), c, id, "")
	if err != nil {
		t.Fatal(err)
	}
	return events
}

func TestAnOutsideClusterWithMinIOAndSeparateWorkers(t *testing.T) {
	address := outsideTemporal(t)
	cluster := []string{"TEMPORAL_ADDRESS=" + address, "FACTFLOW_STORE=s3://factflow/team", "FACTFLOW_S3_ENDPOINT=" + testenv.MinIO(t)}
	u := newUser(t, cluster...)

	check := u.start("", "check", newDeadline, oldDeadline, "--source", bulletins, "--json")
	check.waitUntilItSays("No worker is polling the cpu queue")
	newUser(t, cluster...).start("", "worker", "cpu")
	check.waitUntilItSays("No worker is polling the gpu queue")

	stranger := newUser(t, "TEMPORAL_ADDRESS="+address).start("", "worker", "gpu")
	check.waitUntilItSays("is not the run's")
	if err := stranger.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	gpu := newUser(t, cluster...).start("", "worker", "gpu")
	results := check.exits(0).results()
	if gpu.says("models run on"); len(results) != 2 || results[0].Verdict != "supported" || results[1].Verdict != "outdated" {
		t.Fatalf("got %+v", results)
	}

	queues := map[string][]string{}
	for _, event := range historyOf(t, address, results[0].Run) {
		if a := event.GetActivityTaskScheduledEventAttributes(); a != nil {
			queues[a.GetTaskQueue().GetName()] = append(queues[a.GetTaskQueue().GetName()], a.GetActivityType().GetName())
		}
		if strings.Contains(event.String(), "Illinois") {
			t.Errorf("content travels in the history: %s", event)
		}
	}
	onCPU := []string{"Statements", "Read", "Split", "Index", "Reach", "Search", "Passages", "Decide", "Finish"}
	onGPU := []string{"Pin", "Match", "EmbedReached", "Rerank", "Judge"}
	if len(queues) != 2 || !slices.Equal(slices.Compact(queues["cpu"]), onCPU) || !slices.Equal(slices.Compact(queues[run.UrgentQueue]), onGPU) {
		t.Errorf("the activities ran on %v", queues)
	}
	u.run(exitUsage, "scrape", "--source", "http://ann:s3cret@127.0.0.1:1/feed").says("--source env:NAME")
}
