package source

import (
	"cmp"
	"strings"

	"factflow/internal/fact"
)

// Attest gives evidence that was taken from the snapshot its provenance. Anyone with a token can upload a page that bears an
// agency's address, so an upload is cited by its own name.
func (s Snapshot) Attest(e fact.Evidence) fact.Evidence {
	if s.Remote {
		e.Provenance = fact.Provenance{Origin: fact.Fetched, From: s.Name}
		return e
	}
	e.Provenance = fact.Provenance{Origin: fact.HandedIn, From: s.Name, HandedInBy: s.handedInBy()}
	if s.isUpload() && !strings.HasPrefix(e.URL, s.Name) {
		e.StatedURL, e.URL = e.URL, s.Name
	}
	return e
}

// handedInBy names who gave Factflow a file. Only the operator can offer a folder or have one watched.
func (s Snapshot) handedInBy() string {
	if s.isUpload() {
		return cmp.Or(s.By, "the run's actor")
	}
	return cmp.Or(s.By, "the operator")
}

func (s Snapshot) isUpload() bool { return !s.Remote && strings.HasPrefix(s.Name, Upload{}.Label()) }
