package trainer

import (
	"math/rand/v2"
	"slices"

	"factflow/internal/check/judge/nli"
	"factflow/internal/fact"
	"factflow/internal/lab/finetune"
	"factflow/internal/model"
	"factflow/internal/model/tokenize"
)

// row is as in training/factflow_train/batch.py.
type row struct {
	IDs    []int64 `json:"ids"`
	Types  []int64 `json:"types"`
	Target []int64 `json:"target"`
}

// batcher makes the batch of any step from the examples and the seed alone. It tokenizes as the runtime does, so
// a model is trained on what it will be asked.
type batcher struct {
	Training
	reader model.Reader
	labels nli.Labels

	epoch int
	order []int
}

func (b *batcher) batch(step int) (rows []row, err error) {
	size := b.Settings.Batch
	steps := (len(b.Examples) + size - 1) / size
	if epoch := step / steps; b.order == nil || epoch != b.epoch {
		b.epoch = epoch
		b.order = rand.New(rand.NewPCG(b.Settings.Seed, uint64(epoch))).Perm(len(b.Examples))
	}
	rest := b.order[step%steps*size:]
	for _, i := range rest[:min(size, len(rest))] {
		more, err := b.rows(b.Examples[i], step+i)
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

func (b *batcher) rows(e finetune.Example, turn int) ([]row, error) {
	switch b.Job {
	case finetune.QA:
		windows, err := b.reader.Windows(e.Claim, e.Text)
		return spanRows(windows, e.Answers, turn), err
	case finetune.Generator:
		prompt, err := b.reader.Text(e.Text)
		if err != nil {
			return nil, err
		}
		claim, err := b.reader.Text(e.Claim)
		return []row{{prompt.IDs, prompt.Types, claim.IDs}}, err
	default:
		pair, err := b.reader.Pair(model.Pair{e.Text, e.Claim})
		return []row{{pair.IDs, pair.Types, []int64{int64(slices.Index(b.labels, e.Stance))}}}, err
	}
}

// spanRows takes the window that has most of the first answer and, by turns, one that touches no answer, whose
// target is [CLS]. All of a long page's windows would teach little but to keep silent.
func spanRows(windows []tokenize.Window, answers []fact.Span, turn int) (rows []row) {
	var best row
	var silent []row
	most := 0
	for _, w := range windows {
		touched := false
		for i, answer := range answers {
			first := slices.IndexFunc(w.Spans, func(s tokenize.Span) bool { return s.End > answer.Start && s.Start < answer.End })
			if first < 0 {
				continue
			}
			touched = true
			last := first
			for last+1 < len(w.Spans) && w.Spans[last+1].Start < answer.End {
				last++
			}
			if i == 0 && last-first+1 > most {
				most = last - first + 1
				best = row{w.IDs, w.Types, []int64{int64(w.First + first), int64(w.First + last)}}
			}
		}
		if !touched {
			silent = append(silent, row{w.IDs, w.Types, []int64{0, 0}})
		}
	}
	if most > 0 {
		rows = append(rows, best)
	}
	if len(silent) > 0 {
		rows = append(rows, silent[turn%len(silent)])
	}
	return rows
}
