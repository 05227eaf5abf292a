// Package terminal has what every feature prints itself with: safe lines, tables and JSON Lines.
package terminal

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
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

// Lines writes each as a Line, but keeps its indent.
func Lines(w io.Writer, all ...string) error {
	var b strings.Builder
	for _, line := range all {
		b.WriteString(line[:len(line)-len(strings.TrimLeft(line, " "))] + Line(line) + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// Table writes rows in aligned columns.
func Table(w io.Writer, rows [][]string) error {
	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = Line(cell)
		}
		fmt.Fprintln(t, strings.Join(cells, "\t"))
	}
	return t.Flush()
}

// JSON writes v as one line.
func JSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// Shorten cuts text to its first most characters, and marks the cut.
func Shorten(text string, most int) string {
	if short := fmt.Sprintf("%.*s", most, text); short != text {
		return short + "…"
	}
	return text
}

// Time writes a moment in the local zone, and the zero time as nothing.
func Time(t time.Time) string { return TimeIn(t, time.Local) }

// TimeIn is Time in another zone.
func TimeIn(t time.Time, zone *time.Location) string {
	if t.IsZero() {
		return ""
	}
	return t.In(zone).Format("2006-01-02 15:04:05 MST")
}
