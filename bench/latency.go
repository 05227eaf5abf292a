package main

import (
	"context"
	"slices"
	"time"
)

// oneClaim times claims that a home, which has indexed the disaster articles, has not seen.
func (b *bench) oneClaim(ctx context.Context, h home) error {
	const oneOffs, served, urgent = 5, 15, 5
	all, err := readRows[claim]("training/claims/fema.jsonl")
	if err != nil {
		return err
	}
	unseen := slices.Collect(slices.Chunk(spread(all, oneOffs+1+served+urgent), 1))
	var file string
	ask := func(fresh bool, into *figures) (err error) {
		if fresh {
			file, err = writeRows(b, "claim.jsonl", unseen[0])
			if err != nil {
				return err
			}
			unseen = unseen[1:]
		}
		p, err := h.check(ctx, file, b.path(articlesFile))
		*into = append(*into, p.seconds)
		return err
	}

	var ours, peer figures
	for range oneOffs {
		if err := ask(true, &ours); err != nil {
			return err
		}
		c := b.peerCheck(ctx, file)
		c.Env = append(c.Env, "HF_HUB_OFFLINE=1") // it has its files by now
		p, err := measure(c)
		if err != nil {
			return err
		}
		peer = append(peer, p.seconds)
	}
	row("one claim, one-off", "%v s; the peer %v s; share %v", ours, peer, ours.over(peer))

	stop, err := h.start(ctx, "serve")
	if err != nil {
		return err
	}
	defer stop()
	var fresh, repeated, modelTime, behind figures
	if err := ask(true, new(figures)); err != nil { // loads the models and the index
		return err
	}
	for i := range served {
		if err := ask(true, &fresh); err != nil {
			return err
		}
		if err := ask(false, &repeated); err != nil {
			return err
		}
		modelTime = append(modelTime, fresh[i]-repeated[i])
	}
	row("one claim, with serve", "%v s; again from the cache %v s; times its model time %v", fresh, repeated, fresh.over(modelTime))

	stopBacklog, err := h.start(ctx, "eval", "fever", b.path("fever-top3/dev.jsonl.gz"), "--limit", "1000")
	if err != nil {
		return err
	}
	defer stopBacklog()
	time.Sleep(10 * time.Second) // until it verifies
	for range urgent {
		if err := ask(true, &behind); err != nil {
			return err
		}
	}
	row("the same beside an experiment", "%v s", behind)
	return nil
}
