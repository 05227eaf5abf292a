package main

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/lab/calibrate"
	"factflow/server/app"
)

func (p *program) calibrateCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "calibrate RUN... --out FILE", Args: cobra.MinimumNArgs(1),
		Short: "Fit the decision layer to the claims of finished evaluations",
		Long: `Fit the decision layer to the labelled claims of finished runs of eval, and print its figures on claims
that were left out of the fit, a fifth at a time. No model is called. --decision-layer uses the file.
Runs with --verifier llm or llm-unsure fit the confidence of their language model, and of no other.`,
		Example: `  factflow eval claims ours.csv --corpus releases/ --verify-model cross-encoder/nli-deberta-v3-small
  factflow calibrate experiment-01JF8Z3V5T7W9XA2B4C6D8E0FG --out layer.json`,
	}
	out := c.Flags().StringP("out", "o", "", "`file` to write the layer to")
	groupFiles := c.Flags().StringArray("groups", nil,
		"JSON Lines `file` with each claim's id and group, such as its disaster; a group is left out whole")
	list := listFlag(c, calibrate.Print)
	return p.withApp(c, func(a *app.App, args []string) error {
		if *out == "" {
			return fact.BadInput("name the file for the layer with --out")
		}
		groups, err := calibrate.ReadGroups(*groupFiles)
		if err != nil {
			return err
		}
		layer, figures, err := a.Lab.Calibrate(c.Context(), args, groups)
		if err := list(figures, err); err != nil {
			return err
		}
		return atomicfile.Replace(*out, func(w io.Writer) error {
			encoder := json.NewEncoder(w)
			encoder.SetIndent("", " ")
			return encoder.Encode(layer)
		})
	})
}
