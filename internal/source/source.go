// Package source finds what a user's sources hold and takes documents from it. The packages below it
// each read one kind of page or file, and kinds.go has the table of them.
package source

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// Snapshot is the bytes of a page or a file at one time.
type Snapshot struct {
	// Source is what the user named: this very page or file, or what led to it.
	Source string `json:"source"`
	// Name is a page's URL, or a file's path.
	Name      string      `json:"name"`
	Content   storage.Ref `json:"content"`
	FetchedAt time.Time   `json:"fetched_at"`
	// Fault says why a file in a folder cannot be read, in which case there is no Content.
	Fault string `json:"fault,omitempty"`
	// By is the actor who uploaded or named a file. It is empty for one that is offered or watched.
	By string `json:"by,omitempty"`

	Remote bool `json:"remote,omitempty"`
	// StandIn is what a page with a secret URL was crawled as; see fetch.StandIn.
	StandIn string `json:"stand_in,omitempty"`
	// ServedFrom is set if a mirror stood in for the page.
	ServedFrom  string `json:"served_from,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	// Entry is the link of the feed's entry that led to the page, and EntryDate and EntryIssued that entry's time.
	Entry       string    `json:"entry,omitempty"`
	EntryDate   fact.Date `json:"entry_date,omitempty"`
	EntryIssued time.Time `json:"entry_issued,omitzero"`
	// Stale marks the last good copy of what a watch cannot read now, and Replaced one of an earlier version.
	Stale    bool `json:"stale,omitempty"`
	Replaced bool `json:"replaced,omitempty"`
}

// Few lists the first few names for a message, and counts the rest.
func Few(names []string) string { return textfile.ListFirst(names, 3) }

// Abridge keeps a run's list of sources small enough for a workflow's input, even when a shell has
// expanded a pattern into thousands of names. The run's snapshots name every file.
func Abridge(sources []string) []string {
	const kept = 100
	if len(sources) <= kept {
		return sources
	}
	return append(sources[:kept:kept], fmt.Sprintf("(%d more)", len(sources)-kept))
}

// Rank returns the place of the first of ranks that the snapshot's document at address falls under, or
// else len(ranks). A rank is a source as it was named, a file or folder, a host, or the start of a URL.
func (s Snapshot) Rank(ranks []string, address string) int {
	u, err := url.Parse(address)
	for i, rank := range ranks {
		onHost := err == nil && u.Host != "" && strings.HasSuffix("."+strings.ToLower(u.Hostname()), "."+strings.ToLower(rank))
		inFolder := !s.Remote && page.Under(filepath.ToSlash(filepath.Clean(s.Name)), filepath.ToSlash(filepath.Clean(rank)))
		if onHost || inFolder || strings.EqualFold(rank, s.Source) || page.Under(address, strings.TrimRight(rank, "/")) {
			return i
		}
	}
	return len(ranks)
}

// Unmatched returns the first of ranks that no document falls under, or "".
func Unmatched(ranks []string, snapshots []Snapshot, docs []fact.Document) string {
	origins := NewOrigins(snapshots)
	for _, rank := range ranks {
		if !slices.ContainsFunc(docs, func(d fact.Document) bool { return origins.Rank([]string{rank}, d.Snapshot, d.URL) == 0 }) {
			return rank
		}
	}
	return ""
}
