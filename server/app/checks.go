package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/disc"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/internal/text/language"
)

// ErrBusy refuses a check while too many are under way. Nothing of it is kept.
var ErrBusy = errors.New("too many checks are under way")

// Checks starts checks and scrapes.
type Checks struct {
	env *Env
	// slots has an entry for each check that was submitted and has not ended.
	slots chan struct{}
}

// CheckOptions says what to check.
type CheckOptions struct {
	Claims []fact.Claim
	// LeftOut has the sentences of a post that are not among Claims.
	LeftOut []string
	Sources Sources
	// Watch, in the place of Sources, names a watch. The claims are checked against what it last read, with its models.
	Watch string
	// Followed says that somebody reads the verdicts as they come, so that few claims are decided at a time.
	Followed bool
	// AsOf is the day or moment to judge as of. The zero When is now.
	AsOf fact.When
	// Pipeline's zero fields stand for the defaults. Head names a trained head, as RUN or RUN/PIPELINE.
	Pipeline check.Pipeline
	Head     string
	// MinConfidence and Ranks are as in run.Decision.
	MinConfidence float64
	Ranks         []string
}

// Offers returns the sources that the operator has put at the disposal of restricted callers.
func (s *Checks) Offers() []Offer { return s.env.offers }

// Zone returns that of the times which name none, unless a caller chooses another.
func (s *Checks) Zone() fact.Zone { return s.env.Config.Zone() }

// New stores a check's inputs and returns its run's id. Runs.Attend starts it.
func (s *Checks) New(ctx context.Context, caller Caller, opts CheckOptions) (string, error) {
	r, err := s.newRequest(ctx, caller, run.NewID(run.Check), opts)
	if err != nil {
		return "", err
	}
	return s.env.register(ctx, r)
}

// NewScrape stores a scrape's inputs and returns its run's id. Runs.Attend starts it.
func (s *Checks) NewScrape(ctx context.Context, caller Caller, sources Sources) (string, error) {
	r, err := s.env.newRequest(ctx, caller, run.Scrape, run.NewID(run.Scrape), sources)
	if err != nil {
		return "", err
	}
	return s.env.register(ctx, r)
}

// Submit starts a restricted caller's check on the shared workers, and does not wait for it. Once it has returned an
// id, Temporal has the run. With a key that was used before, it returns that run's.
func (s *Checks) Submit(ctx context.Context, caller Caller, opts CheckOptions, key run.Key) (string, error) {
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return "", err
	}
	id, err := key.Find(ctx, s.env.Store)
	if err != nil {
		return "", err
	}
	if id != "" {
		return id, s.ensureStarted(ctx, cluster, caller, id, opts)
	}
	select {
	case s.slots <- struct{}{}:
	default:
		return "", fmt.Errorf("%w: the limit is %d; try again in a moment", ErrBusy, cap(s.slots))
	}
	id, err = s.start(ctx, cluster, caller, opts, key)
	if err != nil {
		<-s.slots
		return "", err
	}
	go func() {
		_ = cluster.GetWorkflow(s.env.lifetime, id, "").Get(s.env.lifetime, nil) // however it ends
		<-s.slots
	}()
	return id, nil
}

func (s *Checks) start(ctx context.Context, cluster *Cluster, caller Caller, opts CheckOptions, key run.Key) (string, error) {
	r, err := s.newRequest(ctx, caller, run.NewID(run.Check), opts)
	if err != nil {
		return "", err
	}
	// From here on, a caller who hangs up must not leave half a run behind.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	id, err := key.Bind(ctx, s.env.Store, r.ID)
	if err != nil {
		return "", err
	}
	if id == r.ID {
		if err := run.Register(ctx, s.env.Store, r); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
	return id, s.ensureStarted(ctx, cluster, caller, id, opts)
}

// ensureStarted does whatever is left to do of starting the check with that id.
func (s *Checks) ensureStarted(ctx context.Context, cluster *Cluster, caller Caller, id string, opts CheckOptions) error {
	m, err := run.Load(ctx, s.env.Store, id)
	if errors.Is(err, fact.ErrNotFound) { // the request that bound the key has not got this far
		m.Request, err = s.newRequest(ctx, caller, id, opts)
		if err != nil {
			return err
		}
		err = run.Register(ctx, s.env.Store, m.Request)
		if errors.Is(err, fs.ErrExist) {
			m, err = run.Load(ctx, s.env.Store, id)
		}
	}
	if err != nil || m.Status != "" {
		return err
	}
	_, err = cluster.workflowOf(ctx, m.Request)
	return err
}

func (s *Checks) newRequest(ctx context.Context, caller Caller, id string, opts CheckOptions) (run.Request, error) {
	r, err := s.env.newRequest(ctx, caller, run.Check, id, opts.Sources)
	if err != nil {
		return r, err
	}
	r.ClaimCount = len(opts.Claims)
	if err := s.choosePipeline(ctx, caller, &r, opts.Pipeline, opts.Head); err != nil {
		return r, err
	}
	r.Decision, err = s.env.models.newDecision(ctx, opts.MinConfidence, r.Models.Verify)
	if err != nil {
		return r, err
	}
	r.Decision.Ranks = opts.Ranks
	if opts.Watch != "" {
		opts.Sources.Names, err = s.borrowFromWatch(ctx, &r, opts)
		if err != nil {
			return r, err
		}
	}
	judgeAsOf(&r, opts.AsOf)
	if err := s.addMatching(ctx, caller, &r, opts.Sources.Names); err != nil {
		return r, err
	}
	if !r.Pipeline.AnyLanguage {
		warnOfLanguages(caller, opts.Claims)
	}
	if len(opts.LeftOut) > 0 {
		r.LeftOut, err = run.LeftOutFormat.Put(ctx, s.env.Store, opts.LeftOut)
		if err != nil {
			return r, err
		}
	}

	if r.Queues.Own(run.GPUQueue) {
		go s.env.models.warm(ctx, r.Models)
	} else if r.ClaimCount <= FewClaims {
		r.Queues.GPU = run.UrgentQueue
	}
	r.Claims, err = run.ClaimsFormat.PutAll(ctx, s.env.Store, slices.Chunk(opts.Claims, opts.shardSize()))
	return r, err
}

// choosePipeline sets a check's pipeline, its models and, for a trained verifier, its head.
func (s *Checks) choosePipeline(ctx context.Context, caller Caller, r *run.Request, p check.Pipeline, head string) (err error) {
	if head != "" {
		if err := refuseRestricted(caller, "models"); err != nil {
			return err
		}
		p.Verifier = cmp.Or(p.Verifier, check.DisC)
	}
	p.Preset = cmp.Or(p.Preset, check.Preset(s.env.Config.Preset))
	r.Pipeline, err = p.Complete()
	if err != nil {
		return err
	}
	trained := r.Pipeline.Verifier.Kind().Trained
	if r.Pipeline.Retriever == check.Given || (head != "" && !trained) {
		return fact.BadInput("the retriever given is for `eval`, and a head is for the verifier disc")
	}
	if trained {
		if err := refuseRestricted(caller, "models"); err != nil {
			return err
		}
	}
	err = s.env.models.chooseLLM(caller, r, r.Pipeline)
	if err != nil {
		return err
	}
	r.Models, err = s.env.models.choose(ctx, nil, r.Pipeline)
	if err != nil || !trained {
		return err
	}
	r.Head, err = s.env.models.findHead(ctx, caller, r.Pipeline.Verifier, head)
	if err != nil {
		return err
	}
	stored, err := disc.TrainedFormat.Get(ctx, s.env.Store, r.Head)
	r.Models.Encode.Checkpoint, r.Models.Encode.Precision = stored.Encoder.Checkpoint, stored.Encoder.Precision
	return err
}

// warnOfLanguages tells the caller of claims that the models cannot read, before the run takes its time.
func warnOfLanguages(caller Caller, claims []fact.Claim) {
	var foreign []string
	for _, claim := range claims {
		if code := language.OfClaim(claim.Text); language.Unsupported(code) {
			foreign = append(foreign, fmt.Sprintf("%s (%s)", claim.ID, language.Name(code)))
		}
	}
	if len(foreign) > 0 {
		caller.Notify(fmt.Sprintf("Only a language model can check claims in a language other than %s: %s.", language.Names(), source.Few(foreign)))
	}
}
