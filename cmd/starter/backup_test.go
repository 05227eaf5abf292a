package main

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func TestARestoredHomeHasItsRunsAndWatches(t *testing.T) {
	t.Parallel()
	hook, dir := serveReceiver(t), testenv.Folder(t, map[string]string{"status.txt": "The Harvey shelter is open."})
	u, file := newUser(t), filepath.Join(t.TempDir(), "backup.zip")
	token := u.token("desk", "operator")
	u.run(0, "check", newDeadline, "--source", bulletins)
	checked := u.lastRun().ID
	u.run(0, "watch", "create", "shelter", "The Harvey shelter is open", "--source", dir, "--every", "1000d", "--paused", "--notify", hook.URL)
	u.tick(0, "shelter")
	u.run(0, "review", "shelter", "1", "--by", "Duty officer", "--note", "Seen")
	serve := u.start("", "serve", "--listen", "0", "--no-workers", "--offer", bulletins)
	unfinished := serve.caller(token).startCheck(object{"claims": []string{oldDeadline}, "sources": []string{"bulletins"}})
	finished := func(u user) []run.Manifest {
		return printed[run.Manifest](u.run(0, "runs", "list", "--status", "completed", "--json"))
	}
	runs, before := finished(u), u.look("shelter")
	u.run(0, "store", "backup", "--out", file).says("3 runs")
	u.run(0, "store", "restore", file) // which changes nothing
	serve.kill()

	restored := newUser(t)
	restored.run(0, "store", "restore", file).says("3 runs")
	restored.run(0, "store", "check")
	if got := finished(restored); len(got) != 2 || !reflect.DeepEqual(got, runs) {
		t.Errorf("got %+v, want %+v", got, runs)
	}
	c := restored.start("", "serve", "--listen", "0").caller(token)
	if after := restored.look("shelter"); !reflect.DeepEqual(after.Claims, before.Claims) || after.ChainHead != before.ChainHead || !after.Paused {
		t.Errorf("got %+v, want %+v", after, before)
	}
	if r := c.results(unfinished); r[0].Verdict != fact.Outdated {
		t.Errorf("the unfinished run gave %+v", r)
	}
	bundle, _ := restored.export(checked)
	restored.run(0, "audit", "verify", bundle, "--key", printed[struct{ Fingerprint string }](u.run(0, "audit", "key", "--json"))[0].Fingerprint)

	if err := os.WriteFile(filepath.Join(dir, "status.txt"), []byte("The Harvey shelter is closed."), 0o600); err != nil {
		t.Fatal(err)
	}
	if o := restored.tick(0, "shelter"); o.Number != 2 || hook.await(t, 2).Events[0].Kind != watch.VerdictChanged {
		t.Errorf("got %+v", o)
	}
}
