package activities

import (
	"context"
	"time"

	"factflow/internal/check/decide"
	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/source"
	"factflow/storage"
)

// DecideInput is the input of Decide.
type DecideInput struct {
	ClaimShard
	run.Decision
	Run           string      `json:"run"`
	Snapshots     storage.Ref `json:"snapshots"`
	SourcesFailed int         `json:"sources_failed"`
	// Verifier is the pinned model's name.
	Verifier string `json:"verifier"`
	// Stale and StaleSince are as in fact.Result.
	Stale      bool      `json:"stale,omitempty"`
	StaleSince time.Time `json:"stale_since,omitzero"`
}

// DecideOutput is the output of Decide.
type DecideOutput struct {
	Results  storage.Ref          `json:"results"`
	Verdicts map[fact.Verdict]int `json:"verdicts"`
}

// Decide turns each claim's findings into its result. It comes after the cache, since it depends on the
// run's date.
func (a *CPU) Decide(ctx context.Context, in DecideInput) (DecideOutput, error) {
	out := DecideOutput{Verdicts: map[fact.Verdict]int{}}
	rules, err := a.rules(ctx, in.Decision, in.Pipeline)
	if err != nil {
		return out, err
	}
	all, err := run.SnapshotsFormat.Get(ctx, a.Store, in.Snapshots)
	if err != nil {
		return out, err
	}
	snapshots := map[string]source.Snapshot{}
	for _, s := range all {
		snapshots[s.Content.Digest] = s
	}
	cases, err := a.cases(ctx, in.ClaimShard, func(f *decide.Finding, text string) error {
		snapshot := snapshots[f.Evidence.Snapshot]
		f.Evidence.FetchedAt, f.Rank = snapshot.FetchedAt, snapshot.Rank(in.Ranks, f.Evidence.URL)
		// So that the digest in the evidence leads to the bytes that its offsets count.
		_, err := storage.Put(ctx, a.Store, textKind, []byte(text))
		return err
	})
	if err != nil {
		return out, err
	}

	results := make([]fact.Result, len(cases))
	for i, c := range cases {
		if rules.Trained && len(c.Parts) > 0 && len(c.Parts[0].Findings) == 0 {
			c.Parts[0].Together = nil // the head would guess from the claim alone
		}
		r := decide.Decide(c, rules)
		r.Run, r.SourcesFailed, r.Uncalibrated = in.Run, in.SourcesFailed, rules.Trained || !rules.Layer.Fits(in.Verifier)
		if r.Stale = in.Stale; !in.StaleSince.IsZero() {
			r.Stale, r.StaleSince, r.StaleSeconds = true, in.StaleSince, int(in.At.Sub(in.StaleSince).Seconds())
		}
		results[i] = r
		out.Verdicts[r.Verdict]++
	}
	out.Results, err = run.ResultsFormat.Put(ctx, a.Store, results)
	return out, err
}
