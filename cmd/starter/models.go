package main

import (
	"cmp"
	"io"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/server/app"
	"factflow/server/app/admin"
)

func (p *program) modelsCommand() *cobra.Command {
	return group("models", "Download, list, export and remove models", p.modelsPull(), p.modelsList(), p.modelsExport(), p.modelsRemove())
}

func (p *program) modelsPull() *cobra.Command {
	var englishOnly bool
	c := &cobra.Command{
		Use:   "pull [MODEL...]",
		Short: "Fetch ONNX Runtime and models now, for use without a network",
		Example: `  factflow models pull
  factflow models pull --english-only
  factflow models pull cross-encoder/nli-deberta-v3-small`,
	}
	p.modelFlags(c)
	c.Flags().BoolVar(&englishOnly, "english-only", false, "leave out the two models for Spanish, which take 1 GB")
	list := listFlag(c, modelTable)
	return p.withApp(c, func(a *app.App, names []string) error {
		if len(names) == 0 {
			names = a.Models.UsualNames(!englishOnly)
		}
		models, err := a.Models.Pull(c.Context(), names)
		p.screen.close()
		return list(models, err)
	})
}

func (p *program) modelsList() *cobra.Command {
	c := &cobra.Command{
		Use: "list", Short: "List the built-in models, the hub models used here, and the trained ones", Args: cobra.NoArgs,
		Example: "  factflow models list",
	}
	list := listFlag(c, modelTable)
	return p.withApp(c, func(a *app.App, _ []string) error {
		models, skipped, err := a.Models.List(c.Context())
		p.warnOfSkipped(skipped)
		return list(models, err)
	})
}

func (p *program) modelsExport() *cobra.Command {
	var out string
	c := &cobra.Command{
		Use: "export NAME --out FOLDER", Args: cobra.RangeArgs(1, 2),
		Short:   "Write a trained model as a Hugging Face folder, with its card",
		Example: "  factflow models export fever-qa --out models/fever-qa",
	}
	c.Flags().StringVarP(&out, "out", "o", "", "a new or empty `folder`, which may also follow the name")
	return p.withApp(c, func(a *app.App, args []string) error {
		if (out == "") == (len(args) == 1) {
			return fact.BadInput("name one folder for the model, with --out")
		}
		out = cmp.Or(out, args[len(args)-1])
		err := admin.New(a.Env).ExportModel(c.Context(), args[0], out)
		return p.done(err, "Wrote "+out)
	})
}

func (p *program) modelsRemove() *cobra.Command {
	c := &cobra.Command{
		Use: "remove NAME[@REVISION]", Args: cobra.ExactArgs(1),
		Short:   "Forget every revision of a trained model, or one, so that a prune can free it",
		Example: "  factflow models remove fever-qa",
	}
	return p.withApp(c, func(a *app.App, args []string) error {
		err := admin.New(a.Env).RemoveModel(c.Context(), args[0])
		return p.done(err, "Removed "+args[0]+". `factflow store prune` frees its files, once no run or watch has them.")
	})
}

func modelTable(w io.Writer, models []app.ModelInfo) error {
	rows := [][]string{{"MODEL", "REVISION", "JOB", "SIZE", "DOWNLOADED", "TRAINED BY"}}
	for _, m := range models {
		downloaded := "no"
		if m.Downloaded {
			downloaded = "yes"
		}
		if m.Replaced {
			m.Name += " (replaced)"
		}
		job := cmp.Or(string(m.Role), string(m.TrainedFor))
		rows = append(rows, []string{m.Name, m.Revision, job, humanize.Bytes(uint64(m.Size)), downloaded, m.Run})
	}
	return terminal.Table(w, rows)
}
