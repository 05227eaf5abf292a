package watch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/run"
	"factflow/internal/store"
	"factflow/storage"
)

// Conclude sets a finished run against the tick before it, and adds it to the chain. It may be repeated.
// If another run took its place in the chain meanwhile, that one's tick is returned.
func Conclude(ctx context.Context, s storage.Store, w Watch, m run.Manifest) (Head, error) {
	p, err := recall(ctx, s, w, m.Tick.Number-1)
	if err != nil {
		return Head{}, err
	}
	var lost []Event
	if p.lost > 0 { // the verdicts are older than the basis, so no difference may pass for noise
		p.last.Basis = ""
		lost = append(lost, p.state.loseHistory(m, fmt.Sprintf("the record of tick %d is damaged, and cannot be made again", p.lost)))
	}
	t, err := follow(ctx, s, w, p.last, &p.state, m)
	if err != nil {
		return Head{}, err
	}
	if !slices.ContainsFunc(t.Events, func(e Event) bool { return e.Kind == HistoryLost }) {
		t.Events = append(t.Events, lost...)
	}
	return appendTick(ctx, s, t)
}

// follow works out the tick that the finished run m makes after last. It brings state up to date, and stores it.
func follow(ctx context.Context, s storage.Store, w Watch, last Head, state *State, m run.Manifest) (Tick, error) {
	hadBasis := last.Basis != "" || last.isBridge()
	if m.Tick.Mend && m.Status == run.Completed {
		basis, err := readableBasis(ctx, s, last.Tick, loadWithCorpus)
		if err != nil {
			return Tick{}, err
		}
		last.Basis = basis.ID
	}
	manifest, err := run.StoredManifest(ctx, s, m.ID)
	if err != nil {
		return Tick{}, err
	}
	t := Tick{
		Watch: w.Name, WatchID: w.ID, Number: m.Tick.Number, Previous: last.Ref.Digest, Basis: last.Basis,
		Run: m.ID, Manifest: storage.Digest(manifest), Status: m.Status, Error: m.Error, StartedAt: m.StartedAt, FinishedAt: m.FinishedAt,
	}

	failures := m.Failing
	if m.Status == run.Completed {
		t.Events, err = claimEvents(ctx, s, t, m, state)
		if err != nil {
			return Tick{}, err
		}
		unread, err := unreadEvents(ctx, s, t, m)
		if err != nil {
			return Tick{}, err
		}
		if err := state.forgetRemoved(ctx, s, m); err != nil {
			return Tick{}, err
		}
		t.Events, t.Basis = append(t.Events, unread...), m.ID
		if m.LLMUse.Outage != "" {
			failures = append(slices.Clone(failures), fact.Failure{Reason: "the language model gave no usable answer: " + m.LLMUse.Outage})
		}
	} else if m.Status == run.Failed && (m.Documents > 0 || len(failures) == 0) { // and not for want of its sources
		failures = append(slices.Clone(failures), fact.Failure{Reason: m.Error})
	}
	t.Events = append(t.Events, state.updateTroubles(t, failures, m.Status == run.Completed, w.FailAfter)...)
	if hadBasis && last.Basis == "" {
		t.Events = append(t.Events, state.loseHistory(m, "what the last ticks read is damaged, and cannot be made again"))
	}
	t.State, err = stateFormat.Put(ctx, s, *state)
	return t, err
}

// claimEvents brings the claims' timelines in state up to date with the completed run m, and returns what changed.
func claimEvents(ctx context.Context, s storage.Store, t Tick, m run.Manifest, state *State) ([]Event, error) {
	claims, err := store.All(ctx, s, run.ClaimsFormat, m.Claims)
	if err != nil {
		return nil, err
	}
	results, err := store.All(ctx, s, run.ResultsFormat, m.Results)
	if err != nil {
		return nil, err
	}
	diff, err := diffRuns(ctx, s, t.Basis, m)
	if err != nil {
		return nil, err
	}
	diff.outage = m.LLMUse.Outage != ""
	events := state.updateClaims(t, claims, results, diff)
	if len(events) == 0 {
		return nil, nil
	}
	if err := keepQuoted(ctx, s, m, diff.now.docs, events); err != nil {
		return nil, err
	}
	reviews, err := Reviews(ctx, s, t.WatchID)
	byClaim := byKey(reviews)
	for i, e := range events {
		events[i].Reopens = holding(byClaim[e.ClaimKey], e.Old.Tick)
	}
	if IsUnreadable(err) { // the alert matters more than its word on the reviews that it reopens
		return events, nil
	}
	return events, err
}

// diffRuns sets the run m against the last one that completed, whose id is empty if there is none.
func diffRuns(ctx context.Context, s storage.Store, basisID string, m run.Manifest) (runDiff, error) {
	if basisID == "" {
		return newRunDiff(nil, nil, "", m.Decision.At), nil
	}
	basis, err := run.Load(ctx, s, basisID)
	if err != nil {
		return runDiff{}, err
	}
	now, err := store.All(ctx, s, run.DocumentsFormat, m.Corpus)
	if err != nil {
		return runDiff{}, err
	}
	before := now
	if !slices.Equal(basis.Corpus, m.Corpus) {
		before, err = store.All(ctx, s, run.DocumentsFormat, basis.Corpus)
		if err != nil {
			return runDiff{}, err
		}
	}
	return newRunDiff(before, now, setupChanges(basis, m), m.Decision.At), nil
}

// setupChanges words which models, settings and version differ between two runs.
func setupChanges(before, now run.Manifest) string {
	var changes []string
	if was, is := before.Pipeline.Verifier, now.Pipeline.Verifier; was != is {
		changes = append(changes, fmt.Sprintf("the verifier (from %s to %s)", was, is))
	} else if before.Head != now.Head {
		changes = append(changes, "the verifier's trained head")
	} else if was, is := before.Pipeline.Preset, now.Pipeline.Preset; was != is {
		changes = append(changes, fmt.Sprintf("the preset (from %s to %s)", was, is))
	}
	if before.Pipeline.AsksLLM() && now.Pipeline.AsksLLM() && before.LLM != now.LLM {
		changes = append(changes, fmt.Sprintf("the language model (from %s to %s)", before.LLM, now.LLM))
	} else if before.LLMUse.Faults+now.LLMUse.Faults > 0 {
		changes = append(changes, "whether the language model answered")
	}
	earlier := map[string]*model.Spec{}
	for _, job := range before.Models.Jobs() {
		earlier[job.Stage] = job.Spec
	}
	for _, job := range now.UsedModels().Jobs() {
		if was := cmp.Or(earlier[job.Stage], job.Spec); was.Checkpoint.ID() != job.Spec.Checkpoint.ID() {
			changes = append(changes, fmt.Sprintf("the model to %s (from %s to %s)", job.Stage, was.Checkpoint, job.Spec.Checkpoint))
		} else if was.Precision != job.Spec.Precision {
			changes = append(changes, "the precision of the model to "+job.Stage)
		}
	}
	if before.Version != now.Version {
		changes = append(changes, fmt.Sprintf("the version of Factflow (from %s to %s)", before.Version, now.Version))
	} else if before.Decision.Layer != now.Decision.Layer {
		changes = append(changes, "the decision layer")
	}
	if before.Decision.MinConfidence != now.Decision.MinConfidence || !slices.Equal(before.Decision.Ranks, now.Decision.Ranks) {
		changes = append(changes, "the watch's ranks or minimum confidence")
	}
	return strings.Join(changes, " and ")
}
