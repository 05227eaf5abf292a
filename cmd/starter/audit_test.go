package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"factflow/internal/audit"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/upkeep"
	"factflow/internal/watch"
)

func (u user) export(id string) (path string, files map[string][]byte) {
	u.t.Helper()
	path, files = filepath.Join(u.t.TempDir(), "run.zip"), map[string][]byte{}
	u.run(0, "audit", "export", id, "--out", path)
	z, err := zip.OpenReader(path)
	if err != nil {
		u.t.Fatal(err)
	}
	defer z.Close()
	for _, f := range z.File {
		if files[f.Name], err = fs.ReadFile(z, f.Name); err != nil {
			u.t.Fatal(err)
		}
	}
	return path, files
}

func verifyFiles(t *testing.T, files map[string][]byte) error {
	t.Helper()
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for name, data := range files {
		w, _ := z.Create(name)
		_, _ = w.Write(data)
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	_, err := audit.Verify(bytes.NewReader(b.Bytes()), int64(b.Len()), "")
	return err
}

func TestABundleShowsAnyChangeAndHoldsNoSecret(t *testing.T) {
	t.Parallel()
	const secret = "s3cretT0ken"
	hook, dir := serveReceiver(t), testenv.Folder(t, map[string]string{"a.txt": "The bridge is open. <script>alert(1)</script>"})
	u := newUser(t, "SECOND=http://"+testenv.FreeAddress(t)+"/"+secret)
	serve := u.serve()
	said := []*process{serve, u.run(0, "watch", "create", "bridge", "The bridge is open <b>today</b>", "The bridge is open", "--source", dir, "--every", "1000d", "--paused",
		"--notify", hook.URL+"/"+secret, "--notify", "env:SECOND", "--notify", "ntfy://ann:"+secret+"@"+testenv.FreeAddress(t)+"/"+secret+"?scheme=http",
		"--secret", secret, "--heartbeat", hook.URL+"/beat?key="+secret, "--json")}
	first := u.tick(0, "bridge")
	if err := os.WriteFile(filepath.Join(dir, "a.txt"), []byte("The bridge is closed."), 0o600); err != nil {
		t.Fatal(err)
	}
	second := u.tick(0, "bridge")
	hook.await(t, 1)
	if !slices.ContainsFunc(hook.Requests(), func(r testenv.Request) bool { return strings.HasPrefix(r.Header.Get("Webhook-Signature"), "v1,") }) {
		t.Error("the alert was not signed")
	}
	testenv.Eventually(t, "the dead receivers' errors", func() bool {
		return len(slices.DeleteFunc(u.look("bridge").Pending, func(d watch.Delivery) bool { return d.Error == "" })) == 2
	})
	testenv.Eventually(t, "the histories of the tick, its alert and its heartbeat", func() bool {
		return len(printed[audit.Story](u.run(0, "audit", "show", second.Run, "--json"))[0].Workflows) == 3
	})
	said = append(said, u.run(0, "watch", "show", "bridge"), u.run(exitFailed, "watch", "test", "bridge"), u.run(0, "audit", "show", second.Run))

	path, files := u.export(second.Run)
	key := printed[struct{ Fingerprint string }](u.run(0, "audit", "key", "--json"))[0].Fingerprint
	auditor := newUser(t)
	auditor.run(0, "audit", "verify", path, "--key", key).prints(key, second.ChainHead)
	if made, _ := os.ReadDir(auditor.home); len(made) > 0 {
		t.Errorf("verify made %v", made)
	}
	other := testenv.Folder(t, map[string]string{"other.pub": auditor.run(0, "audit", "key").stdout.String()})
	auditor.run(exitFailed, "audit", "verify", path, "--key", filepath.Join(other, "other.pub")).says("is signed with the key " + key)

	if err := verifyFiles(t, files); err != nil || len(files) < 15 || bytes.Contains(files["report.html"], []byte("<b>")) {
		t.Fatalf("got %v with %d files, or the page has the claim's markup", err, len(files))
	}
	for name, data := range files {
		changed, without := maps.Clone(files), maps.Clone(files)
		changed[name] = append(slices.Clone(data), ' ')
		delete(without, name)
		for _, err := range []error{verifyFiles(t, changed), verifyFiles(t, without)} {
			if err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("tampering with %s gave %v", name, err)
			}
		}
	}

	for _, p := range said {
		files[p.String()] = []byte(p.stdout.String() + p.stderr.String())
	}
	_ = filepath.WalkDir(u.home, func(path string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(path); err == nil && filepath.Dir(path) != filepath.Join(u.home, "secrets") {
			files[path] = data
		}
		return nil
	})
	for name, data := range files {
		if bytes.Contains(data, []byte(secret)) {
			t.Errorf("the secret is in %s", name)
		}
	}

	u.run(0, "watch", "update", "bridge", "--notify", "")
	third := u.tick(0, "bridge")
	testenv.Eventually(t, "the alerts for the former receivers to end", func() bool { return len(u.look("bridge").Pending) == 0 })
	serve.kill() // beside it a prune would spare every artifact
	prune := []string{"store", "prune", "--older-than", "0s", "--grace", "0s", "--cache", "--json"}
	dry := printed[upkeep.Freed](u.run(0, append(prune, "--dry-run")...))[0]
	u.run(0, "audit", "show", first.Run)
	if freed := printed[upkeep.Freed](u.run(0, prune...))[0]; !slices.Contains(freed.Runs, first.Run) || slices.Contains(freed.Runs, third.Run) || dry.Objects == 0 {
		t.Errorf("freed %+v after the dry run's %+v", freed, dry)
	}
	u.run(0, "store", "check").prints("0 faults")
	path, _ = u.export(u.quietTick(0, "bridge").Run)
	auditor.run(0, "audit", "verify", path).prints("from tick 1 to 4")

	links, _ := filepath.Glob(filepath.Join(u.home, "store", "ticks", "*", "*2"))
	if len(links) != 1 || os.Remove(links[0]) != nil {
		t.Fatalf("found %v", links)
	}
	u.run(exitFailed, "store", "check").prints("tick 2 is missing")
	u.run(0, "watch", "show", "bridge").prints("CHAIN BROKEN")
}

func TestAnAuditOutlivesTheWorkflow(t *testing.T) {
	t.Parallel()
	address := outsideTemporal(t)
	u := newUser(t, "TEMPORAL_ADDRESS="+address)
	temporal := func(args ...string) (string, error) {
		cmd := exec.Command("temporal", append(args, "--address", address)...)
		cmd.Stdin = strings.NewReader("y\n")
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	// Nobody sees this one end, so only the sweep can seal it.
	orphan := u.start("", "scrape", "--source", bulletins)
	orphan.waitUntilItSays("No worker is polling")
	orphan.kill()
	terminated := u.lastRun().ID
	if out, err := temporal("workflow", "terminate", "--workflow-id", terminated); err != nil {
		t.Fatal(out)
	}
	u.serve()
	testenv.Eventually(t, "the sweep", func() bool {
		seals, _ := filepath.Glob(filepath.Join(u.home, "store", "runs", terminated, "seals", "*"))
		return len(seals) > 0
	})
	checked := u.run(0, "check", oldDeadline, "--source", bulletins, "--json").results()[0].Run
	u.run(exitFailed, "scrape", "--source", "http://"+testenv.FreeAddress(t))
	failed := u.lastRun()
	testenv.Eventually(t, "the search attributes", func() bool {
		out, _ := temporal("workflow", "list", "--query", "FactflowKind = 'check'")
		return strings.Contains(out, checked)
	})

	for id, parts := range map[string][]string{
		checked:    {"Judge", "gpu", "That is bytes", "2024-11-18-deadline-extended.md", "factflow/reader-base@"},
		failed.ID:  {"It ended as " + string(run.Failed), "no document could be read"},
		terminated: {"was terminated"},
	} {
		if out, err := temporal("workflow", "delete", "--workflow-id", id); err != nil {
			t.Fatal(out)
		}
		testenv.Eventually(t, "the workflow to go", func() bool {
			_, err := temporal("workflow", "describe", "--workflow-id", id)
			return err != nil
		})
		u.run(0, "audit", "show", id).prints(parts...)
		path, _ := u.export(id)
		u.run(0, "audit", "verify", path).prints("1 history")
	}
	out := filepath.Join(t.TempDir(), "verdicts.json")
	u.run(0, "audit", "export", checked, "--claim-review", "--out", out)
	data, _ := os.ReadFile(out)
	testenv.Holds(t, string(data), `"@type": "ClaimReview"`, oldDeadline, "Outdated")
}
