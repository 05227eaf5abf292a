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

// The limits of a bundle. It may hold maxRatio times its own size, or smallBundle if that is more.
const (
	maxFiles    = 500_000
	maxRatio    = 100
	smallBundle = 64 << 20
	maxFileSize = 2 << 30
)

// index is the content of indexFile, which the bundle's signature covers.
type index struct {
	Format     string            `json:"format"`
	Run        string            `json:"run"`
	ExportedAt time.Time         `json:"exported_at"`
	Key        ed25519.PublicKey `json:"key"`
	// Ticks is the length of the watch's chain, up to the run.
	Ticks int `json:"ticks,omitempty"`
	// Files has the digest of every file but the index and its signature.
	Files map[string]string `json:"files"`
}

// digestFile names the file, in a folder of a bundle, that has the content with that digest.
func digestFile(folder, digest string) string {
	return folder + "/" + strings.TrimPrefix(digest, "sha256:")
}

func historyFile(i int) string { return fmt.Sprintf("history/%d.json", i+1) }

func tickFile(number int) string { return fmt.Sprintf("chain/%d.json", number) }
