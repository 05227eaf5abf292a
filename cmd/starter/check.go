package main

import (
	"slices"

	"github.com/spf13/cobra"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/tabular/claims"
	"factflow/server/app"
)

func (p *program) checkCommand() *cobra.Command {
	var opts app.CheckOptions
	var claimFlags claimFlags
	var asOf string
	var sourceFlags sourceFlags
	var out output
	c := &cobra.Command{
		Use:   "check [CLAIM...] --source SOURCE...",
		Short: "Check claims against documents",
		Long: `Check claims against documents, and quote the evidence for each verdict.

Claims come from the arguments, from --claims, or else from standard input: one on each line, or
with "claim" and optionally "id" and "as_of" in JSON Lines, CSV, TSV or .xlsx. A table's other
columns pass through to the results. --text finds the statements and questions in a post or an
article, and lists what it leaves out on standard error.

` + sourceHelp + `

Exit codes: 0 done; 1 failed; 2 wrong usage or unreadable input; 3 done, but a page or file could not
be read, a claim was not checked or the language model failed; 4 done, and a verdict named in --fail-on
occurred; 130 interrupted.`,
		Example: `  factflow check "Illinois residents can apply to FEMA until December 13" --source examples/bulletins
  factflow check --claims rumors.xlsx --source fema:4819 --as-of 2024-11-15 --out verdicts.csv
  factflow check --source releases/ --fail-on refuted,outdated < draft-claims.txt`,
	}
	f := c.Flags()
	sourceFlags.add(c)
	claimFlags.add(c)
	f.StringVar(&opts.Watch, "watch", "", "in the place of --source, check against what the watch of this `name` last read")
	f.StringVar(&asOf, "as-of", "", "judge as of this `date` or moment, hiding what was said later (default now)")
	p.zoneFlag(c)
	// Only labelled claims come with their evidence.
	retrievers := slices.DeleteFunc(check.Retrievers(), func(r check.Retriever) bool { return r == check.Given })
	f.StringVar((*string)(&opts.Pipeline.Retriever), "retriever", "", withDefault(retrievers))
	f.IntVar(&opts.Pipeline.K, "k", 0, "how many sentences go to the verifier, 1 to 5 (default 5)")
	f.IntVar(&opts.Pipeline.Longest, "longest-answer", 0, "the most tokens in an answer of qa (default 100)")
	f.StringVar((*string)(&opts.Pipeline.Verifier), "verifier", "", verifierHelp("a head that an experiment has trained"))
	f.StringVar(&opts.Head, "head", "", "the head for disc, as `RUN` or RUN/PIPELINE (default: the newest)")
	rankFlag(c, &opts.Ranks)
	minConfidenceFlag(c, &opts.MinConfidence)
	out.flags(c)
	p.modelFlags(c)
	return p.withApp(c, func(a *app.App, args []string) (err error) {
		parseSources := sourceFlags.parse
		if opts.Watch != "" {
			parseSources = sourceFlags.parseOptional
		}
		opts.Sources, err = parseSources()
		if err != nil {
			return err
		}
		opts.AsOf, err = claims.ParseAsOf(asOf, a.Checks.Zone())
		if err != nil {
			return fact.BadInput("--as-of: %w", err)
		}
		if err := out.check(append(claimFlags.paths(), opts.Sources.Names...)); err != nil {
			return err
		}
		opts.Sources.Own = ownFiles(append(claimFlags.paths(), out.file)...)
		opts.Claims, err = claimFlags.read(nil, args, a.Checks.Zone())
		if err != nil {
			return err
		}
		opts.LeftOut = claimFlags.leftOut
		id, err := a.Checks.New(c.Context(), p.caller, opts)
		if err != nil {
			return err
		}
		return p.attend(c, a, id, out)
	})
}

// verifierHelp lists the verifiers, and says of each trained one what ofTrained does.
func verifierHelp(ofTrained string) string {
	help := withDefault(check.Verifiers())
	for _, verifier := range check.Verifiers() {
		if verifier.Kind().Trained {
			help += "; " + string(verifier) + " is " + ofTrained
		}
	}
	return help + "; llm asks the language model at FACTFLOW_LLM_URL, and llm-unsure only where nli is unsure"
}

func minConfidenceFlag(c *cobra.Command, value *float64) {
	c.Flags().Float64Var(value, "min-confidence", 0, "turn answers with less confidence than this, 0 to 1, into not_enough_info")
}

func rankFlag(c *cobra.Command, ranks *[]string) {
	c.Flags().StringArrayVar(ranks, "rank", nil, "a `source`, folder or host that others cannot overrule; repeat, the most trusted first")
}
