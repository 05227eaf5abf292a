package upkeep

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"factflow/internal/host/terminal"
)

// PrintHealth writes what a check of the store found.
func PrintHealth(w io.Writer, h Health) error {
	var lines []string
	for _, f := range h.Faults {
		lines = append(lines, f.Object+": "+f.Problem)
	}
	return terminal.Lines(w, append(lines, fmt.Sprintf("Checked %s and %s, %s: %s.", english.Plural(h.Artifacts, "artifact", ""),
		english.Plural(h.Records, "record", ""), humanize.Bytes(uint64(h.Bytes)), english.Plural(len(h.Faults), "fault", "")))...)
}

// PrintFreed writes what a prune removed, or would remove.
func PrintFreed(w io.Writer, f Freed) error {
	verb := "Removed"
	if f.DryRun {
		verb = "Would remove"
	}
	var lines []string
	for _, id := range f.Runs {
		lines = append(lines, verb+" the run "+id)
	}
	lines = append(lines, fmt.Sprintf("%s %s, %s.", verb, english.Plural(f.Objects, "object", ""), humanize.Bytes(uint64(f.Bytes))))
	if f.Spared > 0 {
		lines = append(lines, fmt.Sprintf("Kept %d unneeded ones that are newer than --grace.", f.Spared))
	}
	return terminal.Lines(w, lines...)
}
