package upkeep_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"factflow/internal/audit"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/internal/upkeep"
	"factflow/storage"
)

// everything lets go of all that can go.
func everything() upkeep.Policy {
	later := time.Now().Add(time.Hour)
	return upkeep.Policy{Before: later, Spare: later}
}

func TestAPruneKilledAtAnyMomentLeavesNoFaultAndIsFinishedByTheNext(t *testing.T) {
	testenv.Slow(t)
	ctx, whole := t.Context(), newFixture(t)
	undisturbed := whole.clone(t)
	must(upkeep.Prune(ctx, undisturbed.Store, everything()))
	for changes := 1; ; changes++ {
		f := whole.clone(t)
		_, err := upkeep.Prune(ctx, killedAfter(f.Store, changes), everything())
		if !errors.Is(err, errKilled) {
			must(0, err)
			break
		}
		wantClean(t, f.Store)
		equal(t, "unfinished runs", len(must(run.Unfinished(ctx, f.Store))), 0)
		must(upkeep.Prune(ctx, f.Store, upkeep.Policy{Spare: everything().Spare})) // which by itself would keep every run
		equal(t, "what is left", names(t, f.Store), names(t, undisturbed.Store))
	}
}

func TestARestoreKilledAtAnyMomentIsToldAndFinishedByTheNext(t *testing.T) {
	testenv.Slow(t)
	ctx, whole := t.Context(), newFixture(t)
	file, all := saved(t, whole.backup()), names(t, whole.Store)
	random := rand.New(rand.NewPCG(*seed, 2))
	for range 4 {
		to := emptyInstallation(t)
		dying := to
		dying.Store = killedAfter(to.Store, random.IntN(len(all)/2))
		if _, err := dying.Restore(ctx, file); !errors.Is(err, errKilled) {
			t.Fatalf("got %v", err)
		}
		faults := must(upkeep.Check(ctx, to.Store)).Faults
		if len(faults) != 1 || faults[0].Remedy != "factflow store restore "+file {
			t.Errorf("the check found %v", faults)
		}
		if _, err := upkeep.StoreID(ctx, to.Store); err == nil {
			t.Error("the store can be opened")
		}
		must(audit.LoadKey(to.Key)) // a key of the home's own
		equal(t, "files set aside", len(must(to.Restore(ctx, file)).SetAside), 1)
		equal(t, "the key", must(audit.LoadKey(to.Key)), whole.key)
		equal(t, "the objects", names(t, to.Store), all)
		wantClean(t, to.Store)
	}
}

func TestARestoreTakesOverAStoreThatWasOnlyOpened(t *testing.T) {
	ctx, whole, to := t.Context(), newFixture(t), emptyInstallation(t)
	file := saved(t, whole.backup())
	must(upkeep.StoreID(ctx, to.Store))
	server := must(storage.Enter(ctx, to.Store))
	if _, err := to.Restore(ctx, file); err == nil {
		t.Fatal("a store that a process has open got another id")
	}
	server.Leave()
	must(to.Restore(ctx, file))
	equal(t, "the id", must(store.StoreID(ctx, to.Store)), whole.id)
}

func TestARestoreIntoAStoreInUseRefusesAnotherKey(t *testing.T) {
	f := newFixture(t)
	file := saved(t, f.backup())
	must(0, os.Remove(f.Key))
	must(audit.LoadKey(f.Key))
	_, err := f.Restore(t.Context(), file)
	if err == nil {
		t.Fatal("the wrong key was kept without a word")
	}
	testenv.Holds(t, err.Error(), f.Key, "move it away")
}

func TestABackupIsWholeWheneverAPruneComes(t *testing.T) {
	testenv.Slow(t)
	ctx, whole := t.Context(), newFixture(t)
	random := rand.New(rand.NewPCG(*seed, 3))
	for range 10 {
		f := whole.clone(t)
		reads, changes := random.IntN(len(names(t, whole.Store))/2), random.IntN(40)
		watched := f.Installation
		watched.Store = intercepted{f.Store, func(string, string) error {
			reads--
			if reads != -1 {
				return nil
			}
			if _, err := upkeep.Prune(ctx, killedAfter(f.Store, changes), everything()); !errors.Is(err, errKilled) {
				return err
			}
			return nil
		}}
		var b bytes.Buffer
		must(watched.Write(ctx, &b))
		to := emptyInstallation(t)
		must(to.Restore(ctx, saved(t, b.Bytes())))
		wantClean(t, to.Store)
		equal(t, "unfinished runs", len(must(run.Unfinished(ctx, to.Store))), 0)
	}
}

func TestABackupFailsIfAPruneTakesWhatItsWatchStartsFrom(t *testing.T) {
	f, done := newFixture(t), false
	watched := f.Installation
	watched.Store = intercepted{f.Store, func(_, name string) error {
		if strings.HasPrefix(name, "runs/") && !done {
			done = true
			f.tick(closed)
			must(upkeep.Prune(t.Context(), f.Store, everything()))
		}
		return nil
	}}
	_, err := watched.Write(t.Context(), io.Discard)
	if err == nil {
		t.Fatal("the backup has a watch that cannot tick")
	}
	testenv.Holds(t, err.Error(), f.ticks[2].Run, "again")
}

func TestPruneSkipsADamagedManifestAndKeepsWhatItMayNeed(t *testing.T) {
	f := newFixture(t)
	manifest := run.ManifestName(f.check.ID)
	f.truncate(manifest)
	freed := must(upkeep.Prune(t.Context(), f.Store, everything()))
	equal(t, "removed runs", freed.Runs, []string{f.ticks[1].Run, f.ticks[0].Run})
	fault := upkeep.Fault{Object: manifest, Problem: storage.ErrDamaged.Error(), Remedy: upkeep.RepairCommand}
	equal(t, "skipped", freed.Skipped, []upkeep.Fault{fault})
	equal(t, "lost", f.repair(nil).Health.Lost, nil)
}

func TestPruneKeepsATickThatIsNotConcludedYet(t *testing.T) {
	f := newFixture(t)
	r := f.request()
	r.Watch, r.Tick = "helene", run.Tick{WatchID: "W1", Number: 4}
	f.finish(r, closed)
	if slices.Contains(must(upkeep.Prune(t.Context(), f.Store, everything())).Runs, r.ID) {
		t.Error("the run was removed")
	}
}

func TestPruneKeepsThePartsOfAValueThatIsReused(t *testing.T) {
	const list store.Format[storage.Ref] = "list/1"
	for _, when := range []string{"before the prune", "during it"} {
		t.Run(when, func(t *testing.T) {
			ctx, s := t.Context(), testenv.Store(t)
			part := must(storage.Put(ctx, s, "text/1", []byte("part")))
			value := must(list.Put(ctx, s, part))
			for _, name := range names(t, s) {
				must(0, os.Chtimes(filepath.Join(s.String(), name), time.Time{}, time.Now().AddDate(0, 0, -1)))
			}
			if when == "before the prune" {
				must(storage.Exists(ctx, s, value))
			}
			reusing := intercepted{s, func(verb, _ string) (err error) {
				if verb == "remove" {
					_, err = storage.Exists(ctx, s, value)
				}
				return err
			}}
			must(upkeep.Prune(ctx, reusing, upkeep.Policy{Spare: upkeep.SafeSpare(time.Now())}))
			equal(t, "the part is kept", must(s.Has(ctx, artifact(part))), true)
		})
	}
}
