package activities

import (
	"testing"

	"factflow/internal/run"
	"factflow/storage"
)

func TestATickBuildsOnlyOnFindingsThatItCanRead(t *testing.T) {
	next := run.Request{Version: "0.2.0"}
	for name, c := range map[string]struct {
		version, format string
		want            bool
	}{
		"the same version and format": {"0.2.0", string(run.FindingsFormat), true},
		"an older format":             {"0.2.0", "findings/1", false},
		"an older version":            {"0.1.0", string(run.FindingsFormat), false},
	} {
		last := run.Manifest{Request: run.Request{Version: c.version}, Findings: []storage.Ref{{Kind: c.format}}}
		if got := canBuildOn(last, next); got != c.want {
			t.Errorf("with %s it is %t", name, got)
		}
	}
}
