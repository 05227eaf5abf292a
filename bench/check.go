package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"factflow/internal/model/hub"
)

// check times the disaster claims as whole processes. Cold means a new home, with the models' files at hand.
func (b *bench) check(ctx context.Context) error {
	claims, articles := b.path(claimsFile), b.path(articlesFile)
	docs, err := readRows[document](articles)
	if err != nil {
		return err
	}
	docs[len(docs)/2].Text += "\nThe office on Main Street will close at noon on Friday."
	edited, err := writeRows(b, "edited.jsonl", docs)
	if err != nil {
		return err
	}

	var cold, modelless, changed figures
	var h home
	for range b.rounds {
		h = b.newHome()
		first, err := h.cold(ctx, "factflow")
		if err != nil {
			return err
		}
		cold = append(cold, first.seconds)
		second, err := b.withoutModels(ctx, h)
		if err != nil {
			return err
		}
		modelless = append(modelless, second.seconds)
		third, err := h.check(ctx, claims, edited)
		if err != nil {
			return err
		}
		row("one document changed", "%.1f s; %s", third.seconds, h.computed(ctx))
		changed = append(changed, third.seconds)
	}
	row("all but the models, share of cold", "%v", modelless.over(cold))
	row("one document changed, share", "%v", changed.over(cold))
	return b.oneClaim(ctx, h)
}

func (b *bench) presets(ctx context.Context) error {
	for _, flag := range []string{"--preset=fast", "--preset=accurate", "--precision=fp32"} {
		if _, err := b.newHome().cold(ctx, flag, flag); err != nil {
			return err
		}
	}
	return nil
}

func (h home) cold(ctx context.Context, name string, flags ...string) (process, error) {
	if _, err := measure(h.command(ctx, append([]string{"models", "pull"}, flags...)...)); err != nil {
		return process{}, err
	}
	p, err := h.check(ctx, h.path(claimsFile), h.path(articlesFile), flags...)
	if err != nil {
		return p, err
	}
	row(name, "%.1f s, %.0f MB, %s; %s", p.seconds, p.megabytes, h.accuracy(p), h.computed(ctx))
	return p, nil
}

// withoutModels repeats a cold run in a home that has the models' outputs and nothing else. What it takes
// is Temporal, storage and all the work on text.
func (b *bench) withoutModels(ctx context.Context, done home) (process, error) {
	h := b.newHome()
	// The rest of the cache points to artifacts, which stay behind.
	if err := os.CopyFS(filepath.Join(h.dir, "store", "cache"), os.DirFS(filepath.Join(done.dir, "store", "cache"))); err != nil {
		return process{}, err
	}
	p, err := h.check(ctx, b.path(claimsFile), b.path(articlesFile))
	if err != nil {
		return p, err
	}
	row("all but the models", "%.1f s; %s", p.seconds, h.computed(ctx))
	return p, nil
}

func (b *bench) accuracy(p process) string {
	want, err := readRows[claim](b.path(claimsFile))
	got, parseErr := parseRows[claim]("the results", p.output)
	if err != nil || parseErr != nil || len(got) != len(want) {
		return "no verdicts to score"
	}
	return fmt.Sprintf("%d of %d right", len(want)-differing(got, want, func(c claim) string { return c.Verdict }), len(want))
}

func (b *bench) peerVectors() string { return filepath.Join(b.scratch, "vectors.npy") }

func (b *bench) peerCheck(ctx context.Context, claims string) *exec.Cmd {
	args := []string{b.path(articlesFile), claims, b.peerVectors()}
	for _, name := range []string{hub.DefaultEmbedder, hub.DefaultReranker, hub.BaseVerifier} {
		args = append(args, pinned(ctx, name))
	}
	return b.peerCommand(ctx, "check.py", args...)
}

// pinned returns a built-in model as NAME@REVISION.
func pinned(ctx context.Context, name string) string {
	checkpoint, _ := hub.Hub{}.Repin(ctx, hub.Checkpoint{Name: name}) // it fails only for other models
	return checkpoint.String()
}

// oneClaim times claims that a home, which has checked others against the disaster articles, has not seen.
func (b *bench) oneClaim(ctx context.Context, h home) error {
	const oneOffs, served, urgent = 5, 15, 5
	all, err := readRows[claim](trainingClaims)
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
		if len(peer) == 0 { // it has yet to embed the articles
			if _, err := measure(b.peerCheck(ctx, file)); err != nil {
				return err
			}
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
