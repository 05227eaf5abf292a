package hub

import (
	"maps"
	"testing"

	"factflow/internal/model/download"
	"factflow/internal/testenv"
)

func offline(t *testing.T) Hub {
	return Hub{Endpoint: "http://" + testenv.FreeAddress(t), Dir: t.TempDir(), Store: testenv.Store(t)}
}

func TestShippedAdaptersAreOfPublishedCheckpoints(t *testing.T) {
	for _, m := range shipped() {
		if m.base.Name == "" {
			t.Errorf("%s/%s names no built-in model and revision as its base", m.folder, AdapterConfigFile)
		}
	}
}

func TestShippedModelSharesOnlyItsBasesDownload(t *testing.T) {
	h := offline(t)
	adapted, base := pin(t, h, DefaultVerifier), pin(t, h, BaseVerifier)
	if adapted.ID() == base.ID() || adapted.Revision == base.Revision {
		t.Errorf("%s cannot be told from %s", adapted, base)
	}
	if got, want := h.Path(adapted, WeightsFile), h.Path(base, WeightsFile); got != want {
		t.Errorf("the weights are in %s, and the base's in %s", got, want)
	}
	if file, err := h.Fetch(t.Context(), adapted, AdapterWeightsFile); err != nil || !adapted.Files[AdapterWeightsFile].Matches(file) {
		t.Errorf("the adapter did not come from the program: %v", err)
	}
	if plain, err := h.Plain(t.Context(), Checkpoint{Name: DefaultVerifier}); err != nil || plain.String() != base.String() {
		t.Errorf("without its adapter it is %s, %v", plain, err)
	}
}

func TestAnotherVersionsAdapterIsRefused(t *testing.T) {
	h := offline(t)
	other := pin(t, h, DefaultVerifier)
	other.Files = maps.Clone(other.Files)
	other.Files[AdapterWeightsFile] = download.Content{Digest: "sha256:other", Size: 1}
	_, err := h.Fetch(t.Context(), other, ConfigFile)
	wantBadInput(t, err, "another version of Factflow")

	_, err = h.Pin(t.Context(), Checkpoint{Name: DefaultVerifier, Revision: firstCommit})
	wantBadInput(t, err, "another version of Factflow")
}

func TestFolderMayBringAnAdapter(t *testing.T) {
	h, files := offline(t), modelFiles("base")
	base := pin(t, h, testenv.Folder(t, files))
	files[AdapterConfigFile] = `{"base_model_name_or_path": "acme/base", "revision": "1a"}`
	_, err := Parse(t.Context(), h.Store, testenv.Folder(t, files))
	wantBadInput(t, err, "half an adapter")

	files[AdapterWeightsFile] = "factors"
	adapted := pin(t, h, testenv.Folder(t, files))
	wantFiles(t, h, adapted, files)
	plain, err := h.Plain(t.Context(), adapted)
	if err != nil || plain.ID() != base.ID() || plain.String() != "acme/base@1a" {
		t.Errorf("without its adapter it is %+v, %v", plain, err)
	}
}
