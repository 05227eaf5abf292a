package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"time"

	"factflow/activities"
	"factflow/internal/check"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source/crawl"
	"factflow/internal/text/sentence"
	"factflow/storage"
)

// index searches a million sentences, ten copies of the real ones, by made-up cosines. Each measurement is a
// new process that runs the activities Reach and Search.
func (b *bench) index(ctx context.Context) error {
	s, err := b.newHome().store(ctx)
	if err != nil {
		return err
	}
	docs, err := b.realDocuments()
	if err != nil {
		return err
	}
	var corpus retrieve.Corpus
	for _, d := range docs {
		doc := fact.Document{Text: d.Text}
		doc.Sentences = sentence.Split(doc)
		for i := range 10 {
			doc.URL, doc.Title = fmt.Sprint(d.URL, "-", i), fmt.Sprintf("%s (%d)", d.Title, i)
			corpus = append(corpus, doc)
		}
	}
	var shards []activities.IndexShard
	for _, docs := range corpus.Shards(256) {
		shard, err := putShard(ctx, s, docs)
		if err != nil {
			return err
		}
		shards = append(shards, shard)
	}
	if err := b.search(ctx, s, "built", shards); err != nil {
		return err
	}
	if err := b.search(ctx, s, "opened again", shards); err != nil {
		return err
	}
	added := fact.Document{URL: "added", Text: "The shelter in Alder County has closed."}
	added.Sentences = sentence.Split(added)
	shards[0], err = putShard(ctx, s, slices.Concat(corpus.Shards(256)[0], retrieve.Corpus{added}))
	if err != nil {
		return err
	}
	return b.search(ctx, s, "with a document added", shards)
}

func putShard(ctx context.Context, s storage.Store, docs retrieve.Corpus) (shard activities.IndexShard, err error) {
	shard.Documents, err = run.DocumentsFormat.Put(ctx, s, docs)
	return shard, err
}

// madeUp stands in for the embedder: it gives each reached sentence a random cosine.
func madeUp(reach retrieve.Reach) *retrieve.Meaning {
	m := &retrieve.Meaning{Reach: reach}
	for range reach.Hits() {
		m.Cosines = append(m.Cosines, rand.Float32())
	}
	return m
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
	if err != nil {
		return err
	}
	row(name, "%s; %.0f MB", p.output, p.megabytes)
	return nil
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
	began := time.Now()
	index, err := cpu.Index(ctx, activities.IndexInput{Shards: job.Shards})
	if err != nil {
		return err
	}
	opening := time.Since(began).Seconds()
	in := activities.SearchInput{Shard: activities.Shard{Index: index.Index}}
	in.Pipeline, _ = check.Pipeline{}.Complete() // the defaults are valid
	var took figures
	for _, c := range job.Claims {
		claim := check.Search{}.Split(fact.Claim{Text: c.Claim}, check.AsOf{Day: "2025-01-01"}) // as one statement
		in.Statements, err = activities.StatementsFormat.Put(ctx, s, []check.Claim{claim})
		if err != nil {
			return err
		}
		began := time.Now()
		if err := searchOnce(ctx, cpu, in); err != nil {
			return err
		}
		took = append(took, time.Since(began).Seconds())
	}
	fmt.Printf("%d sentences: %.1f s to the first answer, then %v s a claim", index.Sentences, opening+took[0], took[1:])
	return nil
}

func searchOnce(ctx context.Context, cpu *activities.CPU, in activities.SearchInput) error {
	ref, err := cpu.Reach(ctx, in.Shard)
	if err != nil {
		return err
	}
	reaches, err := activities.ReachFormat.Get(ctx, cpu.Store, ref)
	if err != nil {
		return err
	}
	meanings := check.ByStatement[*retrieve.Meaning]{}
	for id, reach := range reaches {
		meanings[id] = madeUp(reach)
	}
	in.Meanings, err = activities.MeaningsFormat.Put(ctx, cpu.Store, meanings)
	if err != nil {
		return err
	}
	_, err = cpu.Search(ctx, in)
	return err
}
