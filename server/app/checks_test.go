package app

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/check"
	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

func TestACheckGetsTheModelsOfItsPipelineAndNoOthers(t *testing.T) {
	f := newFixture(t, config.Config{
		EmbedModel: "our/embed", RerankModel: "our/rerank", ExtractModel: "our/extract", VerifyModel: "our/verify", SecondModel: "our/second",
		MultilingualRerankModel: "any/rerank", MultilingualVerifyModel: "any/verify",
	})
	for name, c := range map[string]struct {
		search check.Search
		want   []string
	}{
		"default":  {check.Search{}, []string{"our/embed", "our/rerank", "our/verify", "any/rerank", "any/verify"}},
		"fast":     {check.Search{Preset: check.Fast}, []string{"our/rerank", "our/verify", "any/rerank", "any/verify"}},
		"accurate": {check.Search{Preset: check.Accurate}, []string{"our/embed", "our/rerank", "our/verify", "our/second", "any/rerank", "any/verify"}},
		"bm25":     {check.Search{Retriever: check.BM25}, []string{"our/verify", "any/verify"}},
		"qa":       {check.Search{Retriever: check.QA}, []string{"our/extract", "our/verify", "any/verify"}},
	} {
		opts := checkOf("bulletins")
		opts.Pipeline.Search = c.search
		r := f.request(f.Checks.New(t.Context(), Caller{}, opts))
		var got []string
		for _, job := range r.Models.Jobs() {
			got = append(got, job.Spec.Checkpoint.Name)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestEveryRoleInTheTablesHasAConfiguredModel(t *testing.T) {
	f := newFixture(t, config.Config{})
	for _, retriever := range check.Retrievers() {
		for _, verifier := range check.Verifiers() {
			p, err := check.Pipeline{Search: check.Search{Retriever: retriever, Preset: check.Accurate}, Verifier: verifier}.Complete()
			f.must(err)
			if _, err := f.Models.choose(t.Context(), nil, p); err != nil {
				t.Errorf("%s: %v", p.Name(), err)
			}
		}
	}
}

func TestTheUsualRolesAreTheDefaultsAndThoseThatThePresetAdds(t *testing.T) {
	usual := []check.Role{check.Embed, check.Rerank, check.RerankMultilingual, check.Verify, check.VerifyMultilingual}
	for preset, want := range map[string][]check.Role{"default": usual, "fast": usual, "accurate": append(usual, check.Reread)} {
		if diff := cmp.Diff(want, newFixture(t, config.Config{Preset: preset}).Models.UsualRoles()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", preset, diff)
		}
	}
}

func TestACheckThatCannotRunIsRefused(t *testing.T) {
	f := newFixture(t, config.Config{}).withSharedWorkers()
	for why, change := range map[string]func(*CheckOptions){
		"is for `eval`":           func(o *CheckOptions) { o.Pipeline.Retriever = check.Given },
		"a head is for":           func(o *CheckOptions) { o.Pipeline.Verifier, o.Head = check.NLI, "some" },
		"has to be trained first": func(o *CheckOptions) { o.Pipeline.Verifier = check.DisC },
		"from 0 to 1":             func(o *CheckOptions) { o.MinConfidence = 80 },
		"--state narrows":         func(o *CheckOptions) { o.Sources.State = "OH" },
		"pass through Temporal":   func(o *CheckOptions) { o.Sources.Names = []string{"https://ann:secret@news.test/feed"} },
	} {
		t.Run(why, func(t *testing.T) {
			opts := checkOf(f.private)
			change(&opts)
			_, err := f.Checks.New(t.Context(), commandLine(), opts)
			wantRefusal(t, err, why)
		})
	}
}

func TestOnlyAFewClaimsTakeTheUrgentQueue(t *testing.T) {
	f := newFixture(t, config.Config{}).withSharedWorkers()
	for claims, want := range map[int]string{1: run.UrgentQueue, 16: run.UrgentQueue, 17: run.GPUQueue} {
		opts := checkOf(f.private)
		opts.Claims = slices.Repeat(oneClaim(), claims)
		if r := f.request(f.Checks.New(t.Context(), commandLine(), opts)); r.Queues.GPU != want {
			t.Errorf("%d claims went to %s, want %s", claims, r.Queues.GPU, want)
		}
	}
}

func TestTheCallerHearsOfAClaimInAnotherLanguage(t *testing.T) {
	f := newFixture(t, config.Config{})
	var notices []string
	opts := checkOf("bulletins")
	opts.Claims[0].Text = "Les habitants de l'Illinois ont jusqu'au 13 décembre pour demander une aide"
	f.request(f.Checks.New(t.Context(), Caller{OnNotice: func(notice string) { notices = append(notices, notice) }}, opts))
	testenv.Holds(t, strings.Join(notices, "\n"), "1 (French)")
}

func TestSubmitsWithOneKeyStartOneRun(t *testing.T) {
	f := newFixture(t, config.Config{})
	key := run.Key{Actor: "desk", Name: "once", Request: "the check"}
	ids := make([]string, cap(f.Checks.slots))
	var clients sync.WaitGroup
	for i := range ids {
		clients.Go(func() {
			var err error
			ids[i], err = f.Checks.Submit(t.Context(), Caller{}, checkOf("bulletins"), key)
			if err != nil {
				t.Error(err)
			}
		})
	}
	clients.Wait()
	if diff := cmp.Diff(f.runIDs(), slices.Compact(ids)); diff != "" {
		t.Errorf("the runs (-stored +returned):\n%s", diff)
	}
	if queue := f.temporal.workflows[ids[0]].queue; queue != run.CPUQueue {
		t.Errorf("the workflow is on %s", queue)
	}
	key.Request = "another check"
	if _, err := f.Checks.Submit(t.Context(), Caller{}, checkOf("bulletins"), key); !errors.Is(err, fact.ErrConflict) {
		t.Errorf("the key with another request gave %v", err)
	}
}

func TestSubmitIsBusyUntilACheckEnds(t *testing.T) {
	f := newFixture(t, config.Config{})
	submit := func(source string) (string, error) {
		return f.Checks.Submit(t.Context(), Caller{}, checkOf(source), run.Key{})
	}
	_, err := submit(f.private) // a refusal takes no slot
	wantRefusal(t, err, "cannot be named")
	first := f.request(submit("bulletins"))
	f.request(submit("bulletins"))
	if _, err := submit("bulletins"); !errors.Is(err, ErrBusy) {
		t.Fatalf("the third check gave %v", err)
	}
	f.must(f.Runs.Stop(t.Context(), Caller{}, first.ID))
	testenv.Eventually(t, "a free slot", func() bool {
		_, err := submit("bulletins")
		return err == nil
	})
}

func TestOffersThatCannotBeServedAreRefused(t *testing.T) {
	for why, offers := range map[string][]string{
		"does not exist":          {"missing.txt"},
		"two sources are offered": {"news=fema:news", "News=fema:rumors"},
		"offer it as env:NAME":    {"https://ann:secret@news.test/feed"},
	} {
		_, err := parseOffers(offers, new(config.Secrets).Get)
		wantRefusal(t, err, why)
	}
}
