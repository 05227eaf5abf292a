package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"factflow/internal/tabular/textfile"
)

const (
	articlesFile = "disaster/articles.jsonl.gz"
	claimsFile   = "disaster/claims.jsonl"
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
