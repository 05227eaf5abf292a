package upkeep

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"factflow/internal/host/terminal"
)

// PrintHealth writes what a check of the store found.
func PrintHealth(w io.Writer, h Health) error {
	var lines []string
	for _, loss := range h.Lost {
		day := loss.At.Format(time.DateOnly)
		lines = append(lines, fmt.Sprintf("%s: given up by %s on %s, since %s.", loss.Object, loss.Actor, day, loss.Problem))
	}
	if len(h.Lost) > 0 {
		lines = append(lines, "If a backup has what was given up, `"+RepairCommand+" --from BACKUP` brings it back.")
	}
	if len(h.Pruning) > 0 {
		lines = append(lines, fmt.Sprintf("A prune of %s is under way or was cut short, which does no harm; "+
			"`factflow store prune` finishes it.", english.Plural(len(h.Pruning), "run", "")))
	}
	lines = append(lines, FaultLines(h.Faults)...)
	return terminal.Lines(w, append(lines, fmt.Sprintf("Checked %s and %s, %s: %s.", english.Plural(h.Artifacts, "artifact", ""),
		english.Plural(h.Records, "record", ""), humanize.Bytes(uint64(h.Bytes)), english.Plural(len(h.Faults), "fault", "")))...)
}

// FaultLines words the faults, each with its remedy.
func FaultLines(faults []Fault) (lines []string) {
	for _, f := range faults {
		lines = append(lines, fmt.Sprintf("%s: %s; run `%s`", f.Object, f.Problem, f.Remedy))
	}
	if slices.ContainsFunc(faults, func(f Fault) bool { return f.Remedy == RepairCommand }) {
		lines = append(lines, "If you have a backup, give it to the repair with --from, and nothing that it holds is lost.")
	}
	return lines
}

// PrintRepaired writes what a repair did.
func PrintRepaired(w io.Writer, r Repaired) error {
	var lines []string
	for _, step := range r.Steps {
		lines = append(lines, step.Object+": "+step.Action)
	}
	if len(lines) == 0 {
		lines = append(lines, "Nothing was changed.")
	}
	if err := terminal.Lines(w, lines...); err != nil {
		return err
	}
	return PrintHealth(w, r.Health)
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
	switch {
	case f.Spared > 0 && f.SparedSince.IsZero():
		lines = append(lines, fmt.Sprintf("Kept %d unneeded ones that are newer than --grace.", f.Spared))
	case f.Spared > 0:
		lines = append(lines, fmt.Sprintf("Kept %d unneeded ones from since %s, whatever --grace says, because the store may be in use.",
			f.Spared, f.SparedSince.Local().Format(time.DateTime)))
	}
	if len(f.Skipped) > 0 {
		lines = append(lines, "Skipped the following, and kept every artifact, since it cannot be told which of them it needs.")
	}
	return terminal.Lines(w, append(lines, FaultLines(f.Skipped)...)...)
}
