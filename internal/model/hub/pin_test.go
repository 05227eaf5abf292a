package hub

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func TestRevisionsArePinnedToTheirCommits(t *testing.T) {
	h, f := newHub(t)
	for name, commit := range map[string]string{repo: firstCommit, repo + "@main": firstCommit, repo + "@refs/pr/7": secondCommit, repo + "@" + secondCommit: secondCommit} {
		c := pin(t, h, name)
		if c.String() != repo+"@"+commit {
			t.Errorf("%s is %s", name, c)
		}
		wantFiles(t, h, c, f.commits[commit])
	}
	if known := h.Known()[len(builtIn()):]; len(known) != 2 {
		t.Errorf("two commits were pinned, and these are known: %v", known)
	}
}

func TestNameKeepsItsMeaningUntilRepinned(t *testing.T) {
	h, f := newHub(t)
	pin(t, h, repo)
	f.change(func() { f.branches["main"] = secondCommit })
	if c := pin(t, h, repo); c.Revision != firstCommit {
		t.Errorf("the name moved to %s", c)
	}
	if c, err := h.Repin(t.Context(), Checkpoint{Name: repo}); err != nil || c.Revision != secondCommit {
		t.Errorf("Repin = %s, %v", c, err)
	}
	f.Close()
	if _, err := h.Repin(t.Context(), Checkpoint{Name: repo}); err == nil {
		t.Error("Repin succeeded without a network")
	}
	if c := pin(t, h, repo); c.Revision != secondCommit {
		t.Errorf("without a network the name means %s", c)
	}
}

func TestBranchThatMovesMeanwhileDoesNotMixCommits(t *testing.T) {
	h, f := newHub(t)
	f.change(func() { f.afterAnswer = func() { f.branches["main"] = secondCommit } })
	wantFiles(t, h, pin(t, h, repo), f.commits[firstCommit])
}

func TestDamagedPinIsAskedForAgain(t *testing.T) {
	h, _ := newHub(t)
	pin(t, h, repo)
	for _, damage := range []string{`{"name":`, "{}"} {
		if err := os.WriteFile(h.pinPath(Checkpoint{Name: repo}), []byte(damage), 0o600); err != nil {
			t.Fatal(err)
		}
		if c := pin(t, h, repo); c.Revision != firstCommit {
			t.Errorf("the pin %s gave %q", damage, c)
		}
	}
}

func TestBuiltInModelsNeedNoHub(t *testing.T) {
	h := Hub{Endpoint: "http://" + testenv.FreeAddress(t), Dir: t.TempDir()}
	for _, want := range builtIn() {
		for _, name := range []string{want.Name, want.String()} {
			if c := pin(t, h, name); c.ID() != want.ID() || !commitForm.MatchString(c.Revision) || c.checkComplete() != nil {
				t.Errorf("%s is %+v", name, c)
			}
		}
	}
	if c, err := h.Pin(t.Context(), Checkpoint{Name: BaseVerifier, Revision: firstCommit}); err == nil {
		t.Errorf("another revision was taken for %s", c)
	}
}

func TestMirrorsArePinnedToo(t *testing.T) {
	for name, change := range map[string]func(*fakeHub){
		"weights on the same host": func(f *fakeHub) { f.mirror = true },
		"weights of untold size":   func(f *fakeHub) { f.sizeless = true },
	} {
		t.Run(name, func(t *testing.T) {
			h, f := newHub(t)
			f.change(func() { change(f) })
			wantFiles(t, h, pin(t, h, repo), f.commits[firstCommit])
		})
	}
}

func TestWhatTheHubLacksIsNamed(t *testing.T) {
	h, f := newHub(t)
	f.change(func() {
		delete(f.commits[firstCommit], WeightsFile)
		delete(f.commits[secondCommit], TokenizerFile)
	})
	for want, c := range map[string]Checkpoint{
		"acme/typo is not a folder":  {Name: "acme/typo"},
		repo + "@v9 is not a folder": {Name: repo, Revision: "v9"},
		"has no model.safetensors":   {Name: repo},
		"has no tokenizer.json":      {Name: repo, Revision: secondCommit},
	} {
		_, err := h.Pin(t.Context(), c)
		wantBadInput(t, err, want)
	}
	if known := h.Known(); len(known) != len(builtIn()) {
		t.Errorf("a failure was pinned: %v", known)
	}
}

func TestHubsFaultIsNotTheUsers(t *testing.T) {
	answering := func(code int) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }))
		t.Cleanup(server.Close)
		return server.URL
	}
	for want, endpoint := range map[string]string{
		"503 Service Unavailable": answering(http.StatusServiceUnavailable),
		"no commit and hash":      answering(http.StatusOK),
		"check the network":       "http://" + testenv.FreeAddress(t),
	} {
		_, err := Hub{Endpoint: endpoint, Dir: t.TempDir()}.Pin(t.Context(), Checkpoint{Name: repo})
		if _, bad := errors.AsType[*fact.InputError](err); err == nil || bad || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}
