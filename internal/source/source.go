// Package source finds what a user's sources hold and takes documents from it. The packages below it
// each read one kind of page or file, and kinds.go has the table of them.
package source

import (
	"fmt"
	"time"

	"factflow/internal/fact"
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

	Remote bool `json:"remote,omitempty"`
	// ServedFrom is set if a mirror stood in for the page.
	ServedFrom  string `json:"served_from,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	// Entry is the link of the feed's entry that led to the page, and EntryDate that entry's date.
	Entry     string    `json:"entry,omitempty"`
	EntryDate fact.Date `json:"entry_date,omitempty"`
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
