package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/disc"
	"factflow/internal/lab/experiment"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/text/language"
)

// CheckOptions says what to check.
type CheckOptions struct {
	Claims  []fact.Claim
	Sources Sources
	// AsOf is the effective date; the zero Date is today.
	AsOf fact.Date
	// Pipeline's zero fields stand for the defaults. Head names a trained head, as RUN or RUN/PIPELINE.
	Pipeline check.Pipeline
	Head     string
	// MinConfidence and Ranks are as in run.Decision.
	MinConfidence float64
	Ranks         []string
}

// NewCheck stores a check's inputs and returns its run's id. Attend starts it.
func (a *App) NewCheck(ctx context.Context, opts CheckOptions) (string, error) {
	r, err := a.newCheck(ctx, run.NewID(run.Check), opts)
	if err != nil {
		return "", err
	}
	return r.ID, a.register(ctx, r)
}

func (a *App) newCheck(ctx context.Context, id string, opts CheckOptions) (run.Request, error) {
	r, err := a.newRequest(ctx, run.Check, id, opts.Sources)
	if err != nil {
		return r, err
	}
	r.AsOf, r.ClaimCount = cmp.Or(opts.AsOf, fact.DateOf(time.Now())), len(opts.Claims)
	if err := a.choosePipeline(ctx, &r, opts); err != nil {
		return r, err
	}
	if r.Decision, err = a.newDecision(ctx, opts.MinConfidence, r.Models.Verify); err != nil {
		return r, err
	}
	if r.Decision.Ranks = opts.Ranks; opts.AsOf != "" {
		r.Decision.At = time.Time{}
	}
	a.warnOfLanguages(opts.Claims)
	if err := a.hurry(ctx, &r); err != nil {
		return r, err
	}

	// A small shard is a few seconds of work. Shards grow with the run, which bounds its history.
	const smallShard, mostShards = 8, 512
	r.Claims, err = run.ClaimsFormat.PutAll(ctx, a.store, slices.Chunk(opts.Claims, max(smallShard, len(opts.Claims)/mostShards+1)))
	return r, err
}

func (a *App) choosePipeline(ctx context.Context, r *run.Request, opts CheckOptions) (err error) {
	if opts.Head != "" {
		opts.Pipeline.Verifier = cmp.Or(opts.Pipeline.Verifier, check.DisC)
	}
	opts.Pipeline.Preset = cmp.Or(opts.Pipeline.Preset, a.preset())
	if r.Pipeline, err = opts.Pipeline.Complete(); err != nil {
		return err
	}
	if r.Pipeline.Retriever == check.Given || (opts.Head != "" && r.Pipeline.Verifier != check.DisC) {
		return fact.BadInput("the retriever given is for `eval`, and a head is for the verifier disc")
	}
	if r.Models, err = a.chooseModels(ctx, []check.Pipeline{r.Pipeline}, nil, experiment.Models{}); err != nil || r.Pipeline.Verifier != check.DisC {
		return err
	}
	if r.Head, err = a.findHead(ctx, opts.Head); err != nil {
		return err
	}
	head, err := disc.TrainedFormat.Get(ctx, a.store, r.Head)
	r.Models.Encode.Checkpoint, r.Models.Encode.Precision = head.Encoder.Checkpoint, head.Encoder.Precision
	return err
}

// warnOfLanguages tells the user of claims that the models cannot read, before the run takes its time.
func (a *App) warnOfLanguages(claims []fact.Claim) {
	var foreign []string
	for _, claim := range claims {
		if code := language.Detect(claim.Text); code != "" && code != "en" {
			foreign = append(foreign, fmt.Sprintf("%s (%s)", claim.ID, language.Name(code)))
		}
	}
	if len(foreign) > 0 {
		a.opts.OnNotice(fmt.Sprintf("The models read English, so verdicts are unreliable on claims in another language: %s.", source.Few(foreign)))
	}
}
