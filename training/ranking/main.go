// Command ranking fits the hybrid retriever's weights to labelled claims, and prints them in the form of
// internal/check/retrieve/ranking.json.
//
//	go run ./training/ranking -corpus articles.jsonl.gz claims.jsonl... > ranking.json
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"

	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/model/hub"
	"factflow/internal/source"
	"factflow/internal/text/sentence"
	"factflow/storage"
	"factflow/training/lab"
)

func main() {
	log.SetFlags(0)
	corpus := flag.String("corpus", "", "`file` or folder of the documents that the claims' evidence is in")
	flag.Parse()
	if err := run(context.Background(), *corpus, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, path string, files []string) error {
	l, err := lab.Open(ctx)
	if err != nil {
		return err
	}
	defer l.Close()
	var f fitter
	f.embedder, err = l.Named(ctx, hub.DefaultEmbedder)
	if err != nil {
		return err
	}
	f.reranker, err = l.Named(ctx, hub.DefaultReranker)
	if err != nil {
		return err
	}
	if err := f.read(ctx, l.Store, path); err != nil {
		return err
	}
	for _, file := range files {
		if err := f.addExamples(file); err != nil {
			return err
		}
	}
	ranking, err := f.fit(ctx)
	if err != nil {
		return err
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", " ")
	return out.Encode(ranking)
}

// read indexes the documents in a file or a folder.
func (f *fitter) read(ctx context.Context, s storage.Store, path string) error {
	var files source.Local
	if err := files.Add(path); err != nil {
		return err
	}
	if err := files.Store(ctx, s); err != nil {
		return err
	}
	found, err := source.Gather(ctx, s, files.Files, source.Filter{})
	if err != nil {
		return err
	}
	f.corpus = found.Documents
	for i, doc := range f.corpus {
		f.corpus[i].Sentences = sentence.Split(doc)
	}
	vectors, err := f.embedder.Embed(ctx, f.corpus.Texts(f.corpus.Searchable(), premise.WithTitle))
	if err != nil {
		return err
	}
	f.index, err = retrieve.NewIndex(f.corpus, vectors)
	return err
}
