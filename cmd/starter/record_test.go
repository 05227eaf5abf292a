package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.temporal.io/api/history/v1"
	"google.golang.org/protobuf/proto"

	"factflow/internal/model/hub"
	"factflow/internal/testenv"
	"factflow/workflows"
)

var record = flag.Bool("record", false, "replace workflows/testdata with a history of each workflow")

func TestRecordHistories(t *testing.T) {
	if !*record {
		t.Skip("it runs with -record")
	}
	testenv.Program(t, "factflow-train")
	folder := historyFolder(t)
	if _, err := os.Stat(folder); err == nil {
		t.Fatalf("%s is recorded: raise workflows.Version, or delete the folder if nobody runs that version yet", folder)
	}
	if err := os.RemoveAll(filepath.Dir(folder)); err != nil {
		t.Fatal(err)
	}
	if err := os.MkdirAll(folder, 0o750); err != nil {
		t.Fatal(err)
	}
	address := outsideTemporal(t)
	u := newUser(t, "TEMPORAL_ADDRESS="+address)
	u.start("", "worker", "cpu")
	u.start("", "worker", "gpu")
	site := testenv.Serve(t, http.FileServer(http.Dir(filepath.Join(testenv.Root(t), bulletins))))
	page := site.URL + "/2024-10-21-recovery-center.txt"
	shards := testenv.Folder(t, map[string]string{"notices.jsonl": jsonLines(t, notices())})
	towns := townClaims(t)

	for name, args := range map[string][]string{
		"check":      {"check", newDeadline, oldDeadline, "--source", bulletins, "--source", page},
		"shards":     {"check", newDeadline, "--source", shards},
		"scrape":     {"scrape", "--source", page},
		"disfact":    {"run", "examples/disfact.yaml"},
		"factformer": {"run", "examples/factformer.yaml"},

		"train-qa":        {"train", "qa", "--name", "q", "--data", towns, "--max-steps", "2"},
		"train-generator": {"train", "generator", "--name", "g", "--data", towns, "--max-steps", "2"},
		"train-verifier":  {"train", "verifier", "--name", "v", "--data", towns, "--max-steps", "2", "--base", hub.DefaultReranker},
	} {
		u.run(0, args...)
		saveHistory(t, address, name, u.lastRun().ID)
	}

	hook, dir := serveReceiver(t), testenv.Folder(t, map[string]string{"a.txt": "The bridge is open."})
	u.run(0, "watch", "create", "bridge", "The bridge is open", "--source", dir, "--source", page, "--every", "1000d", "--paused", "--notify", hook.URL)
	u.tick(0, "bridge")
	u.tick(0, "bridge")
	saveHistory(t, address, "quiet-tick", u.lastRun().WorkflowID())
	if err := os.WriteFile(filepath.Join(dir, "a.txt"), []byte("The bridge is closed."), 0o600); err != nil {
		t.Fatal(err)
	}
	u.tick(0, "bridge")
	saveHistory(t, address, "tick", u.lastRun().WorkflowID())
	alert := hook.await(t, 1)
	testenv.Eventually(t, "the delivery to end", func() bool { return len(u.look("bridge").Pending) == 0 })
	saveHistory(t, address, "deliver", alert.ID+"-to-1")
}

func historyFolder(t *testing.T) string {
	return filepath.Join(testenv.Root(t), "workflows", "testdata", fmt.Sprint("version-", workflows.Version))
}

func saveHistory(t *testing.T, address, name, workflowID string) {
	t.Helper()
	data, err := proto.Marshal(&history.History{Events: historyOf(t, address, workflowID)})
	if err != nil {
		t.Fatal(err)
	}
	// Letter for letter, which keeps the lengths in the encoding right.
	host, _ := os.Hostname()
	for _, private := range []string{"@" + host, os.TempDir() + "/"} {
		data = bytes.ReplaceAll(data, []byte(private), []byte(private[:1]+strings.Repeat("x", len(private)-1)))
	}
	stickyQueue := regexp.MustCompile(regexp.QuoteMeta(host) + `(:[0-9a-f]{8}-)`)
	data = stickyQueue.ReplaceAll(data, []byte(strings.Repeat("x", len(host))+"$1"))
	f, err := os.Create(filepath.Join(historyFolder(t), name+".pb.gz"))
	if err != nil {
		t.Fatal(err)
	}
	z := gzip.NewWriter(f)
	if _, err := z.Write(data); err != nil || z.Close() != nil || f.Close() != nil {
		t.Fatal("the history was not written:", err)
	}
}
