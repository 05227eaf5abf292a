// Package activities has a file for each stage of the pipeline. An activity loads references, calls
// the domain in internal/ and stores references, so it can be retried at any point.
package activities

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"factflow/internal/check"
	"factflow/internal/check/judge"
	"factflow/internal/check/judge/llm"
	"factflow/internal/check/retrieve"
	"factflow/internal/lab/disc"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/source/crawl"
	"factflow/internal/store"
	"factflow/storage"
)

// CPU holds the activities of the cpu task queue.
type CPU struct {
	Store storage.Store
	// LLM has no server until it is replaced.
	LLM         *llm.Client
	network     crawl.Network
	corpora     Corpora
	indexes     recent[*retrieve.Index]
	transcripts recent[run.Transcript]
}

// NewCPU returns the activities of the cpu task queue.
func NewCPU(s storage.Store, corpora Corpora, network crawl.Network) *CPU {
	return &CPU{
		Store: s, LLM: llm.NewClient(llm.Server{}), network: network, corpora: corpora,
		indexes: newRecent[*retrieve.Index](), transcripts: newRecent[run.Transcript](),
	}
}

// GPU holds the activities of the gpu task queue: all that touch a model.
type GPU struct {
	Store    storage.Store
	models   *model.Runtime
	corpora  Corpora
	heads    recent[disc.Trained]
	distinct distinct
}

// NewGPU returns the activities of the gpu task queue.
func NewGPU(s storage.Store, corpora Corpora, models *model.Runtime) *GPU {
	return &GPU{Store: s, models: models, corpora: corpora, heads: newRecent[disc.Trained](), distinct: newDistinct()}
}

// Corpora keeps the documents that were lately loaded. A process's workers share one, so as to hold each corpus once.
type Corpora struct{ recent[retrieve.Corpus] }

// NewCorpora returns an empty one.
func NewCorpora() Corpora { return Corpora{newRecent[retrieve.Corpus]()} }

// recent keeps the last few values that were built from an artifact, so that a run's shards share one corpus and one index.
type recent[T any] struct {
	values *lru.Cache[storage.Ref, func() (T, error)]
}

func newRecent[T any]() recent[T] {
	values, _ := lru.New[storage.Ref, func() (T, error)](3) // it fails only for a size under one
	return recent[T]{values}
}

// get builds a value once for all who ask at the same time. If that fails, as when the first of them is
// cancelled, each of the others tries for itself.
func (r recent[T]) get(ref storage.Ref, build func() (T, error)) (T, error) {
	own := sync.OnceValues(build)
	if shared, found, _ := r.values.PeekOrAdd(ref, own); found {
		if value, err := shared(); err == nil {
			r.values.Get(ref) // which counts as a use
			return value, nil
		}
		r.values.Add(ref, own)
	}
	return own()
}

// The formats of an indexed corpus.
const (
	vectorsFormat store.Format[[]store.Vector] = "vectors/1"
	indexFormat   store.Format[[]IndexShard]   = "index/1"
)

// The formats that pass between the steps of a check, in their order.
const (
	StatementsFormat store.Format[[]check.Claim]                        = "statements/1"
	ReachFormat      store.Format[check.ByStatement[retrieve.Reach]]    = "reach/1"
	MeaningsFormat   store.Format[check.ByStatement[*retrieve.Meaning]] = "meanings/1"
	hitsFormat       store.Format[check.ByStatement[[]retrieve.Hit]]    = "hits/2"
	passagesFormat   store.Format[check.ByStatement[[]judge.Passage]]   = "passages/1"
)

// The stages whose work is cached.
const (
	gatherStage             store.Stage = "gather/4"
	segmentStage            store.Stage = "segment/4"
	placesStage             store.Stage = "places/2"
	splitStage              store.Stage = "split/6"
	embedStage              store.Stage = "embed/2"
	rerankStage             store.Stage = "rerank/1"
	rerankMultilingualStage store.Stage = "rerank-multilingual/1"
	extractStage            store.Stage = "extract/1"
	generateStage           store.Stage = "generate/1"
	trainStage              store.Stage = "train/1"
	tuneStage               store.Stage = "tune/2"
)

// judgeStage is that of one of a judge's models. It is keyed by the very texts that the model reads.
func judgeStage(role check.Role) store.Stage { return store.Stage(role + "/1") }

// getIfAny loads an artifact, or returns the zero value for the zero Ref.
func getIfAny[T any](ctx context.Context, s storage.Store, format store.Format[T], ref storage.Ref) (value T, _ error) {
	if ref.Digest == "" {
		return value, nil
	}
	return format.Get(ctx, s, ref)
}

// modelCalls is how many calls an activity has with a model at once: enough to fill all cores, or a batch on CUDA.
const modelCalls = 32

// storeCalls is the same for requests to the store, which may be far away.
const storeCalls = 16

// each does the work for 0 to n-1, on all cores.
func each(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	return atOnce(ctx, runtime.GOMAXPROCS(0), n, work)
}

// atOnce does the work for 0 to n-1, up to limit at a time. The first failure stops the rest.
func atOnce(ctx context.Context, limit, n int, work func(ctx context.Context, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return work(running, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
