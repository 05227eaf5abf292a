package hub

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/model/download"
	"factflow/internal/testenv"
	"factflow/storage"
)

func TestFetchedModelNeedsNoNetwork(t *testing.T) {
	h, f := newHub(t)
	c := pin(t, h, repo)
	if h.Downloaded(c) {
		t.Error("pinning counts as downloading")
	}
	wantFiles(t, h, c, f.commits[firstCommit])
	f.Close()
	wantFiles(t, h, pin(t, h, repo), f.commits[firstCommit])
}

func TestPrivateModelNeedsTheToken(t *testing.T) {
	h, f := newHub(t)
	f.change(func() { f.token = "hf_secret" })
	_, err := h.Pin(t.Context(), Checkpoint{Name: repo})
	wantBadInput(t, err, "HF_TOKEN")

	worker := Hub{Endpoint: h.Endpoint, Dir: t.TempDir(), Token: "hf_expired"}
	h.Token = "hf_secret"
	c := pin(t, h, repo)
	wantFiles(t, h, c, f.commits[firstCommit])
	if _, err := worker.Fetch(t.Context(), c, ConfigFile); err == nil || !strings.Contains(err.Error(), "HF_TOKEN") || strings.Contains(err.Error(), "hf_expired") {
		t.Errorf("a worker with the wrong token got %v", err)
	}
}

func TestFileThatDiffersFromItsPinIsRefused(t *testing.T) {
	h, f := newHub(t)
	c := pin(t, h, repo)
	f.change(func() { f.commits[firstCommit][WeightsFile] = "swapped" })
	path, err := h.Fetch(t.Context(), c, WeightsFile)
	if _, statErr := os.Stat(path); err == nil || !strings.Contains(err.Error(), "corrupt") || statErr == nil {
		t.Errorf("got %v; looking for the file gave %v", err, statErr)
	}
}

func TestOnlyACheckpointsOwnFilesAreFetched(t *testing.T) {
	h, _ := newHub(t)
	c := pin(t, h, repo)
	c.Files["../outside"] = download.Content{}
	for _, file := range []string{ModulesFile, "../outside"} {
		if _, err := h.Fetch(t.Context(), c, file); err == nil || !strings.Contains(err.Error(), "has no "+file) {
			t.Errorf("%s gave %v", file, err)
		}
	}
}

func TestFolderModelIsCheckedInTheCacheAndInTheStore(t *testing.T) {
	h, files := Hub{Dir: t.TempDir(), Store: testenv.Store(t)}, modelFiles("tuned")
	c := pin(t, h, testenv.Folder(t, files))
	wantFiles(t, h, c, files)
	cached := h.Path(c, WeightsFile)
	if err := os.WriteFile(cached, []byte("noise"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, h, c, files)

	hex := strings.TrimPrefix(c.Files[WeightsFile].Digest, "sha256:")
	if err := errors.Join(os.Remove(cached), os.WriteFile(filepath.Join(h.Store.String(), "artifacts", hex[:2], hex), []byte("noise"), 0o600)); err != nil {
		t.Fatal(err)
	}
	if _, err := h.Fetch(t.Context(), c, WeightsFile); !errors.Is(err, storage.ErrDamaged) || h.Downloaded(c) {
		t.Errorf("a damaged artifact gave %v; downloaded = %v", err, h.Downloaded(c))
	}
}
