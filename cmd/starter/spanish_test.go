package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func TestAnEnglishUpdateAlertsOnClaimsInBothLanguages(t *testing.T) {
	t.Parallel()
	const (
		english, spanish = "The Harvey shelter is open.", "El refugio de Harvey está abierto."
		boil, flyer      = "Residents of Easton must boil their water.", "Los residentes de Easton deben hervir el agua."
		update           = "The Harvey shelter is closed."
	)
	dir := testenv.Folder(t, map[string]string{"notice-2024-10-01.txt": english, "aviso-2024-10-01.txt": flyer})
	add := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	u := newUser(t)
	u.run(0, "watch", "create", "shelter", english, spanish, boil, "--source", dir, "--every", "1h", "--paused")
	if o := u.tick(0, "shelter"); o.Verdicts[fact.Supported] != 3 {
		t.Fatalf("the first verdicts are %v, want all supported", o.Verdicts)
	}
	u.run(0, "watch", "show", "shelter").prints(flyer)

	add("update-2024-10-02.txt", update)
	type alert struct {
		Kind     watch.Kind
		Verdict  fact.Verdict
		Evidence string
	}
	got := map[string]alert{}
	for _, e := range u.tick(0, "shelter").Events {
		got[e.Claim] = alert{e.Kind, e.New.Verdict, e.New.Evidence[0].Text}
	}
	outdated := alert{watch.VerdictChanged, fact.Outdated, update}
	if diff := cmp.Diff(map[string]alert{english: outdated, spanish: outdated}, got); diff != "" {
		t.Errorf("alerts (-want +got):\n%s", diff)
	}

	add("aviso-2024-10-03.txt", spanish)
	if events := u.tick(0, "shelter").Events; len(events) > 0 {
		t.Errorf("a late translation of the first notice is told as %+v", events)
	}
}
