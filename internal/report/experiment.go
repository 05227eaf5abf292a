package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"factflow/internal/check"
	"factflow/internal/lab/calibrate"
	"factflow/internal/lab/compare"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
)

func percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

// Outcome writes a row for each pipeline of an experiment, with the columns that apply.
func Outcome(w io.Writer, o experiment.Outcome) error {
	if o.Generation != nil {
		fmt.Fprintf(w, "Generated %d model-labelled claims and kept %d.\n", o.Generation.Generated, o.Generation.Kept)
	}
	fmt.Fprintf(w, "%s: tested on %d claims. Figures are percentages.\n\n", Line(o.Name), o.N)
	return Table(w, FigureRows(o.Pipelines))
}

// Calibration writes how a decision layer does on claims that it was not fitted to.
func Calibration(w io.Writer, sets []calibrate.Figures) error {
	fmt.Fprintln(w, "Percentages, with each claim decided by a layer that was fitted without its group:")
	rows := make([]experiment.Figures, len(sets))
	for i, set := range sets {
		rows[i] = experiment.Figures{Name: set.Name, Pipeline: set.Pipeline, Metrics: set.Metrics}
	}
	return Table(w, FigureRows(rows))
}

// FigureRows returns a header, and a row for each pipeline.
func FigureRows(pipelines []experiment.Figures) [][]string {
	header, cells := []string{"PIPELINE"}, make([]map[string]string, len(pipelines))
	for i, p := range pipelines {
		cells[i] = map[string]string{"PIPELINE": p.Name}
		for _, cell := range figures(p) {
			if cells[i][cell[0]] = cell[1]; !slices.Contains(header, cell[0]) {
				header = append(header, cell[0])
			}
		}
	}
	rows := [][]string{header}
	for _, byName := range cells {
		row := make([]string, len(header))
		for i, name := range header {
			row[i] = cmp.Or(byName[name], "-")
		}
		rows = append(rows, row)
	}
	return rows
}

func figures(p experiment.Figures) (cells [][2]string) {
	add := func(name, value string) { cells = append(cells, [2]string{name, value}) }
	m := p.Metrics
	if m.Accuracy != nil {
		add("ACCURACY (95 %)", fmt.Sprintf("%s (%s)", percent(*m.Accuracy), interval(*m.Interval)))
		add("MAJORITY", percent(m.Majority.Accuracy))
	}
	if p.Training != nil && p.Training.ClaimOnly != nil {
		add("CLAIM ONLY", percent(*p.Training.ClaimOnly))
	}
	if m.FalseSupport != nil && p.Verifier == check.NLI {
		add("FALSE SUPPORT", percent(m.FalseSupport.Value))
	}
	if m.Retrieval != nil {
		add("RECALL AT K", percent(m.Retrieval.At[p.K-1].Recall))
		add("MRR", percent(m.Retrieval.MRR))
	}
	if m.Answers != nil {
		add("EXACT MATCH", percent(m.Answers.ExactMatch))
		add("SPAN F1", percent(m.Answers.F1))
	}
	if m.FEVER != nil {
		add("FEVER SCORE", percent(m.FEVER.Score))
	}
	if m.SciFact != nil {
		add("ABSTRACT F1", percent(m.SciFact.AbstractLabelOnly.F1))
	}
	return cells
}

func interval(i score.Interval) string { return percent(i.Low) + " to " + percent(i.High) }

// Diff writes how two runs differ.
func Diff(w io.Writer, d compare.Diff) error {
	const mostFlips = 20
	rows := [][]string{{"SETTING", "A: " + d.A, "B: " + d.B}}
	for _, s := range d.Settings {
		rows = append(rows, []string{s.Name, cmp.Or(shorten(s.A, 80), "-"), cmp.Or(shorten(s.B, 80), "-")})
	}
	if len(d.Settings) == 0 {
		rows = [][]string{{"The settings and inputs are the same."}}
	}
	err := Table(w, rows)
	if t := d.Trained; t != nil {
		fmt.Fprintf(w, "\n%s:\n", TrainedCaption(*t))
		rows = [][]string{{"FIGURE", "A", "B"}}
		for _, f := range t.Figures {
			rows = append(rows, []string{f.Name, percent(f.A), percent(f.B)})
		}
		err = cmp.Or(err, Table(w, rows))
	}
	for _, p := range d.Pairs {
		fmt.Fprintf(w, "\n%s against %s: %d of %d claims in common flipped.\n", p.B, p.A, len(p.Flipped), p.Claims)
		if c := p.Accuracy; c != nil {
			fmt.Fprintf(w, "Accuracy went from %s to %s: %+.1f points (paired 95 %% interval %s).\n", percent(c.A), percent(c.B), 100*c.Difference, interval(c.Interval))
		}
		rows = [][]string{{"ID", "A", "B", "LABEL", "CLAIM"}}
		for _, f := range p.Flipped[:min(len(p.Flipped), mostFlips)] {
			rows = append(rows, []string{f.ID, string(f.A), string(f.B), cmp.Or(string(f.Label), "-"), shorten(f.Claim, 100)})
		}
		if len(rows) > 1 {
			err = cmp.Or(err, Table(w, rows))
		}
		if len(p.Flipped) > mostFlips {
			fmt.Fprintf(w, "--json lists the other %d.\n", len(p.Flipped)-mostFlips)
		}
	}
	return err
}

// Sameness writes which of a run's outputs came out the same again.
func Sameness(w io.Writer, parts []compare.Part) error {
	rows := make([][]string, len(parts))
	for i, p := range parts {
		if rows[i] = []string{"DIFFERENT", p.Name}; p.Identical {
			rows[i][0] = "identical"
		}
	}
	return Table(w, rows)
}
