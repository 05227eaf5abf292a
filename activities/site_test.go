package activities

import (
	"os"
	"path/filepath"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/publish"
	"factflow/internal/testenv"
	"factflow/internal/testenv/watched"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
)

func TestATickWithdrawsAnAnswerFromItsFolderOrSaysThatItCouldNot(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	w, folder := watched.New(t, testenv.Store(t), "flood", "The shelter is open."), t.TempDir()
	w.Receivers = []notify.Secret{{Name: "env:HOOK"}}
	w.Save()
	a := Watcher{Store: w.Store, Sites: publish.Registry{Store: w.Store, File: filepath.Join(t.TempDir(), "published.json")}}
	tick := func(verdict fact.Verdict) (summaries []string) {
		deliveries, err := a.Conclude(t.Context(), ConcludeInput{Run: w.Run(verdict).ID})
		must(err)
		for _, d := range deliveries {
			alert, err := watch.AlertFormat.Get(t.Context(), w.Store, d.Alert)
			must(err)
			summaries = append(summaries, alert.Summary)
		}
		return summaries
	}
	tick(fact.Supported)
	w.Answer("It is open all night.")
	_, err := a.Sites.Publish(t.Context(), w.Watch, publish.Folder(folder), "", true)
	must(err)

	if alerts := tick(fact.Refuted); len(alerts) != 1 {
		t.Errorf("the alerts are %q, want the tick's own", alerts)
	}
	index, err := os.ReadFile(filepath.Join(folder, "index.html"))
	must(err)
	testenv.Holds(t, string(index), "being checked again")

	w.Answer("It has closed.")
	must(os.RemoveAll(folder))
	alerts := tick(fact.Supported)
	if len(alerts) != 2 {
		t.Fatalf("the alerts are %q, want the tick's own and one on the site", alerts)
	}
	testenv.Holds(t, alerts[1], "may still be shown an answer that is withdrawn", "no longer there")
}
