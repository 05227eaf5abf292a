package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
)

const (
	bulletins   = "examples/bulletins"
	newDeadline = "Illinois residents can apply to FEMA until December 13"
	oldDeadline = "Illinois residents have until November 19 to apply"
)

func verdicts(results []fact.Result) []fact.Verdict {
	var all []fact.Verdict
	for _, r := range results {
		all = append(all, r.Verdict)
	}
	return all
}

func TestCheck(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	first := u.run(0, "check", newDeadline, "--source", bulletins).
		prints("supported, confidence", "now have until December 13", "2024-11-18", "deadline-extended.md", "Run check-").says("Models ran on")
	if strings.ContainsAny(first.stderr.String(), "\r\x1b") {
		t.Errorf("there is progress in a pipe: %q", &first.stderr)
	}
	u.run(0, "check", newDeadline, "--source", bulletins).says("No model was called")

	claims := fmt.Sprintf(`{"claim": %q}
		{"claim": %[1]q, "as_of": "2024-11-01", "id": "then"}
		{"claim": "The recovery center in St. Clair County is open on Sundays."}
		{"claim": "The governor of Oregon visited a flooded dairy farm."}
		{"claim": " "}
		{"claim": %q}`, oldDeadline, strings.Repeat("very ", 300))
	out := filepath.Join(t.TempDir(), "verdicts.csv")
	results := u.start(claims, "check", "--source", bulletins, "--json", "--out", out).exits(exitIncomplete).results()
	want := []fact.Verdict{fact.Outdated, fact.Supported, fact.Refuted, fact.NotEnoughInfo, fact.Unchecked, fact.Unchecked}
	if !slices.Equal(verdicts(results), want) || results[1].ID != "then" {
		t.Errorf("got %v, want %v", verdicts(results), want)
	}
	for _, r := range results {
		for _, e := range r.Evidence {
			if text, err := os.ReadFile(filepath.Join(testenv.Root(t), e.URL)); err != nil || e.In(string(text)) != e.Text || e.Date > r.AsOf {
				t.Errorf("as of %s, %+v is not a quotation: %v", r.AsOf, e, err)
			}
		}
	}

	// A table of results is a table of claims, and a verdict wins over an unchecked claim.
	if again := u.run(exitVerdict, "check", "--claims", out, "--source", bulletins, "--json", "--fail-on", "Outdated").results(); !slices.Equal(verdicts(again), want) {
		t.Errorf("from %s, got %v", out, verdicts(again))
	}
	u.run(0, "runs", "show", results[0].Run).prints("completed", "1 outdated", "3 documents", "factflow/reader-base")
	u.run(exitIncomplete, "check", "Les abris sont fermés pour la nuit", "-s", bulletins).says("French").prints("reads only English and Spanish")
	u.run(0, "doctor").prints("temporal", "models run on")
	u.run(0, "models", "list").prints("all-MiniLM-L6-v2")
}

func TestBadInputGetsOneClearMessage(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	dir := testenv.Folder(t, map[string]string{
		"empty.txt": "\n", "broken.jsonl": `{"text": "The road is open.", "claim": "a"}` + "\n" + `{"text": oops}` + "\n",
		"gpt/config.json": `{"model_type": "gpt2", "architectures": ["GPT2LMHeadModel"]}`, "gpt/tokenizer.json": "{}", "gpt/model.safetensors": "x",
	})
	at := func(name string) string { return filepath.Join(dir, name) }
	for want, args := range map[string][]string{
		"missing.txt does not exist":     {newDeadline, "--source", at("missing.txt")},
		"gone.txt does not exist":        {"--claims", at("gone.txt"), "--source", bulletins},
		"nothing to check against":       {newDeadline, "--source", at("empty.txt")},
		"broken.jsonl, line 2":           {newDeadline, "--source", at("broken.jsonl")},
		"there are no claims":            {"--claims", at("empty.txt"), "--source", bulletins},
		"name the documents":             {newDeadline},
		"--as-of":                        {newDeadline, "--source", bulletins, "--as-of", "soon"},
		"none of the verdicts":           {newDeadline, "--source", bulletins, "--fail-on", "false"},
		"would overwrite the input":      {"--claims", at("broken.jsonl"), "--source", bulletins, "--out", at("broken.jsonl")},
		"gpt2":                           {newDeadline, "--source", bulletins, "--verify-model", at("gpt")},
		"matches no document":            {newDeadline, "--source", bulletins, "--rank", "example/bulletins"},
		"is a source, not a claim":       {newDeadline, "--source", bulletins, "fema:4819"},
		"the sources name none of those": {newDeadline, "--source", bulletins, "--state", "Ohio"},
	} {
		if p := u.run(exitUsage, append([]string{"check"}, args...)...).says(want); strings.Count(p.stderr.String(), "\n") != 1 || p.stdout.String() != "" {
			t.Errorf("%q wrote %q and %q", args, &p.stdout, &p.stderr)
		}
	}
}

func TestADownloadThatFailsGetsOneClearMessage(t *testing.T) {
	t.Parallel()
	u := newUser(t, "FACTFLOW_CACHE="+t.TempDir(), "FACTFLOW_DEVICE=cpu")
	corrupt := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "not a model") }))
	for want, endpoint := range map[string]string{"corrupt": corrupt.URL, "check the network": "http://" + testenv.FreeAddress(t)} {
		if p := u.with("HF_ENDPOINT="+endpoint).run(exitFailed, "check", newDeadline, "--source", bulletins).says(want); strings.Count(p.stderr.String(), "\n") != 1 {
			t.Errorf("wrote %q", &p.stderr)
		}
	}
}
