package upkeep_test

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/host/auth"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/testenv"
	"factflow/internal/upkeep"
	"factflow/internal/watch"
	"factflow/storage"
)

var seed = flag.Uint64("seed", 20, "of the damage, and of the moments at which work is killed")

// leavesNoTrace reports whether nothing else in a store tells that the object was there.
func leavesNoTrace(name string) bool {
	parts := []string{"/seals/", "cache/", "reviews/", "request-keys/", "tokens/revoked/", "run-index/complete"}
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}

var formatName = regexp.MustCompile(`^\{"format":"[^"]+`)

func TestEachKindOfDamagedOrMissingObjectIsNamedAndRepaired(t *testing.T) {
	testenv.Slow(t)
	whole := newFixture(t)
	backup := objectsIn(whole.backup())
	random := rand.New(rand.NewPCG(*seed, 1))
	byKind := map[string][]string{}
	for _, name := range names(t, whole.Store) {
		kind := strings.Split(name, "/")[0] + " " + string(formatName.Find(whole.read(name)))
		byKind[kind] = append(byKind[kind], name)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		for _, harm := range []string{"changed", "cut", "removed"} {
			name := byKind[kind][random.IntN(len(byKind[kind]))]
			original := whole.read(name)
			at, bit, hasBackup := random.IntN(len(original)), byte(1)<<random.IntN(5), random.IntN(3) == 0
			if harm == "removed" && leavesNoTrace(name) {
				continue
			}
			t.Run(harm+" "+name, func(t *testing.T) {
				f := whole.clone(t)
				switch harm {
				case "changed":
					f.write(name, slices.Concat(original[:at], []byte{original[at] ^ bit}, original[at+1:]))
				case "cut":
					f.write(name, original[:at])
				default:
					must(0, os.Remove(f.path(name)))
				}
				faults := must(upkeep.Check(t.Context(), f.Store)).Faults
				if !slices.ContainsFunc(faults, func(f upkeep.Fault) bool { return f.Object == name && f.Remedy == upkeep.RepairCommand }) {
					t.Fatalf("the check found %v", faults)
				}
				if hasBackup {
					f.repair(backup)
					equal(t, "lost in spite of the backup", wantClean(t, f.Store).Lost, nil)
				} else {
					f.repair(nil)
					wantClean(t, f.Store)
				}
				f.wantWorking()
			})
		}
	}
}

func TestAWatchGoesOnWhicheverPartOfAManifestIsLost(t *testing.T) {
	whole := newFixture(t)
	parts := slices.DeleteFunc(names(t, whole.Store), func(name string) bool {
		return !strings.HasPrefix(string(whole.read(name)), `{"format":"part/1"`)
	})
	if len(parts) == 0 {
		t.Fatal("the ticks share no part")
	}
	for _, name := range parts {
		f := whole.clone(t)
		f.truncate(name)
		f.repair(nil)
		f.wantWorking()
	}
}

// wantWorking asserts what must hold after any repair: the id, the lock on the console, and a watch that sees a change.
func (f *fixture) wantWorking() {
	t, ctx := f.t, f.t.Context()
	equal(t, "the store's id", must(store.StoreID(ctx, f.Store)), f.id)
	equal(t, "unfinished runs", len(must(run.Unfinished(ctx, f.Store))), 0)
	authenticator := must(auth.NewAuthenticator(f.Store, []byte("key")))
	equal(t, "the console is locked", must(authenticator.Locked(ctx)), true)
	if _, err := authenticator.Token(ctx, f.revoked); !errors.Is(err, auth.ErrRefused) {
		t.Errorf("the revoked token gave %v", err)
	}
	must(watch.Look(ctx, f.Store, must(watch.Load(ctx, f.Store, "helene"))))
	f.tick(opened)
	events := f.tick(closed).Events
	if !slices.ContainsFunc(events, func(e watch.Event) bool { return e.Kind == watch.VerdictChanged }) {
		t.Errorf("the watch's next change gave %v", events)
	}
	wantClean(t, f.Store)
}

func TestWhatTheStoreItselfCanTellComesBackExactly(t *testing.T) {
	whole := newFixture(t)
	last := whole.ticks[2]
	for what, name := range map[string]string{
		"the id":           store.IdentityName,
		"a manifest":       run.ManifestName(whole.check.ID),
		"a request":        run.RequestName(whole.check.ID),
		"a link":           watch.LinkName("W1", 2),
		"the last link":    watch.LinkName("W1", 3),
		"a tick":           artifact(last.Ref),
		"a watch's claims": artifact(whole.check.Claims[0]),
		"a state":          artifact(last.State),
	} {
		t.Run(what, func(t *testing.T) {
			f := whole.clone(t)
			f.truncate(name)
			equal(t, "lost", f.repair(nil).Health.Lost, nil)
			equal(t, "content", string(f.read(name)), string(whole.read(name)))
		})
	}
}

func TestOneWrongByteIsPutRightWhereverItIs(t *testing.T) {
	whole := newFixture(t)
	name := watch.RevisionName("helene", 2)
	original := whole.read(name)
	for _, at := range []int{0, 3, 12, 17, 40, 104, 115, len(original) / 2, len(original) - 2, len(original) - 1} {
		whole.write(name, slices.Concat(original[:at], []byte{original[at] ^ 2}, original[at+1:]))
		whole.repair(nil)
		equal(t, "content", string(whole.read(name)), string(original))
	}
}

func TestALossStaysOnRecordUntilABackupBringsItBack(t *testing.T) {
	f := newFixture(t)
	backup, results := objectsIn(f.backup()), artifact(f.check.Results[0])
	f.truncate(results)
	f.repair(nil)
	lost := wantClean(t, f.Store).Lost
	if len(lost) != 1 {
		t.Fatalf("lost %v", lost)
	}
	equal(t, "the loss", []string{lost[0].Object, lost[0].Actor}, []string{results, "ann"})
	equal(t, "what was set aside", len(must(f.Store.List(t.Context(), "set-aside/"))), 1)

	f.repair(backup)
	equal(t, "lost", wantClean(t, f.Store).Lost, nil)
	must(run.ResultsFormat.Get(t.Context(), f.Store, f.check.Results[0]))
}

func TestAWatchThatLosesItsLastRevisionGoesBackPaused(t *testing.T) {
	f := newFixture(t)
	f.truncate(watch.RevisionName("helene", 2))
	equal(t, "paused", f.repair(nil).Paused, []string{"helene"})
	w := must(watch.Load(t.Context(), f.Store, "helene"))
	equal(t, "the watch", []any{w.ID, w.Revision, w.Paused}, []any{"W1", 3, true})
}

func TestAWatchThatLosesEveryRevisionComesBackFromALaterBackup(t *testing.T) {
	f := newFixture(t)
	backup := objectsIn(f.backup())
	f.truncate(watch.RevisionName("helene", 1))
	f.truncate(watch.RevisionName("helene", 2))
	f.repair(nil)
	if _, err := watch.Load(t.Context(), f.Store, "helene"); !errors.Is(err, fact.ErrNotFound) {
		t.Fatalf("the lost watch gave %v", err)
	}
	f.repair(backup)
	f.wantWorking()
}

func TestAWatchThatLosesItsLastRunStillTellsTheNextChange(t *testing.T) {
	f := newFixture(t)
	must(0, os.RemoveAll(f.path("runs/"+f.ticks[2].Run)))
	f.repair(nil)
	events := f.tick(closed).Events
	if len(events) == 0 || events[0].Kind != watch.VerdictChanged {
		t.Errorf("got %v", events)
	}
	must(0, watch.EachTick(t.Context(), f.Store, "W1", 5, func(int, []byte) error { return nil }))
}

func TestAForgedManifestGivesWayToTheSignedOne(t *testing.T) {
	f := newFixture(t)
	name := run.ManifestName(f.check.ID)
	signed, forged := f.read(name), f.check
	forged.Actor = "someone else"
	must(0, storage.Delete(t.Context(), f.Store, name))
	must(0, run.Finish(t.Context(), f.Store, forged))
	f.repair(nil)
	equal(t, "the manifest", string(f.read(name)), string(signed))
}

func TestAStoreKeepsItsIDWithoutTheRecord(t *testing.T) {
	f := newFixture(t)
	f.truncate(store.IdentityName)
	equal(t, "with a damaged record", must(upkeep.StoreID(t.Context(), f.Store)), f.id)
	must(0, os.Remove(f.path(store.IdentityName)))
	equal(t, "with none", must(upkeep.StoreID(t.Context(), f.Store)), f.id)
}
