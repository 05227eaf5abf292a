package app

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/config"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/finetune"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/internal/store"
	"factflow/internal/testenv"
)

func TestTheZeroCallerIsRefusedTheServersSources(t *testing.T) {
	f := newFixture(t, config.Config{})
	f.Config.Secrets.Set("FEED", "https://news.test/feed")
	const unnamed = "cannot be named"
	for name, c := range map[string]struct{ source, why string }{
		"a file":                 {filepath.Join(f.private, "notes.txt"), unnamed},
		"a folder":               {f.private, unnamed},
		"a file that is missing": {filepath.Join(f.private, "missing.txt"), unnamed},
		"a relative path":        {"app.go", unnamed},
		"a file URL":             {"file://" + f.private, unnamed},
		"an offer by its path":   {f.Checks.Offers()[0].Source, unnamed},
		"a path under an offer":  {"bulletins/release.txt", unnamed},
		"a variable":             {"env:FEED", unnamed},
		"a variable in capitals": {" ENV:FEED", unnamed},
		"a private address":      {f.site.URL, "private"},
		"credentials":            {"https://ann:secret@news.test/feed", "holds credentials"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := f.Checks.New(t.Context(), Caller{}, checkOf(c.source))
			wantRefusal(t, err, c.why)
			_, err = f.Checks.Submit(t.Context(), Caller{}, checkOf(c.source), run.Key{})
			wantRefusal(t, err, c.why)
			_, err = f.Checks.NewScrape(t.Context(), Caller{}, Sources{Names: []string{c.source}})
			wantRefusal(t, err, c.why)
			_, err = f.Watches.Create(t.Context(), Caller{}, "shelter", watchOf(c.source))
			wantRefusal(t, err, c.why)
		})
	}
	if ids := f.runIDs(); len(ids) > 0 {
		t.Errorf("the refusals left the runs %q", ids)
	}
}

func TestTheZeroCallerIsRefusedTheServersModelsAndSecrets(t *testing.T) {
	f := newFixture(t, config.Config{})
	variable, private := "env:HOOK", f.site.URL
	for name, c := range map[string]struct {
		change WatchChange
		why    string
	}{
		"an embedder":               {WatchChange{EmbedModel: f.private}, "models cannot be named"},
		"a reranker":                {WatchChange{RerankModel: "some/reranker"}, "models cannot be named"},
		"a verifier":                {WatchChange{VerifyModel: "ours"}, "models cannot be named"},
		"a variable as a receiver":  {WatchChange{Receivers: []string{variable}}, "variables cannot be named"},
		"a variable as the secret":  {WatchChange{Signing: &variable}, "variables cannot be named"},
		"a variable as a heartbeat": {WatchChange{Heartbeat: &variable}, "variables cannot be named"},
		"a private receiver":        {WatchChange{Receivers: []string{private}}, "private"},
		"a private heartbeat":       {WatchChange{Heartbeat: &private}, "private"},
	} {
		t.Run(name, func(t *testing.T) {
			usual := watchOf("bulletins")
			c.change.Claims, c.change.Sources, c.change.Schedule = usual.Claims, usual.Sources, usual.Schedule
			_, err := f.Watches.Create(t.Context(), Caller{}, "shelter", c.change)
			wantRefusal(t, err, c.why)
		})
	}
	t.Run("a head", func(t *testing.T) {
		opts := checkOf("bulletins")
		opts.Head = run.NewID(run.Experiment)
		_, err := f.Checks.New(t.Context(), Caller{}, opts)
		wantRefusal(t, err, "models cannot be named")
	})
	t.Run("an experiment", func(t *testing.T) {
		_, err := f.Lab.NewExperiment(t.Context(), Caller{}, experiment.Spec{}, Sources{})
		wantRefusal(t, err, "cannot be named")
	})
	t.Run("a training", func(t *testing.T) {
		_, err := f.Lab.NewTraining(t.Context(), Caller{}, TrainOptions{Spec: finetune.Defaults(finetune.QA)})
		wantRefusal(t, err, "cannot be named")
	})
}

// guardedCrawls tells of each of a run's crawls whether its stored plan is guarded.
func (f *fixture) guardedCrawls(r run.Request) (guarded []bool) {
	f.t.Helper()
	for _, ref := range r.Crawls {
		step, err := store.Format[struct{ Plan crawl.Plan }]("crawl-step/1").Get(f.t.Context(), f.Store, ref)
		f.must(err)
		guarded = append(guarded, step.Plan.Guarded)
	}
	return guarded
}

func TestOnlyARestrictedCallersAddressesAreGuarded(t *testing.T) {
	const feed = `<rss version="2.0"><channel><title>News</title>
		<item><title>The shelter is open.</title><link>https://news.test/shelter</link></item></channel></rss>`
	for name, caller := range map[string]Caller{"zero": {}, "with a token": {Name: "desk"}, "command line": commandLine()} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, config.Config{})
			want := caller.Restricted()
			sources := Sources{Names: []string{"https://news.test/feed"}, Uploads: []source.Upload{{Name: "feed.xml", Content: []byte(feed)}}}
			sources.FollowLinks = true
			r := f.request(f.Checks.NewScrape(t.Context(), caller, sources))
			if diff := cmp.Diff([]bool{want, want}, f.guardedCrawls(r)); diff != "" {
				t.Errorf("the URL and the links of the upload (-want +got):\n%s", diff)
			}

			change := watchOf("https://news.test/feed")
			change.Receivers, change.Heartbeat = []string{"https://hooks.test/alerts"}, new("https://hooks.test/beat")
			w, err := f.Watches.Create(t.Context(), caller, "shelter", change)
			f.must(err)
			if diff := cmp.Diff([]bool{want, want, want}, []bool{len(w.Guarded) == 1, w.Receivers[0].Guarded, w.Heartbeat.Guarded}); diff != "" {
				t.Errorf("the watch's source, receiver and heartbeat (-want +got):\n%s", diff)
			}
		})
	}
}

func TestTheZeroCallerUsesTheSharedQueuesEvenWithoutWorkers(t *testing.T) {
	f := newFixture(t, config.Config{})
	scrape := Sources{Names: []string{"fema:4819"}}
	own := f.request(f.Checks.NewScrape(t.Context(), commandLine(), scrape))
	if own.Queues != run.OwnQueues(own.ID) {
		t.Errorf("the command line got %+v", own.Queues)
	}
	if r := f.request(f.Checks.NewScrape(t.Context(), Caller{}, scrape)); r.Queues != sharedQueues() {
		t.Errorf("a scrape got %+v", r.Queues)
	}
	f.must(run.Finish(t.Context(), f.Store, run.Manifest{Request: own, Status: run.Completed}))
	if r := f.request(f.Runs.NewReproduction(t.Context(), Caller{}, own.ID)); r.Queues != sharedQueues() {
		t.Errorf("a reproduction got %+v", r.Queues)
	}
}

func TestTheZeroCallerUsesAnOfferByItsName(t *testing.T) {
	f := newFixture(t, config.Config{})
	r := f.request(f.Checks.New(t.Context(), Caller{}, checkOf(" Bulletins ")))
	files, err := run.SnapshotsFormat.Get(t.Context(), f.Store, r.Files)
	f.must(err)
	if len(files) != 1 || !strings.HasSuffix(files[0].Name, "release.txt") {
		t.Errorf("the files are %+v", files)
	}
}

func TestTheZeroCallerKeepsWhatAWatchHasButAddsNoFile(t *testing.T) {
	f := newFixture(t, config.Config{})
	change := watchOf(f.private)
	change.Receivers = []string{"env:HOOK"}
	_, err := f.Watches.Create(t.Context(), commandLine(), "shelter", change)
	f.must(err)

	change.Sources = append(change.Sources, "fema:4819")
	change.Ranks = []string{"app.go"}
	w, err := f.Watches.Update(t.Context(), Caller{}, "shelter", change)
	f.must(err)
	if diff := cmp.Diff([]string{f.private, "fema:4819"}, w.Sources); diff != "" {
		t.Errorf("the sources (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]string{"app.go"}, w.Decision.Ranks); diff != "" {
		t.Errorf("a rank was looked up among the server's files (-want +got):\n%s", diff)
	}
	_, err = f.Watches.Update(t.Context(), Caller{}, "shelter", WatchChange{Sources: []string{filepath.Join(f.private, "notes.txt")}})
	wantRefusal(t, err, "cannot be named")
}

func TestTheActorIsTheTokensNameOrElseTheUser(t *testing.T) {
	f := newFixture(t, config.Config{})
	if r := f.request(f.Checks.New(t.Context(), Caller{Name: "Duty desk"}, checkOf("bulletins"))); r.Actor != "Duty desk" {
		t.Errorf("the actor is %q", r.Actor)
	}
	testenv.Holds(t, f.request(f.Checks.New(t.Context(), Caller{}, checkOf("bulletins"))).Actor, "@")
}
