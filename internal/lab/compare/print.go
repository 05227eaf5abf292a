package compare

import (
	"cmp"
	"fmt"
	"io"

	"factflow/internal/host/terminal"
	"factflow/internal/lab/score"
)

// PrintDiff writes how two runs differ.
func PrintDiff(w io.Writer, d Diff) error {
	rows := [][]string{{"SETTING", "A: " + d.A, "B: " + d.B}}
	for _, s := range d.Settings {
		rows = append(rows, []string{s.Name, cmp.Or(terminal.Shorten(s.A, 80), "-"), cmp.Or(terminal.Shorten(s.B, 80), "-")})
	}
	if len(d.Settings) == 0 {
		rows = [][]string{{"The settings and inputs are the same."}}
	}
	if err := terminal.Table(w, rows); err != nil {
		return err
	}
	if t := d.Trained; t != nil { // trainings have no pipelines
		fmt.Fprintf(w, "\n%s:\n", TrainedCaption(*t))
		rows = [][]string{{"FIGURE", "A", "B"}}
		for _, f := range t.Figures {
			rows = append(rows, []string{f.Name, score.Percent(f.A), score.Percent(f.B)})
		}
		return terminal.Table(w, rows)
	}
	for _, p := range d.Pairs {
		if err := p.print(w); err != nil {
			return err
		}
	}
	return nil
}

func (p Pair) print(w io.Writer) error {
	const mostFlips = 20
	fmt.Fprintf(w, "\n%s against %s: %d of %d claims in common flipped.\n", p.B, p.A, len(p.Flipped), p.Claims)
	if c := p.Accuracy; c != nil {
		fmt.Fprintf(w, "Accuracy went from %s to %s: %+.1f points (paired 95 %% interval %s).\n",
			score.Percent(c.A), score.Percent(c.B), 100*c.Difference, c.Interval.Percents())
	}
	if len(p.Flipped) == 0 {
		return nil
	}
	rows := [][]string{{"ID", "A", "B", "LABEL", "CLAIM"}}
	for _, f := range p.Flipped[:min(len(p.Flipped), mostFlips)] {
		rows = append(rows, []string{f.ID, string(f.A), string(f.B), cmp.Or(string(f.Label), "-"), terminal.Shorten(f.Claim, 100)})
	}
	if len(p.Flipped) > mostFlips {
		rows = append(rows, []string{fmt.Sprintf("--json lists the other %d.", len(p.Flipped)-mostFlips)})
	}
	return terminal.Table(w, rows)
}

// PrintSameness writes which of a run's outputs came out the same again.
func PrintSameness(w io.Writer, parts []Part) error {
	rows := make([][]string, len(parts))
	for i, p := range parts {
		rows[i] = []string{"DIFFERENT", p.Name}
		if p.Identical {
			rows[i][0] = "identical"
		}
	}
	return terminal.Table(w, rows)
}

// TrainedCaption says whether the figures of two trainings can be set against each other.
func TrainedCaption(t Trained) string {
	if t.SameTest {
		return "Percentages of the trained models, on the same claims"
	}
	return "Percentages of the trained models, each from another test, so they do not tell which is better"
}
