package watch_test

import (
	"errors"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/storage"
)

func TestANameHasOneSpelling(t *testing.T) {
	equal(t, "name", must(watch.ParseName("  Helene-NC_2.0 ")), "helene-nc_2.0")
	for _, name := range []string{"", "two words", "a/b", "..", "-flag", "niño", strings.Repeat("a", 65)} {
		_, err := watch.ParseName(name)
		refused(t, err, "up to 64 letters")
	}
}

func TestAWatchIsRefusedIfIncompleteOrOverALimit(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*watch.Watch)
		want   string
	}{
		"no claims":          {func(w *watch.Watch) { w.ClaimCount = 0 }, "needs claims"},
		"no sources":         {func(w *watch.Watch) { w.Sources = nil }, "needs claims"},
		"too many claims":    {func(w *watch.Watch) { w.ClaimCount++ }, "at most"},
		"too many sources":   {func(w *watch.Watch) { w.Sources = append(w.Sources, "") }, "at most"},
		"too many receivers": {func(w *watch.Watch) { w.Receivers = append(w.Receivers, notify.Secret{}) }, "at most"},
		"no fail-after":      {func(w *watch.Watch) { w.FailAfter = 0 }, "at least 1"},
		"no schedule":        {func(w *watch.Watch) { w.Schedule = watch.Schedule{} }, "say when"},
		"two schedules":      {func(w *watch.Watch) { w.Schedule.Cron = "0 7 * * *" }, "say when"},
		"six cron fields":    {func(w *watch.Watch) { w.Schedule = watch.Schedule{Cron: "0 0 7 * * *"} }, "five fields"},
		"an unknown zone":    {func(w *watch.Watch) { w.Schedule.Zone = "Mars/Olympus" }, "not a zone's name"},
		"the machine's zone": {func(w *watch.Watch) { w.Schedule.Zone = "Local" }, "not a zone's name"},
	} {
		t.Run(name, func(t *testing.T) {
			w := watch.Watch{
				ClaimCount: 10_000, Sources: make([]string, 1000), Receivers: make([]notify.Secret, 20),
				FailAfter: 1, Schedule: watch.Schedule{Seconds: 60},
			}
			if err := w.Check(); err != nil {
				t.Fatalf("a watch at its limits is refused: %v", err)
			}
			c.change(&w)
			refused(t, w.Check(), c.want)
		})
	}
}

func TestAScheduleIsWordedAsItWasGiven(t *testing.T) {
	for want, schedule := range map[string]watch.Schedule{
		"every 45s":                        {Seconds: 45},
		"every 30m":                        {Seconds: 1800},
		"every 1h30m":                      {Seconds: 5400},
		"every 24h":                        {Seconds: 86400},
		"@daily UTC":                       {Cron: "@daily", Zone: "UTC"},
		"0 7 * * mon-fri America/New_York": {Cron: "0 7 * * mon-fri", Zone: "America/New_York"},
	} {
		equal(t, "words", schedule.String(), want)
		if err := (watch.Watch{ClaimCount: 1, Sources: []string{"fema:news"}, FailAfter: 1, Schedule: schedule}).Check(); err != nil {
			t.Errorf("%s is refused: %v", want, err)
		}
	}
}

func TestEverySaveIsARevisionThatStays(t *testing.T) {
	ctx, s := t.Context(), testenv.Store(t)
	first := must(watch.Save(ctx, s, watch.Watch{Name: "helene", ID: "W1"}, "ann"))
	last := first
	last.Paused = true
	for range 10 { // so that the numbers pass one digit
		last = must(watch.Save(ctx, s, last, "bob"))
	}
	equal(t, "revision", last.Revision, 11)
	equal(t, "actor", last.Actor, "bob")
	equal(t, "the loaded watch", must(watch.Load(ctx, s, " HELENE")), last)
	equal(t, "the first revision", must(watch.Revision(ctx, s, "helene", 1)), first)
}

func TestOfTwoEditsOfOneRevisionTheSecondConflicts(t *testing.T) {
	ctx, s := t.Context(), testenv.Store(t)
	read := must(watch.Save(ctx, s, watch.Watch{Name: "helene", ID: "W1"}, "ann"))
	winner := must(watch.Save(ctx, s, read, "bob"))
	if _, err := watch.Save(ctx, s, read, "cy"); !errors.Is(err, fact.ErrConflict) {
		t.Errorf("got %v, want a conflict", err)
	}
	equal(t, "the stored watch", must(watch.Load(ctx, s, "helene")), winner)
}

func TestADeletedWatchIsOnRecordButNotListed(t *testing.T) {
	ctx, s := t.Context(), testenv.Store(t)
	save := func(w watch.Watch) watch.Watch { return must(watch.Save(ctx, s, w, "ann")) }
	milton := save(save(watch.Watch{Name: "milton", ID: "W1"}))
	helene := save(watch.Watch{Name: "helene", ID: "W2"})
	deleted := save(watch.Watch{Name: "ian", ID: "W3"})
	deleted.Deleted = true
	deleted = save(deleted)

	equal(t, "the list", allWatches(t, s), []watch.Watch{helene, milton})
	equal(t, "the deleted watch's record", must(watch.Latest(ctx, s, "ian")), deleted)
	for _, name := range []string{"ian", "never-made"} {
		if _, err := watch.Load(ctx, s, name); !errors.Is(err, fact.ErrNotFound) {
			t.Errorf("loading %s: got %v, want not found", name, err)
		}
	}
}

func TestOnlyItsOwnHostHasAWatchsFilesAndTypedSecrets(t *testing.T) {
	remote := watch.Watch{Host: "hq", Sources: []string{"fema:news"}}
	local := watch.Watch{Host: "hq", Sources: []string{"fema:news", t.TempDir()}}
	named, typed := notify.Secret{Name: "env:HOOK"}, notify.Secret{Name: "home:ABC"}
	equal(t, "the queue for remote sources", remote.FileQueue(), "watch")
	equal(t, "the queue for a folder", local.FileQueue(), "watch-hq")
	equal(t, "the queue for a variable", remote.QueueFor(named), "watch")
	equal(t, "the queue for a typed secret", remote.QueueFor(named, typed), "watch-hq")
}

// allWatches returns the watches of a store in which every one can be read.
func allWatches(tb testing.TB, s storage.Store) []watch.Watch {
	tb.Helper()
	all, unreadable, err := watch.Survey(tb.Context(), s)
	if err != nil || len(unreadable) > 0 {
		tb.Fatal(err, unreadable)
	}
	return all
}
