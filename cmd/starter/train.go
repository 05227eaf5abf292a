package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/lab/finetune"
	"factflow/internal/run"
	"factflow/server/app"
	"factflow/server/app/admin"
)

func (p *program) trainCommand() *cobra.Command {
	return group("train", "Fine-tune an extractor, the claim generators or a verifier",
		p.trainJob(finetune.QA, "Fine-tune the extractor of the retriever qa",
			`  factflow train qa --data train.jsonl --corpus wiki-pages/ --name fever-qa --max-time 20m
  factflow train qa --data claims_train.jsonl --corpus corpus.jsonl --export scifact-squad.json`),
		p.trainJob(finetune.Generator, "Fine-tune two T5 models to write supported and refuted claims",
			`  factflow train generator --base google/flan-t5-small --data train.jsonl --corpus wiki-pages/ \
      --name fever-t5 --max-time 20m`),
		p.trainJob(finetune.Verifier, "Fine-tune a verifier, and refit its decision layer",
			`  factflow train verifier --base cross-encoder/nli-deberta-v3-small --data ours.csv results/claims.jsonl \
      --reviews helene --name ours
  factflow train verifier --adapter-rank 16 --data pairs.jsonl --test held-out.jsonl --name ours
  factflow train verifier --adapter-rank 16 --judged check-01JF8Z3V5T7W9XA2B4C6D8E0FG --name ours`))
}

func (p *program) trainJob(job finetune.Job, short, example string) *cobra.Command {
	opts := app.TrainOptions{Spec: finetune.Defaults(job)}
	var sources sourceFlags
	var out output
	c := &cobra.Command{
		Use: string(job) + " --data FILE... --name NAME", Short: short, Example: example,
		Long: short + `.

The data is labelled claims with their evidence, in any of the formats of eval. The model is compared with its base on
claims that it was not trained on, and kept in the store under NAME, which then serves wherever a model is named.
The worker needs the Python package in training/; without it, this says how to install it. See docs/training.md.`,
	}
	f := c.Flags()
	f.SortFlags = false
	f.StringVar(&opts.Name, "name", "", "the `name` of the trained model")
	f.StringVar(&opts.Base, "base", "", "`model` to start from (default: the one in use for the job; for generator, google/flan-t5-small)")
	f.StringArrayVar(&opts.Data, "data", nil, "`files` or folders of labelled claims")
	f.StringArrayVar(&opts.Test, "test", nil, "`file` of claims to compare on (default: articles held out of the data)")
	f.StringArrayVar(&opts.Corpus, "corpus", nil, "`file` or folder of FEVER's pages or SciFact's abstracts")
	f.StringVar((*string)(&opts.Format), "format", "", "the `format` of all files of claims (default: told from each)")
	switch job {
	case finetune.QA:
		f.StringVar(&out.file, "export", "", "only convert the data to SQuAD v2, into this `file`; needs no Python")
	case finetune.Verifier:
		f.StringSliceVar(&opts.Reviews, "reviews", nil, "also learn from the reviews of these `watches`, as in helene,milton")
		f.StringSliceVar(&opts.Judged, "judged", nil, "also learn from the answers that a language model gave in these `runs`")
		f.IntVar(&opts.AdapterRank, "adapter-rank", 0, "train low-rank adapters of this `rank`, such as 16, and not the whole model")
		f.IntVar(&opts.AdapterLayers, "adapter-layers", 0, "adapt only this `number` of layers, from the top (default: all)")
	}
	f.IntVar(&opts.MaxSteps, "max-steps", 0, "the most steps of a model")
	f.Func("max-time", "the longest `duration` of all steps together, such as 20m", durationInto(&opts.MaxTime))
	f.IntVar(&opts.Epochs, "epochs", opts.Epochs, "passes over the data")
	f.IntVar(&opts.Batch, "batch", opts.Batch, "examples in a step")
	f.Float64Var(&opts.Rate, "rate", opts.Rate, "the highest learning rate; for adapters it is 4e-4 unless given")
	f.Uint64Var(&opts.Seed, "seed", opts.Seed, "the seed of samples, splits and training")
	f.IntVar(&opts.Limit, "limit", 0, "learn from a seeded sample of this many claims")
	f.IntVar(&opts.TestLimit, "test-limit", opts.TestLimit, "compare on at most this many claims")
	f.Func("checkpoint-every", "the `duration` between checkpoints (default 5m)", durationInto(&opts.CheckpointEvery))
	f.BoolVar(&opts.Replace, "replace", false, "let the name be one that is taken; the old model stays as NAME@REVISION")
	f.BoolVar(&out.json, "json", false, "print the outcome as one JSON object")
	sources.addNames(c)
	p.zoneFlag(c)
	p.deviceFlag(c)
	p.precisionFlag(c)
	return p.withApp(c, func(a *app.App, args []string) (err error) {
		// A bare name could be meant for either list, and claims to test on must not be learnt.
		if len(args) > 0 && len(opts.Test) > 0 && !followData(os.Args, args) {
			return fact.BadInput("put --data or --test before %s", args[0])
		}
		opts.Sources, err = sources.parseOptional()
		if err != nil {
			return err
		}
		if opts.AdapterRank > 0 && !f.Changed("rate") {
			opts.Rate = finetune.AdapterRate
		}
		opts.Data = append(opts.Data, args...)
		opts.Export = out.file != ""
		if err := out.checkTarget(slices.Concat(opts.Data, opts.Corpus, opts.Sources.Names)); err != nil {
			return err
		}
		id, err := a.Lab.NewTraining(c.Context(), p.caller, opts)
		if err != nil {
			return err
		}
		return p.attend(c, a, id, out)
	})
}

// followData reports whether the bare names all stand in a row after the value of a --data.
func followData(line, bare []string) bool {
	at := slices.Index(line, bare[0])
	return at >= 2 && line[at-2] == "--data" && slices.Equal(line[at:min(len(line), at+len(bare))], bare)
}

func (p *program) deliverTraining(c *cobra.Command, a *app.App, m run.Manifest, out output) error {
	o, err := a.Runs.TrainingOutcome(c.Context(), m)
	if err != nil {
		return err
	}
	for _, note := range o.Notes {
		p.screen.notice(note)
	}
	switch {
	case out.json:
		err = terminal.JSON(c.OutOrStdout(), struct {
			Run string `json:"run"`
			finetune.Outcome
		}{m.ID, o})
	case !o.Export:
		err = finetune.PrintOutcome(c.OutOrStdout(), o)
	}
	if err != nil {
		return err
	}
	if o.Export {
		file := cmp.Or(out.file, m.Outputs[0].Name)
		err := admin.New(a.Env).SaveArtifact(c.Context(), m.Outputs[0].Content, file)
		return p.done(err, fmt.Sprintf("Run %s wrote %d questions to %s.", m.ID, o.Parts[0].Examples, file))
	}
	dir, err := admin.New(a.Env).SaveOutputs(c.Context(), m, out.file)
	flag := map[finetune.Job]string{
		finetune.QA: "--retriever qa --extract-model", finetune.Generator: "run --generate-model", finetune.Verifier: "--verify-model",
	}[o.Job]
	use := "Use the model with"
	if o.Figures[0].After < o.Figures[0].Before {
		use = "The model is kept all the same, for"
	}
	return p.done(err, fmt.Sprintf("Run %s. %s `%s %s`. Its card is %s", m.ID, use, flag, o.Name, filepath.Join(dir, m.Outputs[0].Name)))
}
