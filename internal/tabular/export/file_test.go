package export_test

import (
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/source/file"
	"factflow/internal/tabular/claims"
	"factflow/internal/tabular/export"
	"factflow/internal/testenv"
)

// saved returns the bytes of a new file to which add has added.
func saved(t *testing.T, name string, add func(*export.File) error) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	f, err := export.NewFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(add(f), f.Save()); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSavedFilesAreReadAgainInEveryFormat(t *testing.T) {
	doc := fact.Document{
		URL: "https://example.org/?a&b", Title: "=Flood", Date: "2024-11-05", Text: "- Leave, \"now\".\r\nPeñuelas.", Language: "en",
		Expires: time.Date(2024, 11, 6, 17, 0, 0, 0, time.UTC), Notice: "Not endorsed.",
	}
	result := fact.Result{ID: "007", Claim: "@FEMA pays $1,000", AsOf: "2024-11-05", Evidence: []fact.Evidence{{Text: "No."}}}
	for _, name := range []string{"a.jsonl", "a.CSV", "a.tsv", "a.xlsx"} {
		docs, err := file.Read(name, saved(t, name, func(f *export.File) error { return f.AddDocument(doc) }))
		if err != nil || !reflect.DeepEqual(docs, []fact.Document{doc}) {
			t.Errorf("%s: got %+v, %v", name, docs, err)
		}
		if docs, err := file.Read(name, saved(t, name, func(*export.File) error { return nil })); err != nil || len(docs) > 0 {
			t.Errorf("%s, empty: got %+v, %v", name, docs, err)
		}

		results := saved(t, name, func(f *export.File) error { return f.AddResult(result) })
		var list claims.List
		if err := list.AddFile(name, results, "", ""); err != nil || !reflect.DeepEqual(list, claims.List{{ID: result.ID, Text: result.Claim, AsOf: result.AsOf}}) {
			t.Errorf("%s: got %+v, %v", name, list, err)
		}
		if docs, err := file.Read(name, results); err == nil {
			t.Errorf("%s: results were taken for the documents %+v", name, docs)
		}
	}
}

func TestARowShowsBothSidesOfAnOutdatedClaim(t *testing.T) {
	data := saved(t, "a.csv", func(f *export.File) error {
		return f.AddResult(fact.Result{Claim: "=1+1", Verdict: fact.Outdated, Confidence: 0.934, Evidence: []fact.Evidence{
			{Text: "New.", Stance: fact.Refutes, Page: 2}, {Text: "Aside.", Stance: fact.Neutral}, {Text: "Old.", Stance: fact.Supports},
		}})
	})
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for i, name := range rows[0] {
		got[name] = rows[1][i]
	}
	for name, want := range map[string]string{"claim": "'=1+1", "confidence": "0.93", "evidence_text": "New.", "evidence_page": "2", "other_text": "Old."} {
		if got[name] != want {
			t.Errorf("%s is %q, want %q", name, got[name], want)
		}
	}
}

func TestNewFileRefusesWhatCannotBeSaved(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"folder.csv/a": ""})
	for name, want := range map[string]string{"a.pdf": "must end in", "missing/a.csv": "there is no folder", "folder.csv": "it is a folder"} {
		_, err := export.NewFile(filepath.Join(dir, name))
		if _, ok := errors.AsType[*fact.InputError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want bad input with %q", name, err, want)
		}
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	dir := testenv.Folder(t, map[string]string{"a.csv": "old"})
	path, full := filepath.Join(dir, "a.csv"), errors.New("the disk is full")
	err := atomicfile.Replace(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return full
	})
	data, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); !errors.Is(err, full) || string(data) != "old" || len(entries) != 1 {
		t.Errorf("got %v, the content %q and the files %v", err, data, entries)
	}
}

func TestDocumentJSONLeavesOutWhatLaterStagesAdd(t *testing.T) {
	var b strings.Builder
	err := export.DocumentJSON(&b, fact.Document{URL: "a?b&c", Text: "One.", Blocks: []fact.Block{{}}, Sentences: []fact.Sentence{{}}})
	if want := `{"url":"a?b&c","title":"","date":"","text":"One."}` + "\n"; err != nil || b.String() != want {
		t.Errorf("got %q, %v; want %q", b.String(), err, want)
	}
}
