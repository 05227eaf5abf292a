package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
	"factflow/internal/text/statement"
)

const penalty = 1

// lesson is a statement whose evidence is known.
type lesson struct {
	dataset.Example
	vector []float32
}

// lessons leaves out compound claims, whose labels do not say which part a sentence decides.
func (b *bench) lessons(ctx context.Context, file string) (lessons []lesson, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	set, err := dataset.Read(dataset.Claims, dataset.File{Name: file, Data: data})
	for _, e := range set.Examples {
		if parts := statement.Parts(statement.Plain(e.Text)); len(parts) == 1 && len(e.Gold) > 0 {
			if e.Text = parts[0]; e.AsOf == "" {
				e.AsOf = fact.Date("9999-12-31")
			}
			vectors, err := b.embed(ctx, []string{e.Text})
			if err != nil {
				return nil, err
			}
			lessons = append(lessons, lesson{e, vectors[0]})
		}
	}
	return lessons, err
}

func (b *bench) isGold(l lesson, h retrieve.Hit) bool {
	doc := &b.corpus[h.Document]
	span := doc.Sentences[h.Sentence].Span
	return slices.Contains(l.Own, doc.URL) &&
		score.IsGold(l.Gold, dataset.Quote{Document: doc.URL, Line: 1 + strings.Count(doc.Text[:span.Start], "\n"), Text: span.In(doc.Text)})
}

// fit takes the steps in turn, each on the sentences that the steps before it let through.
func (b *bench) fit(ctx context.Context, lessons []lesson) (retrieve.Ranking, error) {
	ranking := retrieve.Ranking{}
	for _, step := range []retrieve.Step{retrieve.Placed, retrieve.Compared, retrieve.Reranked} {
		lists := make([][]softmax.Candidate, len(lessons))
		for i, l := range lessons {
			hits := b.index.CandidatesBy(fact.Statement{Text: l.Text, AsOf: l.AsOf}, l.vector, func(at retrieve.Step, h retrieve.Hit, f softmax.Features) float64 {
				if at == step {
					lists[i] = append(lists[i], softmax.Candidate{Features: f, Right: b.isGold(l, h)})
				}
				return ranking[at].Score(f)
			})
			if step != retrieve.Reranked {
				continue
			}
			logits, err := b.rerank(ctx, l.Text, b.corpus.Texts(hits, premise.WithTitle))
			if err != nil {
				return nil, err
			}
			for j, h := range hits {
				lists[i] = append(lists[i], softmax.Candidate{Features: retrieve.RerankedFeatures(h.Score, float64(logits[j][0])), Right: b.isGold(l, h)})
			}
		}
		ranking[step] = softmax.FitRanking(lists, penalty)
	}
	return ranking, nil
}
