package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/lease"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func (u user) quietTick(code int, name string) watch.Outcome {
	u.t.Helper()
	o := u.tick(code, name)
	if m := printed[run.Manifest](u.run(0, "runs", "show", o.Run, "--json"))[0]; len(o.Events) > 0 || computed(m) > 0 {
		u.t.Fatalf("a tick without a change told %+v, and its models did %+v", o.Events, m.Work)
	}
	return o
}

func TestAWatchTellsOnceOfAReleaseWhateverFails(t *testing.T) {
	t.Parallel()
	site, hook, dead := serveChangingFEMA(t), serveReceiver(t), "http://"+testenv.FreeAddress(t)
	u := newUser(t, "FACTFLOW_FEMA_URL="+site.URL)
	u.run(0, "watch", "create", "illinois", oldDeadline, "--source", "fema:4819", "--crawl-delay", "0", "--every", "1000d",
		"--notify", dead, "--notify", hook.URL).says("nothing is serving")
	serve := u.serve()
	testenv.Eventually(t, "the first tick", func() bool { return u.look("illinois").Ticks == 1 })
	if v := u.look("illinois"); v.Claims[0].Verdict != fact.Supported || v.Stale || !v.Serving {
		t.Fatalf("got %+v", v)
	}

	before := len(site.Requests())
	u.quietTick(0, "illinois")
	for _, r := range site.Requests()[before:] {
		if r.Address == "/disaster/4819" && r.Header.Get("If-None-Match") == "" {
			t.Errorf("%s was asked for without a condition", r.Address)
		}
	}
	site.edits.Add(1)
	u.quietTick(0, "illinois")

	site.published.Store(true) // which no failing page may bring to light, nor hide for good
	for i, fault := range []func(http.ResponseWriter, []byte){
		func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusInternalServerError) },
		func(w http.ResponseWriter, page []byte) { _, _ = w.Write(page[:len(page)/2]) },
		func(w http.ResponseWriter, page []byte) {
			w.Header().Set("Content-Length", fmt.Sprint(len(page)))
			_, _ = w.Write(page[:len(page)/2])
		},
		func(w http.ResponseWriter, _ []byte) {
			fmt.Fprint(w, "<html><title>Just a moment...</title><body>Checking your browser before accessing www.fema.gov.</body></html>")
		},
	} {
		site.fault.Store(&fault)
		o := u.tick(exitIncomplete, "illinois")
		r := u.run(exitIncomplete, "runs", "resume", o.Run, "--json").results()[0]
		if r.Verdict != fact.Supported || !r.Stale || r.StaleSince.IsZero() || (len(o.Events) == 1) != (i == 2) {
			t.Fatalf("fault %d gave %+v and %+v", i, r, o.Events)
		}
	}
	if e := hook.await(t, 1).Events[0]; e.Kind != watch.SourceFailed || e.Trouble.Source != "fema:4819" {
		t.Fatalf("got %+v", e)
	}

	site.fault.Store(nil)
	hook.down.Store(true)
	changed := u.tick(0, "illinois")
	testenv.Eventually(t, "a refused attempt", func() bool {
		return slices.ContainsFunc(u.look("illinois").Pending, func(d watch.Delivery) bool { return strings.Contains(d.Error, "503") })
	})
	serve.kill()
	testenv.Eventually(t, "the server to end", func() bool { return !lease.Server(filepath.Join(u.home, "temporal")).Running() })
	hook.down.Store(false)
	u.serve()
	alert := hook.await(t, 2)
	e := alert.Events[0]
	if len(alert.Events) != 2 || alert.Events[1].Kind != watch.SourceRecovered || alert.ChainHead != changed.ChainHead || e.Old.Verdict != fact.Supported || e.New.Verdict != fact.Outdated {
		t.Fatalf("got %+v", alert)
	}
	testenv.Holds(t, e.Old.Evidence[0].Text, "Nov", "19")
	testenv.Holds(t, e.New.Evidence[0].Text, "Dec", "13")
	u.quietTick(0, "illinois")
	if hook.await(t, 2); len(u.look("illinois").Pending) != 2 {
		t.Error("the dead receiver's alerts are not waiting")
	}
	asked := u.run(0, "audit", "show", changed.Run, "--claim", "1").prints("which was fetched from https://www.fema.gov"+extension, "asked for the run")
	if strings.Contains(asked.stdout.String(), "its schedule started") {
		t.Error("a tick that was asked for is told as a scheduled one")
	}
	u.run(0, "audit", "show", u.look("illinois").Claims[0].Moments[0].Run).prints("its schedule started")
}

func TestAnEditedFileAndAPersonsReview(t *testing.T) {
	t.Parallel()
	const open, closed = "The Harvey shelter is open.", "The Harvey shelter is closed."
	hook, dir := serveReceiver(t), testenv.Folder(t, map[string]string{"status.txt": "Shelters\n\n" + open + " The county landfill accepts storm debris."})
	u := newUser(t)
	edit := func(text string) {
		if err := os.WriteFile(filepath.Join(dir, "status.txt"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	u.run(0, "watch", "create", "Shelter", open, "--source", dir, "--cron", "0 7 * * mon-fri", "--time-zone", "America/Chicago", "--paused",
		"--notify", hook.URL, "--heartbeat", hook.URL+"/beat", "--fail-after", "1")
	u.run(0, "watch", "test", "shelter").prints("delivered")
	if o := u.tick(0, "shelter"); o.Verdicts[fact.Supported] != 1 || hook.await(t, 1).Events[0].Kind != watch.Test || !slices.Contains(hook.Asked(), "/beat") {
		t.Fatalf("got %+v", o)
	}
	u.run(exitUsage, "review", "shelter", "1", "--verdict", "refuted").says("--by")
	u.run(0, "review", "shelter", "1", "--verdict", "Refuted", "--by", "Duty officer", "--note", "Its door is locked")
	if e := hook.await(t, 2).Events[0]; e.Kind != watch.ReviewAdded || e.Review.Verdict != fact.Refuted {
		t.Fatalf("got %+v", e)
	}
	u.run(0, "watch", "update", "shelter", "--add", "The county landfill accepts storm debris")
	_, files := u.export(u.tick(0, "shelter").Run)
	testenv.Holds(t, string(files["claimreview.json"]), "Refuted", "Duty officer", "Supported")
	if c := u.look("shelter").Claims; len(c) != 2 || c[0].Verdict != fact.Refuted || c[0].ModelVerdict != fact.Supported || c[0].Review != "overruled" {
		t.Fatalf("got %+v", c)
	}

	edit("Shelters\n\n" + closed + " The county landfill accepts storm debris.")
	u.tick(0, "shelter")
	events := hook.await(t, 3).Events
	if e := events[0]; len(events) != 1 || e.New.Verdict != fact.Outdated || e.New.Evidence[0].Text != closed || !e.New.Evidence[1].Replaced || e.Reopens == nil {
		t.Fatalf("got %+v", events)
	}
	u.run(0, "watch", "show", "shelter").prints("outdated, review reopened", "Its door is locked", open, closed)

	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	if o := u.tick(exitIncomplete, "shelter"); o.Verdicts[fact.Outdated] != 1 || hook.await(t, 4).Events[0].Kind != watch.SourceFailed {
		t.Fatalf("got %+v", o)
	}
	u.run(0, "watch", "list").prints("paused, stale")
	u.run(0, "watch", "delete", "shelter")
	u.run(exitUsage, "watch", "show", "shelter").says("there is no watch")
	if runs := printed[run.Manifest](u.run(0, "runs", "list", "--watch", "shelter", "--status", "completed", "--since", "1d", "--json")); len(runs) != 4 {
		t.Errorf("%d ticks stay on record", len(runs))
	}
	if p := u.run(0, "runs", "list", "--kind", "scrape", "--json"); p.stdout.String() != "" {
		t.Errorf("got %s", &p.stdout)
	}
}

func TestTicksMissedInDowntimeComeToOne(t *testing.T) {
	t.Parallel()
	u, held := newUser(t), make(chan struct{})
	site := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-held:
			fmt.Fprint(w, "The bridge is closed.")
		case <-r.Context().Done():
		}
	}))
	u.run(0, "watch", "create", "bridge", "The bridge is closed", "--source", site.URL+"/status.txt", "--every", "1s")
	testenv.Eventually(t, "the server to end", func() bool { return !lease.Server(filepath.Join(u.home, "temporal")).Running() })
	time.Sleep(3 * time.Second)
	u.serve()
	testenv.Eventually(t, "missed ticks and a request", func() bool { return u.look("bridge").Missed >= 6 && len(site.Requests()) > 0 })
	u.run(0, "watch", "pause", "bridge")
	close(held)
	testenv.Eventually(t, "the tick", func() bool { return u.look("bridge").Ticks > 0 })
	if runs := printed[run.Manifest](u.run(0, "runs", "list", "--json")); len(runs) != 1 {
		t.Errorf("%d ticks ran", len(runs))
	}
	u.run(0, "watch", "resume", "bridge")
	testenv.Eventually(t, "more ticks", func() bool { return u.look("bridge").Ticks > 2 })
}

func TestAWatchThatCannotWorkIsRefused(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for message, flags := range map[string][]string{
		"either --every":       {},
		"give the unit":        {"--every", "30"},
		"five fields":          {"--cron", "0 7 * *"},
		"cannot be used":       {"--cron", "0 25 * * *"},
		"never due":            {"--cron", "0 7 31 2 *"},
		"is not a zone's name": {"--cron", "0 7 * * *", "--time-zone", "Eastern"},
		"a receiver is a URL":  {"--every", "1h", "--notify", "http://127.0.0.1/ok", "--notify", "example.org"},
		"does not exist":       {"--every", "1h", "--source", "missing"},
		"--source env:NAME":    {"--every", "1h", "--source", "http://ann:s3cret@127.0.0.1:1/feed"},
	} {
		u.run(exitUsage, append([]string{"watch", "create", "w", newDeadline, "--source", bulletins}, flags...)...).says(message)
	}
	secrets, _ := os.ReadDir(filepath.Join(u.home, "secrets"))
	if p := u.run(0, "watch", "list", "--json"); p.stdout.String() != "" || len(secrets) > 0 {
		t.Errorf("left %s and %v", &p.stdout, secrets)
	}
}
