// Package activities has a file for each stage of the pipeline. An activity loads references, calls
// the domain in internal/ and stores references, so it can be retried at any point.
package activities

import (
	"sync"

	"factflow/internal/check/decide"
	"factflow/internal/check/retrieve"
	"factflow/internal/lab/disc"
	"factflow/internal/model"
	"factflow/internal/store"
	"factflow/storage"
)

// CPU holds the activities of the cpu task queue.
type CPU struct {
	store   storage.Store
	corpora *recent[retrieve.Corpus]
	indexes *recent[*retrieve.Index]
	heads   *recent[disc.Trained]
}

// NewCPU returns the activities of the cpu task queue.
func NewCPU(store storage.Store) *CPU {
	return &CPU{store: store, corpora: corporaOf(store), indexes: &recent[*retrieve.Index]{}, heads: &recent[disc.Trained]{}}
}

// GPU holds the activities of the gpu task queue: all that touch a model.
type GPU struct {
	store    storage.Store
	models   *model.Runtime
	corpora  *recent[retrieve.Corpus]
	distinct distinct
}

// NewGPU returns the activities of the gpu task queue.
func NewGPU(store storage.Store, models *model.Runtime) *GPU {
	return &GPU{store: store, models: models, corpora: corporaOf(store), distinct: newDistinct()}
}

// corpora has those of each store by its name, so that a process's workers hold a corpus once.
var corpora sync.Map

func corporaOf(store storage.Store) *recent[retrieve.Corpus] {
	shared, _ := corpora.LoadOrStore(store.String(), &recent[retrieve.Corpus]{})
	return shared.(*recent[retrieve.Corpus])
}

// The formats that pass between stages. Those for claims have an entry for each statement of a shard.
const (
	vectorsFormat  store.Format[[]store.Vector]    = "vectors/1"
	indexFormat    store.Format[[]IndexShard]      = "index/1"
	hitsFormat     store.Format[[][]retrieve.Hit]  = "hits/1"
	findingsFormat store.Format[[]decide.Readings] = "findings/1"
)

// textKind is the kind of a document's plain text, which evidence points into.
const textKind = "text/1"

// The stages whose work is cached.
const (
	gatherStage   store.Stage = "gather/1"
	segmentStage  store.Stage = "segment/2"
	placesStage   store.Stage = "places/1"
	rereadStage   store.Stage = "reread/1"
	splitStage    store.Stage = "split/1"
	embedStage    store.Stage = "embed/2"
	rerankStage   store.Stage = "rerank/1"
	verifyStage   store.Stage = "verify/1"
	extractStage  store.Stage = "extract/1"
	encodeStage   store.Stage = "encode/1"
	generateStage store.Stage = "generate/1"
	trainStage    store.Stage = "train/1"
	tuneStage     store.Stage = "tune/1"
)
