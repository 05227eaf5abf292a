package workflows

import (
	"compress/gzip"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"google.golang.org/protobuf/proto"
)

func TestRecordedHistoriesReplay(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.pb.gz")
	if len(names) < 6 {
		t.Fatalf("found only %v", names)
	}
	replayer := worker.NewWorkflowReplayer()
	for _, workflow := range []any{Check, Scrape, Experiment, Train, Tick, Deliver} {
		replayer.RegisterWorkflow(workflow)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			if err := replayer.ReplayWorkflowHistory(log.NewStructuredLogger(slog.New(slog.DiscardHandler)), readHistory(t, name)); err != nil {
				t.Error(err)
			}
		})
	}
}

func readHistory(t *testing.T, name string) *history.History {
	t.Helper()
	f, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	z, err := gzip.NewReader(f)
	if err != nil {
		t.Fatal(err)
	}
	var events history.History
	data, err := io.ReadAll(z)
	if err == nil {
		err = proto.Unmarshal(data, &events)
	}
	if err != nil {
		t.Fatal(err)
	}
	return &events
}
