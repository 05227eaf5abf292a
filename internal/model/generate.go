package model

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"factflow/internal/fact"
	"factflow/internal/model/graph"
	"factflow/internal/model/tokenize"
)

// A step of the decoder reads all its weights for one token a prompt, so it is quick only in batches.
// These sizes keep a prompt's arithmetic the same to the last bit whatever shares its batch.
const (
	// promptGrain: a prompt is padded to a multiple of it, and batched only with those of that length.
	promptGrain = 32
	// rowGrain: a batch has a multiple of it as rows, since matrix kernels work on tiles of rows and
	// may sum those that are left over in another order.
	rowGrain = 4

	// mostRows and mostCached, in tokens, bound the memory of a batch.
	mostRows   = 32
	mostCached = 4096
)

// Generate returns the greedy continuation of each prompt, of at most maxTokens tokens. Of a prompt,
// 512 tokens are read. An output depends neither on the other prompts nor on the number of threads,
// but calls with a hundred prompts or more are much quicker for each.
func (m Model) Generate(ctx context.Context, prompts []string, maxTokens int) ([]string, error) {
	if maxTokens < 1 || maxTokens > mostTokens {
		return nil, fact.BadInput("a model can write 1 to %d tokens, not %d", mostTokens, maxTokens)
	}
	l, err := m.load(ctx, graph.Text)
	if err != nil {
		return nil, err
	}
	written, err := l.generate(ctx, prompts, min(maxTokens, l.maxTokens))
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(prompts))
	for i, d := range written {
		texts[i], err = l.tokenizer.Decode(d.ids, prompts[i])
		if err != nil {
			return nil, m.unusable(err)
		}
	}
	return texts, nil
}

// draft is what has been written for one prompt.
type draft struct {
	ids []int64
	// score sums the chosen tokens' logits. It shows a change in the arithmetic that changed no choice.
	score float64
}

func (l *loaded) generate(ctx context.Context, prompts []string, maxTokens int) ([]draft, error) {
	sequences, err := encodeAll(prompts, l.Text)
	if err != nil {
		return nil, err
	}
	drafts := make([]draft, len(prompts))
	group, running := errgroup.WithContext(ctx)
	for _, indices := range promptBatches(sequences, maxTokens, l.gate.slots) {
		if l.gate.enter(running) != nil {
			break
		}
		group.Go(func() error {
			defer l.gate.leave()
			length, grain := paddedLength(sequences[indices[0]]), rowGrain
			if l.device == CUDA {
				grain = batchRows(length, maxTokens) // CUDA chooses its kernels by the number of rows
			}
			b := l.decoder.newBatch(len(indices), length, grain)
			pause := func() error { return l.gate.yield(running) }
			for _, i := range indices {
				// The encoder has many tokens to work on in one prompt, so each runs alone and unpadded.
				if err := l.runBatch(sequences[i:i+1], func(_ int, tokens [][]float32) { b.add(&drafts[i], tokens) }); err != nil {
					return err
				}
				if err := pause(); err != nil {
					return err
				}
			}
			return b.write(maxTokens, pause)
		})
	}
	err = group.Wait()
	return drafts, cmp.Or(err, ctx.Err())
}

// promptBatches groups prompts of one padded length, in batches small enough to give each thread one.
func promptBatches(sequences []tokenize.Encoding, maxTokens, threads int) [][]int {
	share := roundUp(roundUp(len(sequences), threads)/threads, rowGrain)
	var batches [][]int
	for rest := longestFirst(sequences); len(rest) > 0; {
		length := paddedLength(sequences[rest[0]])
		n := min(len(rest), share, batchRows(length, maxTokens))
		if shorter := slices.IndexFunc(rest[:n], func(i int) bool { return paddedLength(sequences[i]) != length }); shorter >= 0 {
			n = shorter
		}
		batches, rest = append(batches, rest[:n]), rest[n:]
	}
	return batches
}

func paddedLength(prompt tokenize.Encoding) int { return roundUp(len(prompt.IDs), promptGrain) }

func batchRows(length, maxTokens int) int {
	return min(roundUp(mostCached/(length+maxTokens), rowGrain), mostRows)
}

func roundUp(n, grain int) int { return (n + grain - 1) / grain * grain }
