package main

import (
	"encoding/json"
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

var full = flag.Bool("full", false, "use all 200 real claims and all 602 documents, which takes minutes")

type labelled struct {
	fact.Claim
	Verdict              fact.Verdict
	Evidence, Superseded []struct{ URL string }
}

// realData returns every eighth claim, with the documents that decide those and every twentieth other.
func realData(t *testing.T) ([]labelled, []fact.Document) {
	t.Helper()
	claims := testenv.Rows[labelled](t, testenv.Shared(t, "data/disaster/claims.jsonl"))
	docs := testenv.Rows[fact.Document](t, testenv.Shared(t, "data/disaster/articles.jsonl.gz"))
	if *full {
		return claims, docs
	}
	var few []labelled
	wanted := map[string]bool{}
	for eight := range slices.Chunk(claims, 8) {
		few = append(few, eight[0])
		for _, e := range slices.Concat(eight[0].Evidence, eight[0].Superseded) {
			wanted[e.URL] = true
		}
	}
	for twenty := range slices.Chunk(docs, 20) {
		wanted[twenty[0].URL] = true
	}
	return few, slices.DeleteFunc(docs, func(d fact.Document) bool { return !wanted[d.URL] })
}

func jsonLines[T any](t *testing.T, rows []T) string {
	t.Helper()
	var lines strings.Builder
	for _, row := range rows {
		if err := json.NewEncoder(&lines).Encode(row); err != nil {
			t.Fatal(err)
		}
	}
	return lines.String()
}

func TestRealClaimsAgainstRealDocuments(t *testing.T) {
	t.Parallel()
	claims, docs := realData(t)
	texts := map[string]string{}
	for _, doc := range docs {
		texts[doc.URL] = doc.Text
	}
	dir := testenv.Folder(t, map[string]string{"claims.jsonl": jsonLines(t, claims), "articles.jsonl": jsonLines(t, docs)})
	u, args := newUser(t), []string{"check", "--claims", filepath.Join(dir, "claims.jsonl"), "--source", filepath.Join(dir, "articles.jsonl"), "--json"}
	results := u.run(0, args...).results()
	if len(results) != len(claims) {
		t.Fatalf("got %d results for %d claims", len(results), len(claims))
	}
	right := 0
	for i, r := range results {
		if r.Verdict == claims[i].Verdict {
			right++
		}
		if r.ID != claims[i].ID || len(r.Evidence) == 0 || slices.ContainsFunc(r.Evidence, func(e fact.Evidence) bool { return e.In(texts[e.URL]) != e.Text }) {
			t.Errorf("result %d is out of order or misquotes: %+v", i, r)
		}
	}
	// The floors are at or just under what was measured: docs/verdicts.md has the figure. The labels are for all 602 documents.
	floor := 16
	if *full {
		floor = 153
	}
	if t.Logf("%d of %d verdicts are right", right, len(claims)); right < floor {
		t.Errorf("that is fewer than %d", floor)
	}
	if again := u.run(0, args...).says("No model was called").results(); !slices.Equal(verdicts(again), verdicts(results)) {
		t.Error("the second run gave other verdicts")
	}
}
