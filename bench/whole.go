package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"factflow/internal/model/hub"
)

// side is a build of Factflow, with the seconds that it took in each round.
type side struct {
	name, program string
	seconds       figures
}

// sides returns the built program, and then the released one if there is any.
func (b *bench) sides() []*side {
	sides := []*side{{name: "factflow", program: b.program}}
	if b.released != "" {
		sides = append(sides, &side{name: "released", program: b.released})
	}
	return sides
}

// take gives the side its turn at some work, in a new home with the models' files at hand.
func (b *bench) take(ctx context.Context, s *side, work func(home) (p process, remark string, err error)) error {
	h := b.newHome()
	h.program = s.program
	if _, err := measure(h.command(ctx, "models", "pull")); err != nil {
		return err
	}
	p, remark, err := work(h)
	if err != nil {
		return err
	}
	s.seconds = append(s.seconds, p.seconds)
	row(s.name, "%.1f s, %.0f MB; %s", p.seconds, p.megabytes, remark)
	return nil
}

// alternate gives each side its turn in each round, and then the peer, if there is one. It prints how the first compares.
func (b *bench) alternate(ctx context.Context, work func(h home, round int) (process, string, error), peer func() (float64, error)) error {
	sides := b.sides()
	var peerSeconds figures
	for round := range b.rounds {
		for _, s := range sides {
			if err := b.take(ctx, s, func(h home) (process, string, error) { return work(h, round) }); err != nil {
				return err
			}
		}
		if peer == nil {
			continue
		}
		seconds, err := peer()
		if err != nil {
			return err
		}
		peerSeconds = append(peerSeconds, seconds)
	}
	for _, other := range sides[1:] {
		row("times the "+other.name+" one's speed", "%v", other.seconds.over(sides[0].seconds))
	}
	if peer != nil {
		row("times the peer's speed", "%v", peerSeconds.over(sides[0].seconds))
	}
	return nil
}

// first times the first answer on the disaster articles, with another claim in each round.
func (b *bench) first(ctx context.Context) error {
	claims, err := readRows[claim](trainingClaims)
	if err != nil {
		return err
	}
	claims = spread(claims, b.rounds)
	return b.alternate(ctx, func(h home, round int) (process, string, error) {
		file, err := writeRows(b, "claim.jsonl", []claim{claims[round%len(claims)]})
		if err != nil {
			return process{}, "", err
		}
		p, err := h.check(ctx, file, b.path(articlesFile))
		return p, h.computed(ctx), err
	}, nil)
}

// cold times all the disaster claims on articles that are new to each side.
func (b *bench) cold(ctx context.Context) error {
	return b.alternate(ctx, func(h home, _ int) (process, string, error) {
		p, err := h.check(ctx, b.path(claimsFile), b.path(articlesFile))
		return p, b.accuracy(p) + "; " + h.computed(ctx), err
	}, func() (float64, error) {
		_ = os.Remove(b.peerVectors()) // of the round before, if there was one
		p, err := measure(b.peerCheck(ctx, b.path(claimsFile)))
		if err != nil {
			return 0, err
		}
		row("peer", "%.1f s, %.0f MB; %s", p.seconds, p.megabytes, b.accuracy(p))
		return p.seconds, nil
	})
}

// vitaminC times `eval` as a whole process. The peer reads one pair for each claim, and the time to load it does not count.
func (b *bench) vitaminC(ctx context.Context) error {
	ctx, stopPeer := context.WithCancel(ctx)
	defer stopPeer()
	rows, err := readRows[map[string]any](b.path(vitaminCFile))
	if err != nil {
		return err
	}
	rows = spread(rows, 400)
	file, err := writeRows(b, "vitaminc.jsonl", rows)
	if err != nil {
		return err
	}
	var pairs [][]string
	for _, row := range rows {
		pairs = append(pairs, []string{fmt.Sprint(row["evidence"]), fmt.Sprint(row["claim"])})
	}
	peer, err := peerStage[[]float32](ctx, b, "verify", pinned(ctx, hub.BaseVerifier), "float32")
	if err != nil {
		return err
	}
	return b.alternate(ctx, func(h home, _ int) (process, string, error) {
		p, err := measure(h.command(ctx, "eval", "vitaminc", file, "--json"))
		if err != nil {
			return p, "", err
		}
		var scores struct{ Accuracy float64 }
		err = json.Unmarshal(p.output, &scores)
		return p, fmt.Sprintf("%d claims, accuracy %.3f; %s", len(rows), scores.Accuracy, h.computed(ctx)), err
	}, func() (float64, error) {
		_, seconds, err := peer.timed(pairs)
		row("peer", "%.1f s", seconds)
		return seconds, err
	})
}
