package calibrate

import (
	"fmt"
	"io"

	"factflow/internal/host/terminal"
	"factflow/internal/lab/experiment"
)

// Print writes how a decision layer does on claims that it was not fitted to.
func Print(w io.Writer, sets []Figures) error {
	fmt.Fprintln(w, "Percentages, with each claim decided by a layer that was fitted without its group:")
	rows := make([]experiment.Figures, len(sets))
	for i, set := range sets {
		rows[i] = experiment.Figures{Name: set.Name, Pipeline: set.Pipeline, Metrics: set.Metrics}
	}
	return terminal.Table(w, experiment.FigureRows(rows))
}
