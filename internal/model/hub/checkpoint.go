// Package hub turns the name of a model, a hub id or a folder, into a Checkpoint whose every file is
// known by hash, and brings those files into the cache.
package hub

import (
	"encoding/json"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/model/download"
	"factflow/storage"
)

// The files of a checkpoint that Factflow reads.
const (
	ConfigFile    = "config.json"
	TokenizerFile = "tokenizer.json"
	WeightsFile   = "model.safetensors"
	GraphFile     = "model.onnx"
	ModulesFile   = "modules.json"
	PoolingFile   = "1_Pooling/config.json"
	LengthFile    = "sentence_bert_config.json"
)

var (
	// hubFiles are those that a hub is asked for.
	hubFiles = []string{ConfigFile, TokenizerFile, WeightsFile, ModulesFile, PoolingFile, LengthFile}
	// allFiles adds those that a hub is not asked for: an adapter, a ready-made graph, and the names that exporters give to its weights.
	allFiles = slices.Concat(hubFiles, adapterFiles, []string{GraphFile, "model.onnx_data", "model.onnx.data"})
)

// Checkpoint names a model. With Files it is pinned: it means the same bytes on every worker.
type Checkpoint struct {
	// Name is a hub id, or the folder as the user wrote it.
	Name string `json:"name"`
	// Revision is a commit once pinned; for a folder or an adapted model it is a hash of the files.
	Revision string                      `json:"revision,omitempty"`
	Files    map[string]download.Content `json:"files,omitempty"`
	// Folder says that the files came from a folder and are now artifacts in the store.
	Folder bool `json:"folder,omitempty"`
}

func (c Checkpoint) String() string {
	if c.Revision == "" {
		return c.Name
	}
	return c.Name + "@" + c.Revision
}

// Has reports whether the checkpoint includes the file.
func (c Checkpoint) Has(file string) bool {
	_, ok := c.Files[file]
	return ok
}

// ID identifies the checkpoint by its content alone.
func (c Checkpoint) ID() string {
	data, _ := json.Marshal(c.Files) // a map of plain structs cannot fail
	return storage.Digest(data)[len("sha256:"):][:40]
}

func (c Checkpoint) checkComplete() error {
	needed := []string{ConfigFile, TokenizerFile}
	if !c.Has(GraphFile) {
		needed = append(needed, WeightsFile)
	}
	if i := slices.IndexFunc(needed, func(file string) bool { return !c.Has(file) }); i >= 0 {
		return fact.BadInput("the model %s has no %s; a model needs %s, %s and either %s or, in a folder, %s",
			c.Name, needed[i], ConfigFile, TokenizerFile, WeightsFile, GraphFile)
	}
	if c.Has(AdapterConfigFile) != c.Has(AdapterWeightsFile) {
		return fact.BadInput("the model %s has half an adapter, which needs both %s and %s", c.Name, AdapterConfigFile, AdapterWeightsFile)
	}
	return nil
}
