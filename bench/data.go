package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/tabular/textfile"
)

const (
	articlesFile = "disaster/articles.jsonl.gz"
	claimsFile   = "disaster/claims.jsonl"
	vitaminCFile = "vitaminc/dev_real.jsonl.gz"
	// trainingClaims are about the same articles as claimsFile, and lie in the project.
	trainingClaims = "training/claims/fema.jsonl"
)

type document struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	Date  string `json:"date"`
	Text  string `json:"text"`
}

type claim struct {
	Claim   string `json:"claim"`
	AsOf    string `json:"as_of,omitempty"`
	Verdict string `json:"verdict,omitempty"`
}

func (b *bench) path(name string) string { return filepath.Join(b.data, name) }

func readRows[T any](path string) ([]T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseRows[T](path, data)
}

// parseRows reads JSON Lines, which may be gzipped.
func parseRows[T any](name string, data []byte) (rows []T, err error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	err = textfile.EachJSON(name, text, func(_ textfile.Row, row T) error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// writeRows returns the path of a new file in the scratch folder.
func writeRows[T any](b *bench, name string, rows []T) (string, error) {
	var data bytes.Buffer
	for _, row := range rows {
		if err := json.NewEncoder(&data).Encode(row); err != nil {
			return "", err
		}
	}
	path := filepath.Join(b.scratch, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, data.Bytes(), 0o600)
}

// spread returns n of the items, evenly spaced.
func spread[T any](items []T, n int) []T {
	chosen := make([]T, min(n, len(items)))
	for i := range chosen {
		chosen[i] = items[i*len(items)/len(chosen)]
	}
	return chosen
}

// realDocuments returns about 100,000 distinct sentences: SciFact's abstracts, and then the benchmarks' evidence,
// eight sentences to a document.
func (b *bench) realDocuments() (docs []document, err error) {
	wanted := 100_000
	add := func(title string, sentences []string) {
		if wanted > 0 {
			docs = append(docs, document{URL: fmt.Sprint("doc-", len(docs)), Title: title, Text: strings.Join(sentences, "\n")})
			wanted -= len(sentences)
		}
	}
	abstracts, err := readRows[struct {
		Title    string
		Abstract []string
	}](b.path("scifact/corpus.jsonl.gz"))
	if err != nil {
		return nil, err
	}
	for _, a := range abstracts {
		add(a.Title, a.Abstract)
	}
	var sentences []string
	seen := map[string]bool{}
	keep := func(text string) {
		if !seen[text] {
			seen[text] = true
			sentences = append(sentences, text)
		}
	}
	for _, name := range []string{"fever/dev.evidence.jsonl.gz", "fever/train.evidence.jsonl.gz", "fever-top3/dev.jsonl.gz"} {
		rows, err := readRows[struct{ Evidence []struct{ Text string } }](b.path(name))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			for _, e := range row.Evidence {
				keep(e.Text)
			}
		}
	}
	for _, name := range []string{vitaminCFile, "vitaminc/dev_synthetic.jsonl.gz"} {
		rows, err := readRows[struct{ Evidence string }](b.path(name))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			keep(row.Evidence)
		}
	}
	pages, err := readRows[struct{ Evidence []string }](b.path("wice/dev.jsonl.gz"))
	if err != nil {
		return nil, err
	}
	for _, page := range pages {
		for _, line := range page.Evidence {
			if len(line) >= 60 { // the others are mostly menus
				keep(line)
			}
		}
	}
	for group := range slices.Chunk(sentences, 8) {
		add("", group)
	}
	return docs, nil
}
