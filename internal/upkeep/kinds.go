package upkeep

import (
	"path"
	"slices"
	"strings"

	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/internal/watch"
	"factflow/storage"
)

// kind is what upkeep knows of the records with one form of name.
type kind struct {
	// pattern is for path.Match. One that ends in a slash matches all in that folder.
	pattern string
	// formats are the names of those that such a record may have.
	formats []string
	// disposable says that losing the record costs only time, or a request to a site.
	disposable bool
	// lastOnly is for a log of which only the newest record under each key is ever read.
	lastOnly bool
}

var kinds = []kind{
	{pattern: store.IdentityName, formats: []string{"store"}},
	{pattern: "runs/*/request.json", formats: []string{"run-request", "assembly"}},
	{pattern: "runs/*/manifest.json", formats: []string{"run-manifest", "assembly"}},
	{pattern: "runs/*/seals/*", formats: []string{"history-seal"}},
	{pattern: "runs/*/cancellation.json", formats: []string{"run-cancellation"}},
	{pattern: "watches/*/*", formats: []string{"watch"}},
	{pattern: "ticks/*/*", formats: []string{"tick-link"}},
	{pattern: "reviews/", formats: []string{"reviews"}},
	{pattern: "sites/", formats: []string{"sites"}},
	{pattern: "reports/", formats: []string{"reports"}},
	{pattern: "tokens/issued/", formats: []string{"token"}},
	{pattern: "tokens/revoked/", formats: []string{"token"}},
	{pattern: "tokens/logouts/", formats: []string{"logout"}},
	{pattern: watch.ReceiptsFolder, formats: []string{"receipt"}},
	{pattern: watch.OutboxFolder, formats: []string{"unsent"}},
	{pattern: "refusals/", formats: []string{"receipt"}},
	{pattern: "request-keys/", formats: []string{"request-key"}},
	{pattern: "models/", formats: []string{"trained-model"}},
	{pattern: lossFolder, formats: []string{"loss"}, disposable: true}, // the check finds the loss again
	{pattern: journalFolder, formats: []string{"pruning"}, disposable: true},
	{pattern: "cache/", formats: []string{"cache-entry", "memo"}, disposable: true},
	{pattern: "turns/", formats: []string{"turn"}, disposable: true, lastOnly: true},
	{pattern: run.IndexFolder + "/", formats: []string{"run-index"}, disposable: true},
	{pattern: "lapses/", formats: []string{"lapses"}, disposable: true, lastOnly: true},
	{pattern: "digests/", formats: []string{"digest-mark"}, disposable: true, lastOnly: true},
	{pattern: "training-checkpoints/", formats: []string{"training-checkpoints"}, disposable: true},
	{pattern: "head-checkpoints/", formats: []string{"head-checkpoints"}, disposable: true, lastOnly: true},
	{pattern: "visits/", formats: []string{"visits"}, disposable: true, lastOnly: true},
	{pattern: "robots/", formats: []string{"robots"}, disposable: true, lastOnly: true},
	{pattern: "tick-asks/", formats: []string{"tick-asks"}, disposable: true, lastOnly: true},
}

// kindOf returns the zero kind for a name of any other form. Such a record is checked against its digest, and kept.
func kindOf(name string) kind {
	for _, k := range kinds {
		if strings.HasSuffix(k.pattern, "/") && strings.HasPrefix(name, k.pattern) || matches(k.pattern, name) {
			return k
		}
	}
	return kind{}
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // the patterns are well formed
	return matched
}

func isArtifact(name string) bool { return strings.HasPrefix(name, "artifacts/") }

func digestOf(artifact string) string { return "sha256:" + path.Base(artifact) }

// artifactOf is empty for a digest that is malformed.
func artifactOf(digest string) string {
	name, _ := storage.ArtifactName(digest)
	return name
}

// RunOf returns the id of the run that a record belongs to, if it belongs to any.
func RunOf(name string) string {
	parts := strings.SplitN(name, "/", 3)
	if len(parts) < 3 || parts[0] != "runs" {
		return ""
	}
	return parts[1]
}

// intact reports whether data can be the object of that name.
func intact(name string, data []byte) bool {
	if isArtifact(name) {
		return storage.Digest(data) == digestOf(name)
	}
	format, whole := store.Intact(data)
	formats := kindOf(name).formats
	return whole && (formats == nil || slices.Contains(formats, format))
}
