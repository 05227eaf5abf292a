package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"factflow/internal/host/terminal"
	"factflow/server/app/admin"
)

func (p *program) doctorCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "doctor", Short: "Try the store, Temporal, the workers, ONNX Runtime and the models", Args: cobra.NoArgs,
		Example: "  factflow doctor\n  factflow doctor --device cuda",
	}
	p.modelFlags(c)
	list := listFlag(c, func(w io.Writer, found []admin.Diagnosis) error {
		var rows [][]string
		for _, d := range found {
			state := "FAULT"
			if d.OK {
				state = "ok"
			}
			rows = append(rows, []string{state, d.Part, d.Detail})
		}
		return terminal.Table(w, rows)
	})
	c.RunE = func(c *cobra.Command, _ []string) error {
		opts, err := p.options()
		if err != nil {
			return err
		}
		found := admin.Diagnose(c.Context(), opts)
		p.screen.close()
		faulty := slices.ContainsFunc(found, func(d admin.Diagnosis) bool { return !d.OK })
		return exitIf(faulty, list(found, nil))
	}
	return c
}
