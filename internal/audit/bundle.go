package audit

import (
	"crypto/ed25519"
	"fmt"
	"strings"
	"time"
)

const bundleFormat = "bundle/1"

// The files of a bundle that are not named for a digest or a number.
const (
	indexFile     = "bundle.json"
	signatureFile = "bundle.sig"
	manifestFile  = "manifest.json"
	resultsFile   = "results.jsonl"
	sealsFile     = "history/seals.json"
)

// The limits of a bundle. It may hold mostRatio times its own size, or smallBundle if that is more.
const (
	mostFiles   = 500_000
	mostRatio   = 100
	smallBundle = 64 << 20
	largestFile = 2 << 30
)

// index is what the signature covers.
type index struct {
	Format     string            `json:"format"`
	Run        string            `json:"run"`
	ExportedAt time.Time         `json:"exported_at"`
	Key        ed25519.PublicKey `json:"key"`
	// Ticks is the length of the watch's chain, up to the run.
	Ticks int `json:"ticks,omitempty"`
	// Files has the digest of each of the others.
	Files map[string]string `json:"files"`
}

func named(folder, digest string) string { return folder + "/" + strings.TrimPrefix(digest, "sha256:") }

func historyFile(i int) string { return fmt.Sprintf("history/%d.json", i+1) }

func tickFile(number int) string { return fmt.Sprintf("chain/%d.json", number) }
