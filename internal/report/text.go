// Package report writes results and runs for people and for programs.
package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"factflow/internal/fact"
)

// Line makes text from users and sources safe for a terminal: on one line, with no control characters
// to move the cursor or reverse the text.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.Join(strings.Fields(text), " "))
}

// lines writes each as a Line, but keeps its indent.
func lines(w io.Writer, all ...string) error {
	var b strings.Builder
	for _, line := range all {
		b.WriteString(line[:len(line)-len(strings.TrimLeft(line, " "))] + Line(line) + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

const longestClaim = 300

// Text writes a result for a person: the verdict, why, and the evidence that bears on it.
func Text(w io.Writer, r fact.Result) error {
	const mostQuotes = 3
	var b strings.Builder
	fmt.Fprintf(&b, "%s. %s\n", Line(r.ID), shorten(Line(r.Claim), longestClaim))
	if fmt.Fprintf(&b, "   %s", r.Verdict); r.Verdict != fact.Unchecked {
		fmt.Fprintf(&b, ", confidence %.2f", r.Confidence)
	}
	if r.Uncalibrated && r.Verdict != fact.Unchecked {
		b.WriteString(" (uncalibrated for this verifier; see factflow calibrate)")
	}
	if r.Stale {
		b.WriteString(" (stale: a source could not be read" + since(r.StaleSince) + ")")
	}
	fmt.Fprintf(&b, "\n   %s\n", Line(r.Reason))
	for _, part := range r.Parts {
		fmt.Fprintf(&b, "   - %s: %s\n", part.Verdict, shorten(Line(part.Claim), longestClaim))
	}

	for _, e := range r.Evidence[:min(len(r.Evidence), mostQuotes)] {
		if e.Stance == fact.Neutral && r.Verdict != fact.NotEnoughInfo {
			break
		}
		if e.Stance == fact.Neutral && e.Score == 0 {
			e.Stance = "unread"
		}
		fmt.Fprintf(&b, "\n   %-8s  \"%s\"\n", e.Stance, Line(e.Text))
		if e.Page > 0 {
			e.URL += fmt.Sprintf(", page %d", e.Page)
		}
		if e.Replaced {
			e.URL += ", before it was edited"
		}
		for _, line := range []string{cmp.Or(e.Title, "Untitled") + ", " + string(cmp.Or(e.Date, "undated")), e.URL, e.Notice} {
			if line != "" {
				fmt.Fprintf(&b, "%13s%s\n", "", Line(line))
			}
		}
	}
	_, err := fmt.Fprintln(w, b.String())
	return err
}

func shorten(text string, most int) string {
	if short := fmt.Sprintf("%.*s", most, text); short != text {
		return short + "…"
	}
	return text
}
