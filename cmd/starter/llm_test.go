package main

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/testenv/chatserver"
)

func TestALanguageModelIsAskedOnceAndTheBuiltInVerifierStandsIn(t *testing.T) {
	t.Parallel()
	const key, plain, implied = "sk-only-in-the-header", "The Elm Street shelter is open.", "Residents can drink tap water."
	script := chatserver.Script{plain: {Supports: []string{"is open"}}, implied: {Refutes: []string{"Boil"}}}
	var down atomic.Bool
	server := chatserver.Start(t, func(w http.ResponseWriter, r chatserver.Request) {
		if down.Load() {
			http.Error(w, "no such model for "+r.Header.Get("Authorization"), http.StatusNotFound)
			return
		}
		script.Answer(w, r)
	})
	plainUser := newUser(t, "FACTFLOW_PRESET=fast")
	u := plainUser.with("FACTFLOW_LLM_URL="+server.URL, "FACTFLOW_LLM_MODEL=reader", "FACTFLOW_LLM_KEY="+key)
	source := filepath.Join(t.TempDir(), "update.txt")
	if err := os.WriteFile(source, []byte(plain+"\n\nBoil all tap water before you use it.\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	check := func(verifier string, claims ...string) []string {
		return append([]string{"check", "--source", source, "--json", "--verifier", verifier}, claims...)
	}
	sent := 0
	sends := func(what string, want int) {
		t.Helper()
		if got := len(server.Requests()) - sent; got != want {
			t.Errorf("%s sent %d requests, want %d", what, got, want)
		}
		sent = len(server.Requests())
	}

	plainUser.run(exitUsage, check("llm", plain)...).says("FACTFLOW_LLM_URL")
	down.Store(true)
	stoodIn := u.run(exitIncomplete, check("llm", plain)...).says("no usable answer on 1 statement").results()[0]
	if stoodIn.Verdict != fact.Supported || stoodIn.JudgeFault == "" {
		t.Errorf("got %s, with the fault %q", stoodIn.Verdict, stoodIn.JudgeFault)
	}
	sends("a check that failed", 1)

	down.Store(false)
	u.run(0, check("llm-unsure", plain)...)
	sends("a claim of which the built-in verifier is sure", 0)
	const cost = "2 statements, in 4 requests of 2,800 prompt and 120 completion tokens"
	read := u.run(0, check("llm", plain, implied)...).says(cost).results()[1]
	if read.Verdict != fact.Refuted || read.Judge != "reader" || !read.Uncalibrated {
		t.Errorf("got %s by %q, uncalibrated: %v", read.Verdict, read.Judge, read.Uncalibrated)
	}
	sends("a check", 4)

	plainUser.run(0, "runs", "reproduce", read.Run)
	u.run(0, "runs", "reproduce", stoodIn.Run)
	sends("a reproduction", 0)

	u.run(0, "watch", "create", "water", implied, "The school is closed.", "--source", source, "--verifier", "llm", "--every", "1000d")
	u.tick(0, "water")
	sends("a first tick with one new claim", 2)
	unchanged := u.quietTick(0, "water")
	sends("an unchanged tick", 0)

	down.Store(true)
	u.run(0, "watch", "create", "school", "The school is open.", "--source", source, "--verifier", "llm", "--every", "1000d")
	u.tick(exitIncomplete, "school")

	bundle := filepath.Join(t.TempDir(), "audit.zip")
	u.run(0, "audit", "export", unchanged.Run, "--out", bundle)
	u.run(0, "audit", "verify", bundle)
	testenv.Holds(t, unzipped(t, bundle), "The language model", "consultation/1", `"temperature":0`)
	noFileHas(t, u.home, key)
}

// unzipped returns all of an archive's files as one text.
func unzipped(t *testing.T, file string) string {
	t.Helper()
	archive, err := zip.OpenReader(file)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	var all strings.Builder
	for _, f := range archive.File {
		content, err := f.Open()
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.Copy(&all, content); err != nil {
			t.Fatal(err)
		}
	}
	return all.String()
}

func noFileHas(t *testing.T, folder, secret string) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil // the embedded server removes its files as it ends
		}
		data, _ := os.ReadFile(path)
		if bytes.Contains(data, []byte(secret)) {
			t.Errorf("%s has the secret", path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
