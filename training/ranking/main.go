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
)

func main() {
	log.SetFlags(0)
	corpus := flag.String("corpus", "", "`file` or folder of the documents that the claims' evidence is in")
	flag.Parse()
	if err := run(context.Background(), *corpus, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, corpus string, files []string) error {
	b, err := newBench(ctx, corpus)
	if err != nil {
		return err
	}
	defer b.Close()
	var lessons []lesson
	for _, file := range files {
		more, err := b.lessons(ctx, file)
		if err != nil {
			return err
		}
		lessons = append(lessons, more...)
	}
	ranking, err := b.fit(ctx, lessons)
	if err != nil {
		return err
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", " ")
	return out.Encode(ranking)
}
