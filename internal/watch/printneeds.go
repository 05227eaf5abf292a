package watch

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/host/terminal"
	"factflow/internal/run"
)

// countNeeds says how much needs a person, as in "1 fault, 3 changes".
func countNeeds(v View) string {
	var parts []string
	if n := len(v.Faults()); n > 0 {
		parts = append(parts, english.Plural(n, "fault", ""))
	}
	if n := len(v.OpenChanges()); n > 0 {
		parts = append(parts, english.Plural(n, "change", ""))
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

// printNeeds writes the watch's faults, and then the changes that nobody has reviewed.
func printNeeds(w io.Writer, v View) error {
	if err := terminal.Lines(w, "Needs a person: "+countNeeds(v)); err != nil {
		return err
	}
	var rows [][]string
	for _, f := range v.Faults() {
		if !f.Since.IsZero() {
			f.Text = "Since " + v.Time(f.Since) + ": " + f.Text
		}
		if f.Run != "" {
			f.Text += "; factflow runs show " + f.Run + " lists all"
		}
		rows = append(rows, []string{f.Label, f.Text})
	}
	if err := terminal.Table(w, rows); err != nil {
		return err
	}
	var lines []string
	for _, c := range v.OpenChanges() {
		lines = append(lines, changeLines(v.Watch, c)...)
	}
	return terminal.Lines(w, append(lines, "")...)
}

func changeLines(w Watch, c Change) []string {
	lines := append([]string{c.ClaimID + ". " + run.ShortClaim(c.Claim)}, stepLines(w.Time(c.At), c.Step)...)
	for _, step := range c.Earlier {
		lines = append(lines, stepLines("before that, "+w.Time(step.At), step)...)
	}
	if c.MoreEarlier > 0 {
		lines = append(lines, "   and "+english.Plural(c.MoreEarlier, "earlier change", ""))
	}
	if r := c.LastReview; r != nil {
		lines = append(lines, "   reopens the review of "+reviewLineAt(*r, w.Time(r.At)))
	}
	return lines
}

// words says what happened, as in "supported became refuted".
func (s Step) words() string {
	if s.From == s.To {
		return fmt.Sprintf("%s, still %s", strings.ReplaceAll(string(s.Kind), "_", " "), s.To)
	}
	return fmt.Sprintf("%s became %s", s.From, s.To)
}

func stepLines(when string, step Step) []string {
	lines := []string{"   " + when + ": " + step.words()}
	for _, e := range step.Evidence {
		lines = append(lines, fmt.Sprintf(`      "%s" (%s)`, e.Wording(), e.Citation()))
	}
	return lines
}
