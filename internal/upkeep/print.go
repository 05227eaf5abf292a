package upkeep

import (
	"fmt"
	"io"

	"factflow/internal/host/terminal"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// PrintHealth writes what a check of the store found.
func PrintHealth(w io.Writer, h Health) error {
	var all []string
	for _, f := range h.Faults {
		all = append(all, f.Object+": "+f.Problem)
	}
	return terminal.Lines(w, append(all, fmt.Sprintf("Checked %s and %s, %s: %s.", english.Plural(h.Artifacts, "artifact", ""),
		english.Plural(h.Records, "record", ""), humanize.Bytes(uint64(h.Bytes)), english.Plural(len(h.Faults), "fault", "")))...)
}

// PrintFreed writes what a prune removed, or would remove.
func PrintFreed(w io.Writer, f Freed) error {
	verb := "Removed"
	if f.DryRun {
		verb = "Would remove"
	}
	var all []string
	for _, id := range f.Runs {
		all = append(all, verb+" the run "+id)
	}
	all = append(all, fmt.Sprintf("%s %s, %s.", verb, english.Plural(f.Objects, "object", ""), humanize.Bytes(uint64(f.Bytes))))
	if f.Spared > 0 {
		all = append(all, fmt.Sprintf("Kept %d unneeded ones that are newer than --grace.", f.Spared))
	}
	return terminal.Lines(w, all...)
}
