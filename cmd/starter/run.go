package main

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/outputs"
	"factflow/internal/run"
	"factflow/server/app"
	"factflow/server/app/admin"
)

func (p *program) runCommand() *cobra.Command {
	var x experimentFlags
	var generator string
	c := &cobra.Command{
		Use: "run EXPERIMENT.yaml", Args: cobra.ExactArgs(1),
		Short: "Run an experiment: generate claims, retrieve, train, verify and score",
		Long: `Run the experiment that a file describes, and leave its data, predictions, figures and report in a
folder. --source replaces the file's sources. docs/experiments.md has the keys.`,
		Example: `  factflow run examples/disfact.yaml
  factflow run examples/disfact.yaml --source fema:news --since 2024-10-01 --out results/`,
	}
	x.add(p, c)
	c.Flags().StringVar(&generator, "generate-model", "", "`model` that writes the claims, such as a pair from factflow train generator")
	return p.withApp(c, func(a *app.App, args []string) error {
		spec, err := experiment.ReadFile(args[0])
		if err != nil {
			return err
		}
		spec.Models.Supported, spec.Models.Refuted = cmp.Or(generator, spec.Models.Supported), cmp.Or(generator, spec.Models.Refuted)
		return x.start(p, c, a, spec)
	})
}

// experimentFlags are those that `run` and `eval` share.
type experimentFlags struct {
	sources sourceFlags
	out     output
}

func (x *experimentFlags) add(p *program, c *cobra.Command) {
	x.sources.add(c)
	p.zoneFlag(c)
	p.modelFlags(c)
	c.Flags().BoolVar(&x.out.json, "json", false, "print the figures as one JSON object")
	c.Flags().StringVarP(&x.out.file, "out", "o", "", "`folder` for the predictions, figures and report (default: in the home)")
}

func (x *experimentFlags) start(p *program, c *cobra.Command, a *app.App, spec experiment.Spec) error {
	sources, err := x.sources.parseOptional()
	if err != nil {
		return err
	}
	if x.out.file != "" {
		if err := os.MkdirAll(x.out.file, 0o750); err != nil {
			return fact.BadInput("--out names a folder for the experiment's files: %w", err)
		}
	}
	sources.Own = ownFiles(spec.Data.File, spec.Train.File, x.out.file)
	m, flags := &spec.Models, p.flags
	m.Embed, m.Rerank = cmp.Or(flags.EmbedModel, m.Embed), cmp.Or(flags.RerankModel, m.Rerank)
	m.Verify, m.Extract = cmp.Or(flags.VerifyModel, m.Verify), cmp.Or(flags.ExtractModel, m.Extract)
	id, err := a.Lab.NewExperiment(c.Context(), p.caller, spec, sources)
	if err != nil {
		return err
	}
	return p.attend(c, a, id, x.out)
}

func (p *program) deliverExperiment(c *cobra.Command, a *app.App, m run.Manifest, out output) error {
	outcome, err := a.Runs.ExperimentOutcome(c.Context(), m)
	if err != nil {
		return err
	}
	if out.json {
		err = terminal.JSON(c.OutOrStdout(), struct {
			Run string `json:"run"`
			experiment.Outcome
		}{m.ID, outcome})
	} else {
		err = experiment.PrintOutcome(c.OutOrStdout(), outcome)
	}
	if err != nil {
		return err
	}
	for _, note := range outcome.Notes {
		p.screen.notice("Warning: " + note)
	}
	dir, err := admin.New(a.Env).SaveOutputs(c.Context(), m, out.file)
	return p.done(err, "Run "+m.ID+". The report is "+filepath.Join(dir, outputs.Report))
}
