package main

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"factflow/internal/config"
	"factflow/internal/host/lease"
	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/upkeep"
	"factflow/server/app"
	"factflow/server/app/admin"
	"factflow/storage"
)

var damageSeed = flag.Uint64("damage-seed", 20, "chooses the objects that are damaged, and how")

func succeeds(t *testing.T, what string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", what, err)
	}
}

var storedFormat = regexp.MustCompile(`^\{"format":"[^"]+`)

// oneOfEachKind returns an object of each format in each of the store's folders.
func oneOfEachKind(t *testing.T, dir string, random *rand.Rand) (names []string) {
	t.Helper()
	s, err := storage.Open(t.Context(), dir, storage.S3{})
	succeeds(t, "open the store", err)
	objects, err := s.Objects(t.Context())
	succeeds(t, "list the store", err)
	byKind := map[string][]string{}
	for _, o := range objects {
		data, err := storage.ReadObject(t.Context(), s, o.Name)
		succeeds(t, "read "+o.Name, err)
		kind := strings.Split(o.Name, "/")[0] + string(storedFormat.Find(data))
		byKind[kind] = append(byKind[kind], o.Name)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		names = append(names, byKind[kind][random.IntN(len(byKind[kind]))])
	}
	return names
}

// harm changes a byte of a file, cuts it short, or removes it. Only what other records tell of is removed, since
// nothing could name the rest.
func harm(t *testing.T, dir, name string, random *rand.Rand) {
	t.Helper()
	file := filepath.Join(dir, name)
	data, err := os.ReadFile(file)
	succeeds(t, "read "+name, err)
	isToldOf := strings.HasPrefix(name, "ticks/") || strings.HasPrefix(name, "watches/") || strings.HasSuffix(name, "/request.json")
	switch how := random.IntN(3); {
	case how == 0 && isToldOf:
		err = os.Remove(file)
	case how == 1:
		err = os.Truncate(file, int64(random.IntN(min(len(data), 1000))))
	default:
		data[random.IntN(len(data))] ^= 1
		err = os.WriteFile(file, data, 0o600)
	}
	succeeds(t, "harm "+name, err)
}

// listAndServe does in this process what every list and the start of `serve` do.
func (u user) listAndServe(t *testing.T, cfg config.Config) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	a, err := app.Open(ctx, app.Options{Config: cfg, ServerCommand: func(dir string) *exec.Cmd {
		server := serverProcess(dir)
		server.Env = u.env
		return server
	}})
	defer stop()
	succeeds(t, "open the store", err)
	defer a.Close()
	_, err = a.Runs.List(ctx, run.Filter{}, 100)
	succeeds(t, "list the runs", err)
	_, err = a.Watches.List(ctx)
	succeeds(t, "list the watches", err)
	_, _, err = a.Models.List(ctx)
	succeeds(t, "list the models", err)
	_, _, err = admin.New(a.Env).Tokens(ctx)
	succeeds(t, "list the tokens", err)
	succeeds(t, "serve", a.Serve(ctx, admin.Caller()))
}

func TestEachKindOfDamageIsSkippedNamedAndRepaired(t *testing.T) {
	t.Parallel()
	hook, dir := serveReceiver(t), testenv.Folder(t, map[string]string{"status.txt": "The Harvey shelter is open."})
	site := testenv.Serve(t, http.FileServer(http.Dir(dir)))
	u, backup := newUser(t), filepath.Join(t.TempDir(), "backup.zip")
	u.token("desk", "operator")
	serve := u.start("", "serve", "--listen", "0", "--preset", "fast")
	serve.waitUntilItSays("The console is at")
	// One request and one manifest are harmed, so the third run still tells the store's id if that is harmed too.
	for range 3 {
		u.run(0, "scrape", "--source", dir)
	}
	u.run(0, "watch", "create", "shelter", "The Harvey shelter is open", "--source", site.URL+"/status.txt",
		"--every", "1000d", "--paused", "--notify", hook.URL)
	u.tick(0, "shelter")
	u.run(0, "review", "shelter", "1", "--by", "Duty officer", "--note", "Seen")
	succeeds(t, "close the shelter", os.WriteFile(filepath.Join(dir, "status.txt"), []byte("The Harvey shelter is closed."), 0o600))
	u.tick(0, "shelter")
	if freed := printed[upkeep.Freed](u.run(0, "store", "prune", "--grace", "0s", "--json"))[0]; freed.SparedSince.IsZero() {
		t.Errorf("a prune beside the server kept to a grace of nothing: %+v", freed)
	}
	serve.kill()
	u.run(0, "store", "backup", "--out", backup)

	random, whole := rand.New(rand.NewPCG(*damageSeed, 0)), filepath.Join(u.home, "store")
	names := oneOfEachKind(t, whole, random)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			cfg, err := config.Load(config.Config{Home: u.home, Store: t.TempDir()})
			succeeds(t, "load the settings", err)
			succeeds(t, "copy the store", os.CopyFS(cfg.Store, os.DirFS(whole)))
			harm(t, cfg.Store, name, random)
			health, err := admin.CheckStore(t.Context(), cfg)
			succeeds(t, "check", err)
			if !slices.ContainsFunc(health.Faults, func(f upkeep.Fault) bool { return f.Object == name && f.Remedy == upkeep.RepairCommand }) {
				t.Errorf("the check found %v", health.Faults)
			}
			u.listAndServe(t, cfg)
			repaired, err := admin.Repair(t.Context(), cfg, "")
			succeeds(t, "repair", err)
			if len(repaired.Health.Faults) > 0 {
				t.Errorf("the repair %v left %v", repaired.Steps, repaired.Health.Faults)
			}
		})
	}

	// Now all at once, and through the commands themselves.
	for _, name := range names {
		harm(t, whole, name, random)
	}
	for _, list := range []string{"runs", "watch", "token", "models"} {
		u.run(0, list, "list")
	}
	serve = u.start("", "serve", "--listen", "0", "--preset", "fast")
	serve.waitUntilItSays("The console is at")
	u.run(exitFailed, "store", "check").prints(upkeep.RepairCommand)
	u.run(exitFailed, "store", "backup", "--out", backup).says("backup.damaged.zip", upkeep.RepairCommand)
	u.run(0, "store", "repair", "--from", backup)
	if lost := printed[upkeep.Health](u.run(0, "store", "check", "--json"))[0].Lost; len(lost) > 0 {
		t.Errorf("lost in spite of the backup: %v", lost)
	}
	if o := u.tick(0, "shelter"); o.Number != 3 || len(o.Events) > 0 {
		t.Errorf("the next tick gave %+v", o)
	}
}

func TestADamagedTemporalDatabaseIsNamedAndSetAside(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run(0, "watch", "create", "shelter", "The shelter is open", "--source", bulletins, "--every", "1000d", "--paused")
	dir := filepath.Join(u.home, "temporal")
	testenv.Eventually(t, "the embedded server to end", func() bool { return !lease.Server(dir).Running() })
	u.run(0, "store", "check")
	files, _ := filepath.Glob(filepath.Join(dir, "db-*", "temporal.sqlite*"))
	for _, file := range files {
		succeeds(t, "damage the database", os.WriteFile(file, []byte(strings.Repeat("no database ", 1000)), 0o600))
	}
	u.run(exitFailed, "watch", "list").says("database is damaged", upkeep.RepairCommand)
	u.run(exitFailed, "store", "check").prints("database is damaged", upkeep.RepairCommand)
	u.run(0, "store", "repair").prints("0 faults")
	u.run(0, "watch", "list").prints("shelter")
}
