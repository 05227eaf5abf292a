package hub

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"maps"
	"os"
	"path"
	"slices"
	"sync"

	"github.com/natefinch/atomic"

	"factflow/internal/fact"
	"factflow/internal/model/download"
	"factflow/storage"
)

// The files of a low-rank adapter, which a checkpoint may have beside the weights that it adapts.
const (
	AdapterConfigFile  = "adapter_config.json"
	AdapterWeightsFile = "adapter_model.safetensors"
)

var adapterFiles = []string{AdapterConfigFile, AdapterWeightsFile}

// Each folder adapters/NAME is the model factflow/NAME: that adapter on the published checkpoint that its config names.
//
//go:embed adapters/*/adapter_config.json adapters/*/adapter_model.safetensors
var adapterFolders embed.FS

// shippedModel is a published checkpoint with an adapter that is part of the program.
type shippedModel struct {
	Checkpoint
	base   Checkpoint
	folder string
}

// shipped hashes the adapters on first use. Reading them cannot fail, and a test holds each to a base.
var shipped = sync.OnceValue(func() (models []shippedModel) {
	folders, _ := adapterFolders.ReadDir("adapters")
	for _, folder := range folders {
		m := shippedModel{folder: path.Join("adapters", folder.Name())}
		m.Name, m.Files = "factflow/"+folder.Name(), map[string]download.Content{}
		named, _ := baseIn(m.read(AdapterConfigFile))
		for _, c := range published {
			if c.String() == named.String() {
				m.base = c
			}
		}
		maps.Copy(m.Files, m.base.Files)
		for _, file := range adapterFiles {
			data := m.read(file)
			m.Files[file] = download.Content{Digest: storage.Digest(data), Size: int64(len(data))}
		}
		m.Revision = m.ID()
		models = append(models, m)
	}
	return models
})

func (m shippedModel) read(file string) []byte {
	data, _ := adapterFolders.ReadFile(path.Join(m.folder, file))
	return data
}

// findShipped returns the zero model for a name that the program has no adapter under.
func findShipped(name string) shippedModel {
	for _, m := range shipped() {
		if m.Name == name {
			return m
		}
	}
	return shippedModel{}
}

// baseIn returns the name and revision of the base that an adapter's config names.
func baseIn(config []byte) (Checkpoint, error) {
	var c struct {
		Name     string `json:"base_model_name_or_path"`
		Revision string `json:"revision"`
	}
	err := json.Unmarshal(config, &c)
	return Checkpoint{Name: c.Name, Revision: c.Revision}, err
}

// Adapted reports whether a pinned checkpoint has an adapter.
func (c Checkpoint) Adapted() bool { return c.Has(AdapterWeightsFile) }

func (c Checkpoint) withoutAdapter() Checkpoint {
	c.Files = maps.Clone(c.Files)
	maps.DeleteFunc(c.Files, func(file string, _ download.Content) bool { return slices.Contains(adapterFiles, file) })
	return c
}

// Plain returns the checkpoint that the adapter of c was trained on, or c itself if it has none. It asks no hub.
func (h Hub) Plain(ctx context.Context, c Checkpoint) (Checkpoint, error) {
	if m := findShipped(c.Name); m.Name != "" && !c.Folder {
		return m.base, nil
	}
	if !c.Adapted() {
		return c, nil
	}
	file, err := h.Fetch(ctx, c, AdapterConfigFile)
	if err != nil {
		return c, err
	}
	config, err := os.ReadFile(file)
	if err != nil {
		return c, err
	}
	base, err := baseIn(config)
	if err != nil || base.Name == "" {
		return c, fact.BadInput("the %s of the model %s names no base", AdapterConfigFile, c.Name)
	}
	base.Files, base.Folder = c.withoutAdapter().Files, true
	return base, nil
}

// fetchShipped takes the adapter's files from the program and the others from the hub.
func (h Hub) fetchShipped(ctx context.Context, c Checkpoint, file string) (string, error) {
	m := findShipped(c.Name)
	if m.ID() != c.ID() {
		return "", errOtherAdapter(c)
	}
	if !slices.Contains(adapterFiles, file) {
		return h.Fetch(ctx, m.base, file)
	}
	dest := h.Path(c, file)
	return dest, download.Ensure(ctx, dest, c.Files[file].Matches, func() error {
		return atomic.WriteFile(dest, bytes.NewReader(m.read(file)))
	})
}

func errOtherAdapter(c Checkpoint) error {
	return fact.BadInput("the model %s belongs to another version of Factflow; use that version on every worker, "+
		"or start anew with a model from `factflow models list`", c)
}
