package main

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"factflow/internal/testenv"
	"factflow/internal/watch"
)

var replay = flag.Bool("replay", false, "replay whole incidents through a watch, which takes minutes")

// incident is how an incident's files arrive, and what they mean for some claims. The labels are model-written.
type incident struct {
	// Ticks has the files that arrive before each tick. A log that is still growing has the heading at which it ends so far.
	Ticks  []map[string]string
	Claims []struct {
		// Claim is its text, or else ID names it in the incident's own file of claims.
		Claim, ID string
		// Changes has the ticks, counted from 1, whose files change the answer, and Touched those whose files only speak of it.
		Changes, Touched []int
	}
}

// alerted counts pairs of a claim and a tick, and those with an event.
type alerted struct{ told, all int }

func (a *alerted) count(told bool) {
	a.all++
	if told {
		a.told++
	}
}

func TestReplayedIncidentsAlertOnChangesAndOnLittleElse(t *testing.T) {
	if !*replay {
		t.Skip("give -replay to run it")
	}
	for _, name := range []string{"pellam-coastal-storm", "ashbury-main-break", "verrick-plant-fire"} {
		t.Run(name, func(t *testing.T) {
			replayIncident(t, name, filepath.Join(testenv.Root(t), "training/calibration", name, "sources"))
		})
	}
	t.Run("county", func(t *testing.T) {
		county := testenv.Shared(t, "data/county")
		replayIncident(t, "county", filepath.Join(county, "sources"),
			"--claims", filepath.Join(county, "incoming/watch.csv"), "--time-zone", "America/Chicago")
	})
}

func replayIncident(t *testing.T, name, sources string, args ...string) {
	data, err := os.ReadFile(filepath.Join("testdata/replay", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	var in incident
	if err := json.Unmarshal(data, &in); err != nil {
		t.Fatal(err)
	}
	for _, c := range in.Claims {
		if c.Claim != "" {
			args = append(args, c.Claim)
		}
	}
	u, watched := newUser(t), t.TempDir()
	u.serve()
	arrive(t, in.Ticks[0], sources, watched)
	u.run(0, append([]string{"watch", "create", name, "--source", watched, "--every", "1000d", "--paused"}, args...)...)
	u.tick(0, name)

	var changes, untouched alerted
	for _, files := range in.Ticks[1:] {
		arrive(t, files, sources, watched)
		tick := u.tick(0, name)
		for _, c := range in.Claims {
			isAbout := func(e watch.Event) bool { return e.New != nil && (e.Claim == c.Claim || e.ClaimID == c.ID) }
			told := slices.ContainsFunc(tick.Events, isAbout)
			switch {
			case slices.Contains(c.Changes, tick.Number):
				changes.count(told)
				if !told {
					t.Logf("tick %d was silent on %q", tick.Number, c.Claim+c.ID)
				}
			case !slices.Contains(c.Touched, tick.Number):
				untouched.count(told)
				if told {
					t.Logf("tick %d told of the untouched %q", tick.Number, c.Claim+c.ID)
				}
			}
		}
	}
	t.Logf("alerted on %d of %d changes, and on %d of %d claims that the new files do not touch (%.0f %%)",
		changes.told, changes.all, untouched.told, untouched.all, 100*float64(untouched.told)/float64(untouched.all))
	if changes.told < changes.all {
		t.Error("a change went without an alert")
	}
	if 100*untouched.told > 15*untouched.all {
		t.Error("over 15 % of the untouched claims were alerted")
	}
}

// arrive copies files into the watched folder, each up to its heading if it has one.
func arrive(t *testing.T, files map[string]string, from, to string) {
	t.Helper()
	for name, heading := range files {
		data, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			t.Fatal(err)
		}
		text := string(data)
		if heading != "" {
			text, _, _ = strings.Cut(text, heading)
		}
		if err := os.WriteFile(filepath.Join(to, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
