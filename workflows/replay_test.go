package workflows

import (
	"compress/gzip"
	"fmt"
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

// If this fails, a workflow that is under way could not go on with this code. Raise Version, so that it is restarted, and record
// the histories anew.
func TestTheHistoriesOfThisVersionReplay(t *testing.T) {
	names, _ := filepath.Glob(fmt.Sprintf("testdata/version-%d/*.pb.gz", Version))
	if len(names) < 6 {
		t.Fatalf("version %d has only the histories %v; record them with `go test ./cmd/starter -run RecordHistories -record`", Version, names)
	}
	replayer := worker.NewWorkflowReplayer()
	for _, workflow := range []any{Check, Scrape, Experiment, Train, Tick, Deliver} {
		replayer.RegisterWorkflow(workflow)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			quiet := log.NewStructuredLogger(slog.New(slog.DiscardHandler))
			if err := replayer.ReplayWorkflowHistory(quiet, readHistory(t, name)); err != nil {
				t.Errorf("raise Version, since a running workflow would fail with: %v", err)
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
	data, err := io.ReadAll(z)
	if err != nil {
		t.Fatal(err)
	}
	var events history.History
	if err := proto.Unmarshal(data, &events); err != nil {
		t.Fatal(err)
	}
	return &events
}
