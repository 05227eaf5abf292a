package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/lab"
	"factflow/server/app"
)

func (p *program) auditCommand() *cobra.Command {
	return group("audit", "Tell, export and verify what a run saw and answered",
		p.auditShow(), p.auditExport(), auditVerify(), p.auditKey())
}

func (p *program) auditShow() *cobra.Command {
	c := &cobra.Command{
		Use: "show RUN", Short: "Tell who started a run, each of its steps, and where each quotation came from", Args: cobra.ExactArgs(1),
		Example: "  factflow audit show check-01JF8Z3V5T7W9XA2B4C6D8E0FG --claim 3",
	}
	claim := c.Flags().String("claim", "", "tell of the claim with this `id` only; in an experiment, what each pipeline answered")
	show := itemFlag(c, func(w io.Writer, s audit.Story) error { return audit.PrintStory(w, s, lab.Describe(s.Manifest).Inputs) })
	return p.withApp(c, func(a *app.App, args []string) error {
		return show(a.Audits.StoryOf(c.Context(), p.caller, args[0], *claim))
	})
}

func (p *program) auditExport() *cobra.Command {
	c := &cobra.Command{
		Use: "export RUN --out FILE", Args: cobra.ExactArgs(1),
		Short: "Write a signed zip with a run's history, manifest, results and the sources that they quote",
		Example: `  factflow audit export check-01JF8Z3V5T7W9XA2B4C6D8E0FG --out run.zip
  factflow audit export check-01JF8Z3V5T7W9XA2B4C6D8E0FG --claim-review --out verdicts.json`,
	}
	out := c.Flags().StringP("out", "o", "", "the `file` to write")
	allSources := c.Flags().Bool("all-sources", false, "also hold the pages and files that no result quotes, not just their digests")
	claimReview := c.Flags().Bool("claim-review", false, "write only the verdicts, as schema.org ClaimReview in JSON-LD")
	return p.withApp(c, func(a *app.App, args []string) error {
		if *out == "" || isFolder(*out) {
			return fact.BadInput("name the file to write with --out, such as --out run.zip")
		}
		story, err := a.Audits.Story(c.Context(), p.caller, args[0])
		if err != nil {
			return err
		}
		write := func(w io.Writer) error { return a.Audits.Export(c.Context(), w, story, audit.AllSources(*allSources)) }
		if *claimReview {
			write = func(w io.Writer) error { return audit.WriteClaimReviews(w, story) }
		} else if len(story.Workflows) == 0 {
			p.screen.notice("Warning: Temporal lost this run's history before it was archived, so the bundle has none.")
		}
		if err := atomicfile.Replace(*out, write); err != nil {
			return fmt.Errorf("write %s: %w", *out, err)
		}
		p.screen.notice("Wrote " + *out + ".")
		return nil
	})
}

func auditVerify() *cobra.Command {
	c := &cobra.Command{
		Use: "verify FILE", Args: cobra.ExactArgs(1),
		Short:   "Check a bundle's signature, hashes and quotations, with no server, network or model",
		Example: "  factflow audit verify run.zip --key factflow.pub",
	}
	key := c.Flags().String("key", "", "the `fingerprint`, or the file of the public key, that must have signed it")
	show := itemFlag(c, audit.PrintProof)
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		var pin string
		if c.Flags().Changed("key") {
			pin, err = audit.ParsePin(*key)
			if err != nil {
				return err
			}
		}
		return show(audit.VerifyFile(args[0], pin))
	}
	return c
}

func (p *program) auditKey() *cobra.Command {
	c := &cobra.Command{
		Use: "key", Short: "Print this installation's public key and its fingerprint", Args: cobra.NoArgs,
		Example: "  factflow audit key > factflow.pub",
	}
	show := itemFlag(c, func(w io.Writer, k audit.PublicKey) error {
		_, err := fmt.Fprintf(w, "%s\n%s", k.Fingerprint, k.PEM)
		return err
	})
	return p.withApp(c, func(a *app.App, _ []string) error { return show(a.Audits.PublicKey()) })
}
