package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/check/retrieve"
	"factflow/internal/source"
	"factflow/internal/text/sentence"
	"factflow/storage"
)

// collection is a file of training claims with the documents that they are judged against.
type collection struct {
	claims, documents string
	// invented says that the documents are the project's own.
	invented bool
}

// collections lists the training claims. shared is the folder with the public data.
func collections(shared string) (all []collection) {
	for _, file := range glob("training/incidents/*/claims.jsonl") {
		all = append(all, collection{claims: file, documents: filepath.Join(filepath.Dir(file), "sources"), invented: true})
	}
	for _, file := range glob("training/claims/pool-*.jsonl") {
		all = append(all, collection{claims: file, documents: filepath.Join(shared, "local", "pool.jsonl.gz")})
	}
	for _, file := range glob("training/claims/federal-*.jsonl") {
		all = append(all, collection{claims: file, documents: filepath.Join(shared, "disaster", "articles.jsonl.gz")})
	}
	return all
}

// name is that of the collection's file of readings, without its extension.
func (c collection) name() string {
	if c.invented {
		return filepath.Base(filepath.Dir(c.claims))
	}
	return strings.TrimSuffix(filepath.Base(c.claims), ".jsonl")
}

// corpus returns the collection's documents, without those of the disasters that are left out of training. An
// incident's documents are named from its own folder.
func (c collection) corpus(ctx context.Context, s storage.Store) (retrieve.Corpus, error) {
	leftOut, err := os.ReadFile("training/claims/left-out.txt")
	if err != nil {
		return nil, err
	}
	corpus, err := readCorpus(ctx, s, c.documents)
	urls := strings.Fields(string(leftOut))
	var kept retrieve.Corpus
	for _, doc := range corpus {
		doc.URL = strings.TrimPrefix(filepath.ToSlash(doc.URL), filepath.ToSlash(filepath.Dir(c.documents))+"/")
		if !slices.Contains(urls, doc.URL) {
			kept = append(kept, doc)
		}
	}
	return kept, err
}

// readCorpus returns the documents of a file or a folder, split into sentences.
func readCorpus(ctx context.Context, s storage.Store, path string) (retrieve.Corpus, error) {
	var files source.Local
	if err := files.Add(path); err != nil {
		return nil, err
	}
	if err := files.Store(ctx, s); err != nil {
		return nil, err
	}
	found, err := source.Gather(ctx, s, files.Files, source.Filter{})
	if err != nil {
		return nil, err
	}
	for i, doc := range found.Documents {
		found.Documents[i].Sentences = sentence.Split(doc)
	}
	return found.Documents, nil
}
