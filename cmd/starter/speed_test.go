package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"factflow/internal/audit"
	"factflow/internal/check/retrieve"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

func workOf(m run.Manifest, stage string) (w run.Work) {
	if i := slices.IndexFunc(m.Work, func(w run.Work) bool { return w.Stage == stage }); i >= 0 {
		w = m.Work[i]
	}
	return w
}

func TestPresets(t *testing.T) {
	t.Parallel()
	u, verified := newUser(t, "FACTFLOW_SECOND_MODEL="+hub.DefaultVerifier), map[string]int{}
	for _, preset := range []string{"FAST", "default", "accurate"} {
		results := u.run(0, "check", newDeadline, oldDeadline, "--source", bulletins, "--json", "--preset", preset).results()
		m := u.lastRun()
		verified[preset] = workOf(m, "verify").Computed + workOf(m, "verify").Reused
		if results[0].Verdict != "supported" || results[1].Verdict != "outdated" {
			t.Errorf("%s: got %+v", preset, results)
		}
		if (workOf(m, "embed").Stage == "") != (preset == "FAST") || (workOf(m, "reread").Stage != "") != (preset == "accurate") {
			t.Errorf("%s: the models did %+v", preset, m.Work)
		}
	}
	if verified["FAST"] >= verified["accurate"] || verified["default"] > verified["accurate"] {
		t.Errorf("the verifier read %v pairs", verified)
	}
	u.run(exitUsage, "check", newDeadline, "--source", bulletins, "--preset", "quick").says("fast, default, accurate")
}

type notice struct{ URL, Title, Text string }

// notices fill several shards with boilerplate, which is embedded once.
func notices() []notice {
	docs := make([]notice, 60)
	for i := range docs {
		docs[i] = notice{fmt.Sprint("notice-", i), "Notice", strings.Repeat("Survivors can call the helpline on any day of the week. ", 120) + fmt.Sprintf("\nShelter %d is open.", i)}
	}
	return docs
}

func TestAChangedDocumentCostsOneShard(t *testing.T) {
	t.Parallel()
	docs := notices()
	file := filepath.Join(t.TempDir(), "notices.jsonl")
	u := newUser(t)
	check := func() (m run.Manifest, steps map[string]int) {
		if err := os.WriteFile(file, []byte(jsonLines(t, docs)), 0o600); err != nil {
			t.Fatal(err)
		}
		u.run(0, "check", "Shelter 7 is open", "--source", file)
		m, steps = u.lastRun(), map[string]int{}
		for _, step := range printed[audit.Story](u.run(0, "audit", "show", m.ID, "--json"))[0].Workflows[0].Steps {
			steps[step.Name]++
		}
		return m, steps
	}
	segments := func() int {
		objects, _ := filepath.Glob(filepath.Join(u.home, "store", "artifacts", "*", "*"))
		return len(slices.DeleteFunc(objects, func(name string) bool {
			data, _ := os.ReadFile(name)
			return !strings.HasPrefix(string(data), retrieve.SegmentFormat)
		}))
	}

	first, steps := check()
	if n := workOf(first, "embed").Computed; len(first.Corpus) < 3 || steps["Split"] != len(first.Corpus) || n > len(docs)+10 {
		t.Fatalf("%d shards took the steps %v, and %d embeddings", len(first.Corpus), steps, n)
	}
	if again, steps := check(); steps["Split"] > 0 || computed(again) > 0 || again.Sentences != first.Sentences {
		t.Errorf("the same corpus took the steps %v and the work %+v", steps, again.Work)
	}
	before := segments()
	docs[7].Text += " Shelter 7 is open to pets."
	if edited, _ := check(); workOf(edited, "embed").Computed != 1 || segments() > before+2 {
		t.Errorf("an edit took the work %+v, and %d new segments", edited.Work, segments()-before)
	}
}

func TestATypedClaimPassesAnExperimentsBacklog(t *testing.T) {
	t.Parallel()
	var backlog strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&backlog, `{"claim": "Gauge %d rose.", "evidence": "%s", "label": "SUPPORTS"}`+"\n", i, strings.Repeat("The river rose overnight. ", 20))
	}
	u := newUser(t)
	u.start("", "serve").waitUntilItSays("Polling the gpu queue")
	u.start("", "eval", "vitaminc", filepath.Join(testenv.Folder(t, map[string]string{"backlog.jsonl": backlog.String()}), "backlog.jsonl"))
	experiment := u.lastRun()
	testenv.Eventually(t, "the experiment to verify", func() bool {
		_, err := os.Stat(filepath.Join(u.home, "store", "cache", "verify"))
		return err == nil
	})

	result := u.run(0, "check", newDeadline, "--source", bulletins, "--json").results()[0]
	if m := u.lastRun(); result.Verdict != "supported" || m.Queues.GPU != run.UrgentQueue {
		t.Errorf("got %+v on the queues %+v", result, m.Queues)
	}
	if m := printed[run.Manifest](u.run(0, "runs", "show", experiment.ID, "--json"))[0]; m.Status != run.Running || m.Queues.GPU != run.GPUQueue {
		t.Errorf("the experiment is %s on the queues %+v", m.Status, m.Queues)
	}
}
