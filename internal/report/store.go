package report

import (
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"factflow/internal/upkeep"
)

// Health writes what a check of the store found.
func Health(w io.Writer, h upkeep.Health) error {
	var all []string
	for _, f := range h.Faults {
		all = append(all, f.Object+": "+f.Problem)
	}
	return lines(w, append(all, fmt.Sprintf("Checked %s and %s, %s: %s.", english.Plural(h.Artifacts, "artifact", ""),
		english.Plural(h.Records, "record", ""), humanize.Bytes(uint64(h.Bytes)), english.Plural(len(h.Faults), "fault", "")))...)
}

// Freed writes what a prune removed, or would remove.
func Freed(w io.Writer, f upkeep.Freed) error {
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
	return lines(w, all...)
}
