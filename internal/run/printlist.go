package run

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"factflow/internal/host/terminal"
)

const indent = "    "

// PrintList writes a line for each run, and under it the run's claims and figures. A tick that has the claims of its
// watch's row before says so in their place.
func PrintList(w io.Writer, runs []Row, describe func(Manifest) Description) error {
	rows := [][]string{{"RUN", "STATUS", "STARTED", "CLAIMS", "WATCH", "SOURCES"}}
	details := [][]string{nil}
	lastOfWatch := map[string]string{}
	for _, r := range runs {
		inputs := terminal.Shorten(strings.Join(describe(r.Manifest).Inputs, " "), 60)
		started := terminal.Time(r.StartedAt)
		rows = append(rows, []string{r.ID, string(r.Status), started, fmt.Sprint(r.ClaimCount), cmp.Or(r.Watch, "-"), inputs})
		lines := r.lines()
		joined := strings.Join(lines, "\n")
		if r.Watch != "" && len(lines) > 0 && lastOfWatch[r.Watch] == joined {
			lines = []string{indent + "(the same claims as in this watch's row above)"}
		}
		lastOfWatch[r.Watch] = joined
		details = append(details, lines)
	}
	var table bytes.Buffer
	if err := terminal.Table(&table, rows); err != nil {
		return err
	}
	for _, lines := range details {
		if _, err := w.Write(table.Next(bytes.IndexByte(table.Bytes(), '\n') + 1)); err != nil {
			return err
		}
		if err := terminal.Lines(w, lines...); err != nil {
			return err
		}
	}
	return nil
}

func (p Preview) lines() []string {
	var lines []string
	if p.Settings != "" {
		lines = append(lines, indent+p.Settings)
	}
	for _, pipeline := range p.Pipelines {
		lines = append(lines, indent+pipeline.String())
	}
	for _, c := range p.FirstClaims {
		lines = append(lines, indent+terminal.Shorten(c.ID, 40)+". "+terminal.Shorten(c.Text, 110))
	}
	if p.MoreClaims > 0 {
		lines = append(lines, fmt.Sprintf("%sand %d more", indent, p.MoreClaims))
	}
	return lines
}

// String names the pipeline, with its accuracy if it has one.
func (a Accuracy) String() string {
	if a.Accuracy == nil {
		return a.Name
	}
	return fmt.Sprintf("%s: accuracy %.1f %%", a.Name, 100**a.Accuracy)
}
