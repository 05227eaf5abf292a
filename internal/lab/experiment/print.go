package experiment

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"factflow/internal/host/terminal"
	"factflow/internal/lab/score"
)

// PrintOutcome writes a row for each pipeline of an experiment, with the columns that apply.
func PrintOutcome(w io.Writer, o Outcome) error {
	if o.Generation != nil {
		fmt.Fprintf(w, "Generated %d model-labelled claims and kept %d.\n", o.Generation.Generated, o.Generation.Kept)
	}
	fmt.Fprintf(w, "%s: tested on %d claims. Figures are percentages.\n\n", terminal.Line(o.Name), o.N)
	return terminal.Table(w, FigureRows(o.Pipelines))
}

// FigureRows returns a header, and a row for each pipeline.
func FigureRows(pipelines []Figures) [][]string {
	header, cells := []string{"PIPELINE"}, make([]map[string]string, len(pipelines))
	for i, p := range pipelines {
		cells[i] = map[string]string{"PIPELINE": p.Name}
		for _, cell := range figures(p) {
			cells[i][cell[0]] = cell[1]
			if !slices.Contains(header, cell[0]) {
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

// figures returns the name and the value of each figure that applies.
func figures(p Figures) (cells [][2]string) {
	add := func(name, value string) { cells = append(cells, [2]string{name, value}) }
	m := p.Metrics
	if m.Accuracy != nil {
		add("ACCURACY (95 %)", fmt.Sprintf("%s (%s)", score.Percent(*m.Accuracy), m.Interval.Percents()))
		add("MAJORITY", score.Percent(m.Majority.Accuracy))
	}
	if p.Training != nil && p.Training.ClaimOnly != nil {
		add("CLAIM ONLY", score.Percent(*p.Training.ClaimOnly))
	}
	if m.FalseSupport != nil && !p.Verifier.Kind().Trained {
		add("FALSE SUPPORT", score.Percent(m.FalseSupport.Value))
	}
	if m.Retrieval != nil {
		add("RECALL AT K", score.Percent(m.Retrieval.At[p.K-1].Recall))
		add("MRR", score.Percent(m.Retrieval.MRR))
	}
	if m.Answers != nil {
		add("EXACT MATCH", score.Percent(m.Answers.ExactMatch))
		add("SPAN F1", score.Percent(m.Answers.F1))
	}
	if m.FEVER != nil {
		add("FEVER SCORE", score.Percent(m.FEVER.Score))
	}
	if m.SciFact != nil {
		add("ABSTRACT F1", score.Percent(m.SciFact.AbstractLabelOnly.F1))
	}
	return cells
}
