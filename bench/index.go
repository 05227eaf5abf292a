package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source/crawl"
	"factflow/internal/store"
	"factflow/internal/text/sentence"
	"factflow/storage"
)

// activities.VectorsFormat is what the activity Embed stores.

// index searches a million sentences, ten copies of the real ones, by made-up vectors. Each measurement is a
// new process that runs the activity Search.
func (b *bench) index(ctx context.Context) error {
	h, err := b.newHome()
	if err != nil {
		return err
	}
	s, err := h.store(ctx)
	if err != nil {
		return err
	}
	corpus, err := b.copies(10)
	if err != nil {
		return err
	}
	var shards []activities.IndexShard
	for _, docs := range corpus.Shards(256) {
		shard, err := putShard(ctx, s, docs)
		if shards = append(shards, shard); err != nil {
			return err
		}
	}
	if err := b.search(ctx, s, "built", shards); err != nil {
		return err
	}
	if err := b.search(ctx, s, "opened again", shards); err != nil {
		return err
	}
	added := fact.Document{URL: "added", Text: "The shelter in Alder County has closed."}
	added.Sentences = sentence.Split(added)
	if shards[0], err = putShard(ctx, s, slices.Concat(corpus.Shards(256)[0], retrieve.Corpus{added})); err != nil {
		return err
	}
	return b.search(ctx, s, "with a document added", shards)
}

func (b *bench) copies(n int) (corpus retrieve.Corpus, err error) {
	docs, err := b.realDocuments(100_000)
	for _, d := range docs {
		doc := fact.Document{Text: d.Text}
		doc.Sentences = sentence.Split(doc)
		for i := range n {
			doc.URL, doc.Title = fmt.Sprint(d.URL, "-", i), fmt.Sprintf("%s (%d)", d.Title, i)
			corpus = append(corpus, doc)
		}
	}
	return corpus, err
}

func putShard(ctx context.Context, s storage.Store, docs retrieve.Corpus) (shard activities.IndexShard, err error) {
	if shard.Documents, err = run.DocumentsFormat.Put(ctx, s, docs); err == nil {
		shard.Vectors, err = activities.VectorsFormat.Put(ctx, s, madeUp(len(docs.Searchable())))
	}
	return shard, err
}

func madeUp(n int) []store.Vector {
	const width = 384
	vectors := make([]store.Vector, n)
	for i := range vectors {
		vectors[i] = make(store.Vector, width)
		for j := range width {
			vectors[i][j] = float32(rand.NormFloat64() / math.Sqrt(width))
		}
	}
	return vectors
}

// searchJob is what search gives to its child process.
type searchJob struct {
	Store  string
	Shards []activities.IndexShard
	Claims []claim
}

func (b *bench) search(ctx context.Context, s storage.Store, name string, shards []activities.IndexShard) error {
	claims, err := readRows[claim](b.path("fever/dev.evidence.jsonl.gz"))
	if err != nil {
		return err
	}
	job, err := json.Marshal(searchJob{s.String(), shards, spread(claims, 31)})
	if err != nil {
		return err
	}
	c := exec.CommandContext(ctx, os.Args[0], "-search")
	c.Stdin = bytes.NewReader(job)
	p, err := measure(c)
	if err == nil {
		row(name, "%s; %.0f MB", p.output, p.megabytes)
	}
	return err
}

// searchAsChild does the searchJob on standard input.
func searchAsChild(ctx context.Context) error {
	var job searchJob
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		return err
	}
	s, err := storage.Open(ctx, job.Store, storage.S3{})
	if err != nil {
		return err
	}
	cpu := activities.NewCPU(s, activities.NewCorpora(), crawl.Network{})
	var index activities.IndexOutput
	opening, err := timed(func() (err error) { index, err = cpu.Index(ctx, activities.IndexInput{Shards: job.Shards}); return err })
	if err != nil {
		return err
	}
	in := activities.SearchInput{Shard: activities.Shard{Index: index.Index}}
	in.Pipeline, _ = check.Pipeline{}.Complete() // the defaults are valid
	var took figures
	for _, c := range job.Claims {
		claim := check.Search{}.Split(fact.Claim{Text: c.Claim}, "2025-01-01") // as one statement
		if in.Statements, err = activities.StatementsFormat.Put(ctx, s, []check.Claim{claim}); err != nil {
			return err
		}
		vectors := check.ByStatement[store.Vector]{claim.Statements[0].ID: madeUp(1)[0]}
		if in.Vectors, err = activities.StatementVectorsFormat.Put(ctx, s, vectors); err != nil {
			return err
		}
		seconds, err := timed(func() error { _, err := cpu.Search(ctx, in); return err })
		if took = append(took, seconds); err != nil {
			return err
		}
	}
	fmt.Printf("%d sentences: %.1f s to the first answer, then %v s a claim", index.Sentences, opening+took[0], took[1:])
	return nil
}
