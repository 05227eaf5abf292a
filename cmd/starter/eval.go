package main

import (
	"github.com/spf13/cobra"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/server/app"
)

func (p *program) evalCommand() *cobra.Command {
	var x experimentFlags
	var spec experiment.Spec
	var sweep experiment.Sweep
	var retrievers, verifiers []string
	c := &cobra.Command{
		Use: "eval FORMAT FILE", Short: "Score Factflow on labelled claims", Args: cobra.ExactArgs(2),
		Long: `Score Factflow on labelled claims. FORMAT is fever, scifact, vitaminc, fm2, wice, disfact or claims.

With --corpus, evidence is retrieved from it. Without, the verifier reads the evidence that comes with
each claim, or, for wice and disfact, searches the claim's own article. Several values of --retriever,
--k, --longest-answer or --verifier try every combination. docs/datasets.md has the formats and figures.`,
		Example: `  factflow eval claims examples/claims.jsonl --corpus examples/bulletins
  factflow eval fever dev.jsonl --corpus wiki-pages/ --scope article --retriever sentence,bm25 --limit 500
  factflow eval fever dev.evidence.jsonl --train train.evidence.jsonl --verifier disc,nli --two-labels`,
	}
	x.add(p, c)
	f := c.Flags()
	f.StringArrayVar((*[]string)(&spec.Data.Corpus), "corpus", nil, "`file` or folder of the documents to search; for claims, any source")
	f.IntVar(&spec.Data.Limit, "limit", 0, "test on a seeded sample of this many claims")
	f.Uint64Var(&spec.Seed, "seed", 1, "the seed of samples, splits, training and intervals")
	f.BoolVar(&spec.Data.TwoLabels, "two-labels", false, "keep only the supported and the refuted")
	f.StringSliceVar(&retrievers, "retriever", nil, alternatives(check.Retrievers()))
	f.StringVar((*string)(&sweep.Scope), "scope", "", "search the whole corpus, or the claim's own article")
	f.IntSliceVar((*[]int)(&sweep.K), "k", nil, "how many sentences go to the verifier, 1 to 5 (default 5)")
	f.IntSliceVar((*[]int)(&sweep.Longest), "longest-answer", nil, "the most tokens in an answer of qa (default 100)")
	f.StringSliceVar(&verifiers, "verifier", nil, verifierHelp("trained first"))
	minConfidenceFlag(c, &spec.MinConfidence)
	f.StringVar(&spec.Train.File, "train", "", "`file` that disc learns from (default: four fifths of FILE)")
	f.IntVar(&spec.Train.Limit, "train-limit", 0, "learn from a seeded sample of this many claims")
	return p.withApp(c, func(a *app.App, args []string) error {
		if args[1] == "" {
			return fact.BadInput("name the file of labelled claims")
		}
		spec.Data.Format, spec.Data.File = dataset.Format(args[0]), args[1]
		sweep.Retrievers, sweep.Verifiers = named[check.Retriever](retrievers), named[check.Verifier](verifiers)
		spec.Sweep = append(spec.Sweep, sweep)
		return x.start(p, c, a, spec)
	})
}

func named[T ~string](names []string) (list experiment.List[T]) {
	for _, name := range names {
		list = append(list, T(name))
	}
	return list
}
