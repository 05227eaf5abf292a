package main

import (
	"encoding/json"
	"flag"
	"os"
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

// tally counts right verdicts, and both kinds of wrong ones that do harm.
type tally struct{ right, falseSupports, falseDenials int }

// hold fails if the results are worse than the bounds, which leave a little room for another processor's rounding.
func (bounds tally) hold(t *testing.T, claims []labelled, results []fact.Result) {
	t.Helper()
	denial := func(v fact.Verdict) bool { return v == fact.Refuted || v == fact.Outdated }
	var got tally
	for i, r := range results {
		switch label := claims[i].Verdict; {
		case r.Verdict == label:
			got.right++
		case r.Verdict == fact.Supported:
			got.falseSupports++
		case denial(r.Verdict) && !denial(label):
			got.falseDenials++
		}
	}
	t.Logf("of %d verdicts: %+v", len(results), got)
	if got.right < bounds.right || got.falseSupports > bounds.falseSupports || got.falseDenials > bounds.falseDenials {
		t.Errorf("the bounds are %+v", bounds)
	}
}

// The verifier has not been trained on this incident.
func TestADesksClaimsAgainstItsFiles(t *testing.T) {
	t.Parallel()
	u, incident := newUser(t), filepath.Join(testenv.Root(t), "training", "calibration", "pellam-coastal-storm")
	lines, err := os.ReadFile(filepath.Join(incident, "claims.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	some := strings.Join(strings.Split(string(lines), "\n")[:60], "\n")
	file := filepath.Join(testenv.Folder(t, map[string]string{"claims.jsonl": some}), "claims.jsonl")
	type label struct{ Verdict fact.Verdict }
	var claims []labelled
	for _, row := range testenv.Rows[label](t, file) {
		claims = append(claims, labelled{Verdict: row.Verdict})
	}
	results := u.run(0, "check", "--claims", file, "--source", filepath.Join(incident, "sources"), "--json").results()
	tally{right: 50, falseSupports: 2, falseDenials: 3}.hold(t, claims, results)
}

func TestAQuestionIsAnsweredAndTheLatestWordIsShown(t *testing.T) {
	t.Parallel()
	desk := testenv.Folder(t, map[string]string{
		"noon.md":    "---\ndate: 2025-03-10T12:00:00Z\n---\nThe Linden Street depot hands out sandbags from 7 a.m. to 3 p.m. Tap water is safe to drink.",
		"evening.md": "---\ndate: 2025-03-10T18:00:00Z\n---\nThe utility will test the tap water again on Friday.",
	})
	results := newUser(t).run(0, "check", "When can I get sandbags?", "Who is the mayor?", "Tap water is safe to drink", "-s", desk, "--json").results()
	if r := results[0]; r.Verdict != fact.Answered || !strings.Contains(r.Evidence[0].Text, "7 a.m.") {
		t.Errorf("got %+v", r)
	}
	if r := results[1]; r.Verdict != fact.NotEnoughInfo {
		t.Errorf("got %+v", r)
	}
	if r := results[2]; r.Verdict != fact.Supported || !r.Evidence[1].Later || !strings.Contains(r.Evidence[1].Text, "Friday") {
		t.Errorf("got %+v", r)
	}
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
	for i, r := range results {
		if r.ID != claims[i].ID || len(r.Evidence) == 0 || slices.ContainsFunc(r.Evidence, func(e fact.Evidence) bool { return e.In(texts[e.URL]) != e.Text }) {
			t.Errorf("result %d is out of order or misquotes: %+v", i, r)
		}
	}
	// The labels are for all 602 documents.
	bounds := tally{right: 17, falseSupports: 1, falseDenials: 1}
	if *full {
		bounds = tally{right: 150, falseSupports: 6, falseDenials: 9}
	}
	bounds.hold(t, claims, results)
	if again := u.run(0, args...).says("No model was called").results(); !slices.Equal(verdicts(again), verdicts(results)) {
		t.Error("the second run gave other verdicts")
	}
}
