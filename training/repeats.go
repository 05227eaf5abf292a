package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"

	"factflow/internal/check/judge"
	"factflow/internal/check/judge/nli"
	"factflow/internal/check/repeat"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/store"
	"factflow/internal/text/language"
)

// repeatPair is a claim that was ruled on, and a report that is the same claim or is not.
type repeatPair struct {
	Ruled    string `json:"ruled"`
	Reported string `json:"reported"`
	Same     bool   `json:"same"`
}

// repeatCount counts the pairs of one sort, and those of them that matched.
type repeatCount struct{ all, matched int }

// scoreRepeats prints how many of the true repeats in a file match, and how many of the other pairs do.
func (l lab) scoreRepeats(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("repeats", flag.ContinueOnError)
	showErrors := flags.Bool("errors", false, "print the pairs that go wrong, which is not for a test set")
	if err := flags.Parse(args); err != nil || flags.NArg() != 1 {
		return errors.Join(err, errors.New("name one file of pairs"))
	}
	pairs, err := readLines[repeatPair](flags.Arg(0))
	if err != nil {
		return err
	}
	matcher, err := l.matcher(ctx)
	if err != nil {
		return err
	}
	counts := map[string]repeatCount{}
	for _, pair := range pairs {
		found, err := matcher.Find(ctx, []string{pair.Reported}, []string{pair.Ruled})
		if err != nil {
			return err
		}
		matched := len(found[0]) > 0
		if *showErrors && matched != pair.Same {
			fmt.Printf("same is %t: %s | %s\n", pair.Same, pair.Ruled, pair.Reported)
		}
		for _, sort := range pair.sorts() {
			counts[sort] = counts[sort].with(matched)
		}
	}
	for _, sort := range slices.Sorted(maps.Keys(counts)) {
		c := counts[sort]
		fmt.Printf("%-24s %4d of %4d match, %5.1f %%\n", sort, c.matched, c.all, 100*float64(c.matched)/float64(c.all))
	}
	return nil
}

// sorts names the lines of the table that count the pair.
func (p repeatPair) sorts() []string {
	label, languages := "others", "English"
	if p.Same {
		label = "repeats"
	}
	if language.OfClaim(p.Ruled) != language.English || language.OfClaim(p.Reported) != language.English {
		languages = "with Spanish"
	}
	return []string{label, label + ", " + languages}
}

func (c repeatCount) with(matched bool) repeatCount {
	c.all++
	if matched {
		c.matched++
	}
	return c
}

// matcher has the default models.
func (l lab) matcher(ctx context.Context) (m repeat.Matcher, _ error) {
	embedder, err := l.named(ctx, hub.DefaultEmbedder)
	if err != nil {
		return m, err
	}
	m.Embed = func(ctx context.Context, text string) (store.Vector, error) {
		vectors, err := embedder.Embed(ctx, []string{text})
		if err != nil {
			return nil, err
		}
		return vectors[0], nil
	}
	m.Verify, err = l.verifier(ctx, hub.DefaultVerifier)
	if err != nil {
		return m, err
	}
	m.VerifyMultilingual, err = l.verifier(ctx, hub.MultilingualVerifier)
	return m, err
}

// verifier returns a model that keeps its answers in the store, so that a change of the rules is quick to score.
func (l lab) verifier(ctx context.Context, name string) (nli.Model, error) {
	const stage store.Stage = "repeats/1"
	m, err := l.named(ctx, name)
	if err != nil {
		return nil, err
	}
	config, err := m.Config(ctx)
	if err != nil {
		return nil, err
	}
	labels, err := nli.ParseLabels(config.Labels())
	return func(ctx context.Context, _ string, pairs []nli.Pair) ([]judge.Odds, error) {
		var logits []store.Vector
		for _, pair := range pairs {
			rows, _, err := store.Memo(ctx, l.store, stage, []any{m.Identity, pair[0]}, pair[1:], func([]string) ([][]float32, error) {
				return m.Classify(ctx, []model.Pair{pair})
			})
			if err != nil {
				return nil, err
			}
			logits = append(logits, rows[0])
		}
		return labels.Odds(logits)
	}, err
}
