package experiment

import (
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

func read(t *testing.T, text string) (Spec, error) {
	t.Helper()
	s, err := ReadFile(filepath.Join(testenv.Folder(t, map[string]string{"x.yaml": text}), "x.yaml"))
	if err == nil {
		err = s.Complete()
	}
	return s, err
}

func TestASweepStandsForEveryCombination(t *testing.T) {
	s, err := read(t, "\uFEFFdata: {format: FEVER, file: dev.jsonl, corpus: wiki}\r\nsweep:\r\n"+
		"  retrievers: [BM25, qa]\r\n  scope: article\r\n  longest_answer: [30, 50]\r\n  k: 2\r\n  verifiers: [nli, disc]\r\n")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, p := range s.Pipelines {
		names = append(names, p.Name())
	}
	want := strings.Fields("bm25-article-k2-nli bm25-article-k2-disc qa30-article-k2-nli qa30-article-k2-disc qa50-article-k2-nli qa50-article-k2-disc claim-only")
	if !slices.Equal(names, want) || !filepath.IsAbs(s.Data.Corpus[0]) || s.Train.TestShare != 0.2 || s.Name != "x" {
		t.Errorf("got %v and %+v", names, s)
	}
}

func TestEveryModelsFolderStartsFromTheFiles(t *testing.T) {
	for field := range reflect.TypeFor[Models]().Fields() {
		dir := testenv.Folder(t, map[string]string{"x.yaml": "models: {" + strings.ToLower(field.Name) + ": ours}", "ours/config.json": "{}"})
		s, err := ReadFile(filepath.Join(dir, "x.yaml"))
		if got := reflect.ValueOf(s.Models).FieldByIndex(field.Index).String(); err != nil || got != filepath.Join(dir, "ours") {
			t.Errorf("%s: got %q and %v", field.Name, got, err)
		}
	}
}

func TestAFaultIsNamed(t *testing.T) {
	const data = "data: {format: fever, file: dev.jsonl}\n"
	for text, want := range map[string]string{
		data + "sweeps: []":                                    `line 2: "sweeps" is not a key`,
		data + "sweep:\n  - k: 1\n    retreivers: bm25":        `line 4: "retreivers" is not a key`,
		data + "sweep:\n  k: [1, many]":                        "line 3: the value `many` is of the wrong kind",
		data + "sweep: {k: 9}":                                 "k must be from 1 to 5",
		data + "sweep: {retrievers: bm52}":                     `"bm52" is none of hybrid, bm25`,
		data + "sweep: {retrievers: bm25}":                     "needs a corpus",
		data + "train: {file: train.jsonl}":                    "no pipeline has it",
		data + "sweep: {verifiers: disc}\ntrain: {epochs: -1}": "train:",
		data + "---\n" + data:                                  "more than one experiment",
		"generate: {sentences: 2}":                             "needs `sources`",
		"sources: a\ngenerate: {refuted_prompt: Deny.}":        "{sentence}",
		"":        "needs either",
		"name: [": "line 1",
	} {
		_, err := read(t, text)
		if _, bad := errors.AsType[*fact.InputError](err); !bad || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
