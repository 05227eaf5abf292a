package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"factflow/internal/audit"
	"factflow/internal/run"
	"factflow/server/archive"
)

// scale grows first the corpus and then the claims tenfold.
func (b *bench) scale(ctx context.Context) error {
	docs, err := b.realDocuments()
	if err != nil {
		return err
	}
	claims, err := readRows[claim](b.path("fever/dev.evidence.jsonl.gz"))
	if err != nil {
		return err
	}
	claims = spread(claims, 2200)
	few := spread(claims, 200)
	many := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return slices.Contains(few, c) })

	var h home
	for _, step := range []struct {
		name   string
		cold   bool
		docs   []document
		claims []claim
	}{{"small, cold", true, spread(docs, len(docs)/10), few}, {"large, cold", true, docs, few}, {"large, indexed", false, docs, many}} {
		if step.cold {
			h = b.newHome()
		}
		source, err := writeRows(b, "corpus.jsonl", step.docs)
		if err != nil {
			return err
		}
		file, err := writeRows(b, "claims.jsonl", step.claims)
		if err != nil {
			return err
		}
		p, err := h.check(ctx, file, source)
		if err != nil {
			return err
		}
		row(step.name, "%d claims: %.1f s, %.0f MB; %s", len(step.claims), p.seconds, p.megabytes, h.computed(ctx))
	}
	return nil
}

// fleet gives 100,000 claims to three workers on each queue. They are asked as of a day before any document,
// so every stage runs and none has anything for its model.
func (b *bench) fleet(ctx context.Context) error {
	claims, err := readRows[claim](b.path("fever/train.evidence.jsonl.gz"))
	if err != nil {
		return err
	}
	file, err := writeRows(b, "claims.jsonl", spread(claims, 100_000))
	if err != nil {
		return err
	}
	h := b.newHome()
	for _, queue := range slices.Repeat([]string{run.CPUQueue, run.GPUQueue}, 3) {
		stop, err := h.start(ctx, "worker", queue)
		if err != nil {
			return err
		}
		defer stop()
	}
	p, err := h.check(ctx, file, "examples/bulletins", "--preset", "fast", "--as-of", "2000-01-01")
	if err != nil {
		return err
	}
	m, err := h.lastRun(ctx)
	if err != nil {
		return err
	}
	row(fmt.Sprint(m.ClaimCount, " claims"), "%.1f s, %.0f MB; %s", p.seconds, p.megabytes, h.computed(ctx))
	return h.describeHistory(ctx, m.ID)
}

func (h home) describeHistory(ctx context.Context, id string) error {
	s, err := h.store(ctx)
	if err != nil {
		return err
	}
	seals, err := audit.Seals(ctx, s, id)
	if err != nil || len(seals) != 1 {
		return fmt.Errorf("the run has %d histories: %w", len(seals), err)
	}
	data, err := seals[0].Open(ctx, s)
	if err != nil {
		return err
	}
	var history struct{ Events []json.RawMessage }
	if err := json.Unmarshal(data, &history); err != nil {
		return err
	}
	largest := slices.MaxFunc(history.Events, func(a, b json.RawMessage) int { return len(a) - len(b) })
	row("history, as JSON", "%d events, %.1f MB, the largest %.0f kB",
		len(history.Events), float64(len(data))/1e6, float64(len(largest))/1e3)

	w, err := archive.Read(data)
	shares := map[string]map[string]int{run.CPUQueue: {}, run.GPUQueue: {}}
	for _, step := range w.Steps {
		shares[step.Queue][step.Worker]++
	}
	for _, queue := range []string{run.CPUQueue, run.GPUQueue} {
		row("activities by "+queue+" worker", "%v", slices.Sorted(maps.Values(shares[queue])))
	}
	return err
}
