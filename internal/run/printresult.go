package run

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
)

// ShortClaim cuts a claim to what is worth printing.
func ShortClaim(claim string) string { return terminal.Shorten(claim, 300) }

// PrintResult writes a result for a person: the verdict, why, and the evidence that bears on it.
func PrintResult(w io.Writer, r fact.Result) error {
	const mostQuotes = 3
	var b strings.Builder
	fmt.Fprintf(&b, "%s. %s\n", terminal.Line(r.ID), ShortClaim(terminal.Line(r.Claim)))
	if fmt.Fprintf(&b, "   %s", r.Verdict); r.Verdict != fact.Unchecked {
		fmt.Fprintf(&b, ", confidence %.2f", r.Confidence)
	}
	if r.Uncalibrated && r.Verdict != fact.Unchecked {
		b.WriteString(" (uncalibrated for this verifier; see factflow calibrate)")
	}
	if r.Stale {
		b.WriteString(" (stale: a source could not be read" + LastGood(r.StaleSince) + ")")
	}
	fmt.Fprintf(&b, "\n   %s\n", terminal.Line(r.Reason))
	for _, part := range r.Parts {
		fmt.Fprintf(&b, "   - %s: %s\n", part.Verdict, ShortClaim(terminal.Line(part.Claim)))
	}

	for _, e := range r.Evidence[:min(len(r.Evidence), mostQuotes)] {
		if e.Stance == fact.Neutral && r.Verdict != fact.NotEnoughInfo {
			break
		}
		if e.Stance == fact.Neutral && e.Score == 0 {
			e.Stance = "unread"
		}
		fmt.Fprintf(&b, "\n   %-8s  \"%s\"\n", e.Stance, terminal.Line(e.Text))
		if e.Page > 0 {
			e.URL += fmt.Sprintf(", page %d", e.Page)
		}
		if e.Replaced {
			e.URL += ", before it was edited"
		}
		for _, line := range []string{cmp.Or(e.Title, "Untitled") + ", " + string(cmp.Or(e.Date, "undated")), e.URL, e.Notice} {
			if line != "" {
				fmt.Fprintf(&b, "%13s%s\n", "", terminal.Line(line))
			}
		}
	}
	_, err := fmt.Fprintln(w, b.String())
	return err
}

// LastGood words the age of a stale copy, if that is known.
func LastGood(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return "; its last good copy is of " + terminal.Time(t) + ", " + humanize.Time(t)
}
