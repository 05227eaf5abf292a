package activities

import (
	"context"
	"time"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/storage"
)

// Judged is a shard with its findings.
type Judged struct {
	Shard
	// Findings is the output of Judge.
	Findings storage.Ref `json:"findings"`
}

// DecideInput is the input of Decide.
type DecideInput struct {
	Judged
	run.Decision
	Run           string      `json:"run"`
	Snapshots     storage.Ref `json:"snapshots"`
	SourcesFailed int         `json:"sources_failed"`
	// Verifier and MultilingualVerifier are the pinned models' names.
	Verifier             string `json:"verifier"`
	MultilingualVerifier string `json:"multilingual_verifier,omitempty"`
	// Stale and StaleSince are as in fact.Result.
	Stale      bool      `json:"stale,omitempty"`
	StaleSince time.Time `json:"stale_since,omitzero"`
	// Matches is the shard's part of the output of Match, if the claims were matched.
	Matches storage.Ref `json:"matches,omitzero"`
	// IsTick changes only how the results are stored.
	IsTick bool `json:"is_tick,omitempty"`
}

// DecideOutput is the output of Decide.
type DecideOutput struct {
	Results  storage.Ref          `json:"results"`
	Verdicts map[fact.Verdict]int `json:"verdicts"`
}

// Decide turns each claim's findings into its result. It is never cached, since it depends on the run's moment.
func (a *CPU) Decide(ctx context.Context, in DecideInput) (DecideOutput, error) {
	out := DecideOutput{Verdicts: map[fact.Verdict]int{}}
	rules, err := a.rules(ctx, in.Decision, in.Pipeline)
	if err != nil {
		return out, err
	}
	cases, err := a.cases(ctx, in.Judged)
	if err != nil {
		return out, err
	}
	if err := a.addOrigins(ctx, in, cases); err != nil {
		return out, err
	}
	matches, err := getIfAny(ctx, a.Store, matchesFormat, in.Matches)
	if err != nil {
		return out, err
	}
	results := make([]fact.Result, len(cases))
	for i, c := range cases {
		if len(c.Parts) > 0 && len(c.Parts[0].Findings) == 0 {
			c.Parts[0].Together = nil // it would be a guess from the claim alone
		}
		r := decide.Decide(c, rules)
		r.Run, r.SourcesFailed, r.Stale = in.Run, in.SourcesFailed, in.Stale
		r.Uncalibrated = !rules.Calibrated(c, in.Verifier, in.MultilingualVerifier)
		if !in.StaleSince.IsZero() {
			r.Stale, r.StaleSince, r.StaleSeconds = true, in.StaleSince, int(in.At.Sub(in.StaleSince).Seconds())
		}
		if matches != nil {
			r.Ruling, r.Group = matches[i].Ruling, matches[i].Group
		}
		results[i] = r
		out.Verdicts[r.Verdict]++
	}
	out.Results, err = run.PutResults(ctx, a.Store, results, in.IsTick)
	return out, err
}

func (a *CPU) rules(ctx context.Context, d run.Decision, p check.Pipeline) (decide.Rules, error) {
	layer, err := run.LoadLayer(ctx, a.Store, d.Layer)
	return decide.Rules{Layer: layer, Trained: p.Verifier.Kind().Trained, MinConfidence: d.MinConfidence, At: d.At, Zone: d.Zone}, err
}

// cases joins a shard's claims with their findings and documents.
func (a *CPU) cases(ctx context.Context, in Judged) ([]decide.Case, error) {
	corpus, err := a.corpora.load(ctx, a.Store, in.Index)
	if err != nil {
		return nil, err
	}
	claims, err := StatementsFormat.Get(ctx, a.Store, in.Statements)
	if err != nil {
		return nil, err
	}
	findings, err := run.FindingsFormat.Get(ctx, a.Store, in.Findings)
	if err != nil {
		return nil, err
	}
	cases := make([]decide.Case, len(claims))
	for i, claim := range claims {
		cases[i], err = in.Pipeline.Case(corpus, claim, findings)
		if err != nil {
			return nil, final(err)
		}
	}
	return cases, nil
}

// addOrigins gives each finding its source's rank, provenance and time of fetching. It also stores the document's text, so that
// the digest in the evidence leads to the bytes that its offsets count.
func (a *CPU) addOrigins(ctx context.Context, in DecideInput, cases []decide.Case) error {
	all, err := run.SnapshotsFormat.Get(ctx, a.Store, in.Snapshots)
	if err != nil {
		return err
	}
	origins := source.NewOrigins(all)
	for _, c := range cases {
		for _, part := range c.Parts {
			for i := range part.Findings {
				f := &part.Findings[i]
				snapshot := origins.Of(f.Evidence.Snapshot, f.Evidence.URL)
				f.Evidence.FetchedAt = snapshot.FetchedAt
				f.Rank = origins.Rank(in.Ranks, f.Evidence.Snapshot, f.Evidence.URL)
				f.Evidence = snapshot.Attest(f.Evidence)
				if _, err := storage.Put(ctx, a.Store, run.TextKind, []byte(f.DocumentText)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// FinishInput is the input of Finish.
type FinishInput struct {
	Task
	Manifest run.Manifest `json:"manifest"`
}

// Finish stores the manifest of a run, however it ended.
func (a *CPU) Finish(ctx context.Context, in FinishInput) error {
	return run.Finish(ctx, a.Store, in.Manifest)
}
