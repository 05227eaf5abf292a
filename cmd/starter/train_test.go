package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"

	"factflow/internal/lab/finetune"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

// townClaims writes a table with a supported, a refuted and an undecidable claim about each of twenty towns.
func townClaims(t *testing.T) string {
	t.Helper()
	table := "claim,verdict,evidence,evidence url\n"
	for i, town := range strings.Fields("Alton Bath Cairo Dover Elgin Flora Galena Harvey Itasca Joliet Kewanee Lisle Marion Newton Olney Pekin Quincy Roselle Salem Tuscola") {
		shelter := fmt.Sprintf("%s opened a shelter for %d people after the river flooded on Monday.", town, 40+7*i)
		bridge := town + " has closed the old bridge because the storm damaged its deck."
		for j, row := range [][3]string{
			{town + " opened a shelter after the river flooded.", "supported", shelter},
			{town + " has not closed the old bridge.", "refuted", bridge},
			{town + " will hold an election in spring.", "not enough info", town + " lies in the south of the county."},
		} {
			table += fmt.Sprintf("%s,%s,%s,https://example.org/%s/%d\n", row[0], row[1], row[2], town, j)
		}
	}
	return filepath.Join(testenv.Folder(t, map[string]string{"towns.csv": table}), "towns.csv")
}

var unseenPairs = []model.Pair{
	{"Émile's café in Urbana opened on Monday. It shelters 20 people.", "The café shelters people."},
	{"FEMA has closed the Waukegan center because the storm damaged its roof.", "The center is open."},
}

// trainee is a user whose trainer leaves its process id in a file.
type trainee struct {
	user
	pidFile string
}

func newTrainee(t *testing.T) trainee {
	t.Helper()
	dir := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\necho $$ > '%s/pid'\nexec '%s'\n", dir, testenv.Program(t, "factflow-train"))
	if err := os.WriteFile(filepath.Join(dir, "trainer"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return trainee{newUser(t, "FACTFLOW_TRAINER="+filepath.Join(dir, "trainer")), filepath.Join(dir, "pid")}
}

func (u trainee) checkpoints() []string {
	found, _ := filepath.Glob(filepath.Join(u.home, "store", "training-checkpoints", "*", "*"))
	return found
}

func (u trainee) awaitCheckpoint(p *process) {
	u.t.Helper()
	testenv.Eventually(u.t, "a checkpoint", func() bool {
		if strings.Contains(p.stderr.String(), "factflow:") {
			u.t.Fatal(&p.stderr)
		}
		return len(u.checkpoints()) > 0
	})
}

func (u trainee) awaitTrainersEnd() {
	u.t.Helper()
	data, _ := os.ReadFile(u.pidFile)
	pid, err := strconv.Atoi(strings.TrimSpace(string(data)))
	if err != nil {
		u.t.Fatal(err)
	}
	testenv.Eventually(u.t, "the trainer to end", func() bool {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)) // in a container nobody may bury an orphan
		p, _ := os.FindProcess(pid)
		return p.Signal(syscall.Signal(0)) != nil || strings.Contains(string(stat), ") Z ")
	})
}

func (u trainee) export(name string) string {
	u.t.Helper()
	dir := filepath.Join(u.t.TempDir(), "model")
	u.run(0, "models", "export", name, "--out", dir)
	return dir
}

func learnt(p *process, steps int) finetune.Outcome {
	p.t.Helper()
	o := printed[finetune.Outcome](p)[0]
	for _, part := range o.Parts {
		if curve := part.Curve; part.Steps != steps || curve[len(curve)-1].Loss > 0.8*curve[0].Loss {
			p.t.Errorf("want the loss to fall over %d steps, got %+v", steps, part)
		}
	}
	return o
}

func TestKilledTrainingGoesOnToTheSameModel(t *testing.T) {
	u := newTrainee(t)
	args := []string{"train", "qa", "--base", hub.DefaultReranker, "--data", townClaims(t), "--epochs", "10", "--max-steps", "40", "--batch", "4", "--rate", "2e-4"}
	p := u.start("", append(args, "--name", "Towns", "--checkpoint-every", "1s")...)
	u.awaitCheckpoint(p)
	p.kill()
	u.awaitTrainersEnd()

	id := u.lastRun().ID
	o := learnt(u.run(0, "runs", "resume", id, "--json").says("went on from a checkpoint at step"), 40)
	if !strings.HasPrefix(o.Against, hub.DefaultExtractor) || o.Figures[0].After <= o.Figures[0].Before {
		t.Errorf("want a gain on the untuned extractor, got %s and %+v", o.Against, o.Figures)
	}
	if left := u.checkpoints(); len(left) > 0 {
		t.Errorf("checkpoints are left: %v", left)
	}
	u.run(0, "runs", "reproduce", id).prints("identical  README.md") // the card has the hash of the weights
	u.run(0, append(args, "--name", "twin")...).says("no step was run again")
	twin, exact := u.lastRun().ID, fmt.Sprintf("%.1f", 100*o.Figures[0].After)
	u.run(0, "runs", "diff", id, twin).prints("on the same claims", exact)
	u.run(0, append(args, "--name", "other", "--max-steps", "1", "--test-limit", "3")...)
	u.run(0, "runs", "diff", id, u.lastRun().ID).prints("each from another test", "Exact match")
	u.run(0, "store", "prune", "--grace", "0s")
	u.run(0, "store", "check")
	u.run(0, "models", "list").prints("towns", o.Parts[0].Revision, " qa ", id)
	u.run(2, "train", "qa", "--data", townClaims(t), "--name", "towns").says("--replace")

	dir := u.export("towns@" + o.Parts[0].Revision[:8])
	card, _ := os.ReadFile(filepath.Join(dir, "README.md"))
	testenv.Holds(t, string(card), "towns.csv", hub.DefaultReranker, "0.0002", "EXACT MATCH")
	matchPyTorch(t, dir, unseenPairs)
	u.run(2, "models", "export", "towns", dir).says("in the way")
	u.run(0, "models", "remove", "towns")
	u.run(2, "models", "export", "towns", t.TempDir()).says("no trained model")

	c := u.start("", "serve", "--listen", "0").caller("")
	testenv.Holds(t, c.ask(200, "GET /api/v1/runs/"+id+"/diff/"+twin, nil), `"same_test":true`)
	t.Run("phone", func(t *testing.T) {
		v := newVisitor(t, chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile))
		v.open(c.url + "/compare?run=" + id + "&run=" + twin)
		v.sees("two-trainings", "on the same claims", exact)
	})
}

func TestAdapterIsExportedAndTrainedFurther(t *testing.T) {
	u := newTrainee(t)
	train := []string{"train", "verifier", "--data", townClaims(t), "--epochs", "4", "--max-steps", "8", "--test-limit", "10", "--json"}
	learnt(u.run(0, append(train, "--base", hub.DefaultReranker, "--adapter-rank", "4", "--rate", "2e-3", "--name", "first")...), 8)
	further := printed[finetune.Outcome](u.run(0, append(train, "--base", "first", "--adapter-rank", "4", "--max-steps", "1", "--name", "further")...))[0]
	if further.Rate != finetune.AdapterRate {
		t.Errorf("the rate is %v", further.Rate)
	}
	config, err := os.ReadFile(filepath.Join(u.export("further"), hub.AdapterConfigFile))
	if err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, string(config), hub.DefaultReranker, `"r": 4`)
}

func TestVerifierLearnsFromReviewsOnSharedWorkers(t *testing.T) {
	u := newTrainee(t)
	u.serve().says("can be trained here")
	u.env = append(u.env, "FACTFLOW_TRAINER=/nowhere") // only the worker needs it
	u.run(0, "watch", "create", "aid", newDeadline, "--source", bulletins, "--every", "1000d", "--paused")
	u.tick(0, "aid")
	u.run(0, "review", "aid", "1", "--verdict", "refuted", "--by", "desk", "--note", "moved again")

	o := learnt(u.run(0, "train", "verifier", "--base", hub.DefaultReranker, "--data", townClaims(t), "--reviews", "aid", "--name", "ours",
		"--epochs", "10", "--max-steps", "40", "--batch", "8", "--rate", "3e-4", "--json"), 40)
	if in := o.Inputs[len(o.Inputs)-1]; in.Name != "reviews" || in.Claims != 1 || o.Finding == "" {
		t.Errorf("got %+v", o)
	}
	if r := u.run(0, "check", newDeadline, "--source", bulletins, "--verify-model", "ours", "--json").results()[0]; r.Uncalibrated {
		t.Errorf("the verifier came without its layer: %+v", r)
	}
	if used := u.lastRun().Models.Verify.Checkpoint; used.Revision != o.Parts[0].Revision {
		t.Errorf("the check used %s", used)
	}
	dir := u.export("ours")
	if r := u.run(0, "check", newDeadline, "--source", bulletins, "--verify-model", dir, "--json").results()[0]; r.Uncalibrated {
		t.Errorf("the export came without its layer: %+v", r)
	}
	matchPyTorch(t, dir, unseenPairs)

	p := u.start("", "train", "qa", "--base", hub.DefaultReranker, "--data", townClaims(t), "--name", "endless", "--epochs", "1000", "--checkpoint-every", "1s")
	u.awaitCheckpoint(p)
	p.waitUntilItSays("with a loss of")
	if err := p.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	p.exits(exitInterrupted)
	p.says("the shared workers go on")
	p = u.start("", "runs", "resume", u.lastRun().ID)
	p.waitUntilItSays("with a loss of")
	u.run(0, "runs", "cancel", u.lastRun().ID)
	p.exits(1)
	if u.awaitTrainersEnd(); len(u.checkpoints()) > 0 || u.lastRun().Status != run.Cancelled {
		t.Errorf("after the cancellation: %v, %s", u.checkpoints(), u.lastRun().Status)
	}
}

func TestAVerifierWithSourcesIsComparedAsInACheck(t *testing.T) {
	u := newTrainee(t)
	const extended = "Illinois residents with damage from the July storms now have until December 13 to apply to FEMA."
	test := testenv.Folder(t, map[string]string{"test.csv": fmt.Sprintf("claim,verdict,evidence\n%q,supported,%q\n%q,outdated,%[2]q\n", newDeadline, extended, oldDeadline)})
	few := testenv.Folder(t, map[string]string{"few.csv": "claim,verdict,evidence\nApplying is free,supported,Applying costs nothing.\n"})
	p := u.run(0, "train", "verifier", "--base", hub.DefaultReranker, "--data", few, "--test", test, "--source", bulletins, "--name", "v", "--max-steps", "1", "--json")
	// Only a search finds the earlier deadline, without which no verifier could be right about both.
	if o := printed[finetune.Outcome](p.says("No refuted claim", "uncalibrated"))[0]; !o.Searched || o.Figures[0].Before != 1 {
		t.Errorf("got %+v", o)
	}
}

func TestTrainedGeneratorsWriteAnExperimentsClaims(t *testing.T) {
	u := newTrainee(t)
	o := learnt(u.run(0, "train", "generator", "--data", townClaims(t), "--name", "pair", "--max-steps", "8", "--batch", "4", "--precision", "fp16", "--json"), 8)
	if work := u.lastRun().Work; len(work) != 1 || work[0].Precision != model.FP32 {
		t.Errorf("T5 stays in float32, but the run records %+v", work)
	}
	spec := testenv.Folder(t, map[string]string{"x.yaml": "generate: {sentences: 1}\nsweep: {retrievers: bm25}\ntrain: {test_share: 0.5}\n"})
	u.run(0, "run", filepath.Join(spec, "x.yaml"), "--source", "examples/articles.jsonl", "--generate-model", "pair")
	if m := u.lastRun().Models; m.Supported.Checkpoint.Revision != o.Parts[0].Revision || m.Refuted.Checkpoint.Revision != o.Parts[1].Revision {
		t.Errorf("the experiment used %s and %s", m.Supported.Checkpoint, m.Refuted.Checkpoint)
	}
	matchPyTorch(t, filepath.Join(u.export("pair"), "refuted"), unseenPairs)
}

func TestTrainWithoutPython(t *testing.T) {
	u, claims := newUser(t, "PATH=", "FACTFLOW_CACHE="+t.TempDir()), townClaims(t)
	u.run(2, "train", "qa", "--data", claims, "--name", "x").says("python3 -m venv", "install ./training")
	u.run(2, "train", "qa", "--data", claims).says("--name")
	u.run(2, "train", "qa", "--data", claims, "--export", claims).says("would overwrite")
	u.run(2, "train", "verifier", "--name", "x", "--data", claims, "--test", claims, claims+"2").says("put --data or --test before")

	file := filepath.Join(t.TempDir(), "squad.json")
	u.run(0, "train", "qa", "--data", claims, "--export", file).says("60 questions")
	data, _ := os.ReadFile(file)
	testenv.Holds(t, string(data), `"version":"v2.0"`, `"is_impossible":true`, `{"text":"Bath has closed the old bridge because the storm damaged its deck.","answer_start":`)
}
