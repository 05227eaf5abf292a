package activities

import (
	"context"
	"runtime"
	"slices"

	"factflow/internal/check"
	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/internal/lab/score"
	"factflow/internal/model"
	"factflow/internal/store"
	"factflow/internal/text/language"
	"factflow/storage"
)

// EmbedStatementsInput is the input of EmbedStatements.
type EmbedStatementsInput struct {
	Shard
	Model model.Spec `json:"model"`
}

// EmbedStatements returns a vector for each statement of a shard.
func (a *GPU) EmbedStatements(ctx context.Context, in EmbedStatementsInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, embedStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	step := stage[struct{}, *retrieve.Meaning]{to: MeaningsFormat, atOnce: modelCalls}
	ref, err := step.run(ctx, a.Store, in.Shard, storage.Ref{}, func(ctx context.Context, s fact.Statement, _ struct{}) (*retrieve.Meaning, error) {
		vector, err := m.embedStatement(ctx, s, in.Pipeline.Vectors())
		return &retrieve.Meaning{Vector: vector}, err
	})
	return m.output(ref), err
}

// embedStatement lays the statement's vectors of each kind end to end.
func (m *memoModel) embedStatement(ctx context.Context, s fact.Statement, kinds []check.Vectors) (vector store.Vector, _ error) {
	for _, kind := range kinds {
		text := s.Text
		if kind == check.InContext { // as the sentences are
			text = language.Gloss(text, s.Language)
		}
		found, err := m.embed(ctx, kind, text, []string{text})
		if err != nil {
			return nil, err
		}
		vector = append(vector, found[0]...)
	}
	return vector, nil
}

// SearchInput is the input of Search.
type SearchInput struct {
	Shard
	// Meanings is the output of EmbedReached or EmbedStatements, if the retriever compares vectors.
	Meanings storage.Ref `json:"meanings,omitzero"`
}

// Search returns the hits of each statement.
func (a *CPU) Search(ctx context.Context, in SearchInput) (storage.Ref, error) {
	index, err := a.loadIndex(ctx, in.Index)
	if err != nil {
		return storage.Ref{}, err
	}
	step := stage[*retrieve.Meaning, []retrieve.Hit]{MeaningsFormat, hitsFormat, runtime.GOMAXPROCS(0)}
	return step.run(ctx, a.Store, in.Shard, in.Meanings, func(_ context.Context, s fact.Statement, m *retrieve.Meaning) ([]retrieve.Hit, error) {
		return in.Pipeline.Find(index, s, m), nil
	})
}

// HitsInput is the input of Rerank and Extract.
type HitsInput struct {
	Shard
	Model model.Spec `json:"model"`
	// Multilingual, if set, reranks for the statements that are not in English.
	Multilingual model.Spec `json:"multilingual,omitzero"`
	// Hits is the output of Search.
	Hits storage.Ref `json:"hits"`
	// Longest has every longest-answer setting of the run, since one pass of the extractor serves them all.
	Longest []int `json:"longest,omitempty"`
}

// Rerank reads each hit beside its statement and keeps the best few.
func (a *GPU) Rerank(ctx context.Context, in HitsInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, rerankStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	multilingual, err := a.memoModel(ctx, rerankMultilingualStage, in.Multilingual)
	if err != nil {
		return ModelOutput{}, err
	}
	corpus, err := a.corpora.load(ctx, a.Store, in.Index)
	if err != nil {
		return ModelOutput{}, err
	}
	step := stage[[]retrieve.Hit, []retrieve.Hit]{hitsFormat, hitsFormat, modelCalls}
	ref, err := step.run(ctx, a.Store, in.Shard, in.Hits, func(ctx context.Context, s fact.Statement, hits []retrieve.Hit) ([]retrieve.Hit, error) {
		if s.Language != "" && in.Multilingual.Checkpoint.Name != "" {
			return multilingual.rerank(ctx, corpus, s, hits)
		}
		return m.rerank(ctx, corpus, s, hits)
	})
	out := m.output(ref)
	out.addWork(multilingual)
	return out, err
}

func (m *memoModel) rerank(ctx context.Context, corpus retrieve.Corpus, s fact.Statement, hits []retrieve.Hit) ([]retrieve.Hit, error) {
	hits, aside := corpus.Apart(s, hits)
	var pairs [][2]string
	for _, text := range corpus.Texts(hits, premise.WithTitle) {
		pairs = append(pairs, [2]string{s.Text, text})
	}
	logits, err := m.classify(ctx, s.Text, pairs)
	if err != nil {
		return nil, err
	}
	for i := range hits {
		if err := hits[i].Rerank(logits[i]); err != nil {
			return nil, err
		}
	}
	for i := range aside {
		aside[i].SkipRerank()
	}
	return append(corpus.Top(hits), corpus.Top(aside)...), nil
}

// Extract asks each statement as a question of the documents that were found for it, and keeps the
// sentences of the answers.
func (a *GPU) Extract(ctx context.Context, in HitsInput) (ModelOutput, error) {
	m, err := a.memoModel(ctx, extractStage, in.Model)
	if err != nil {
		return ModelOutput{}, err
	}
	corpus, err := a.corpora.load(ctx, a.Store, in.Index)
	if err != nil {
		return ModelOutput{}, err
	}
	setting := slices.Index(in.Longest, in.Pipeline.Longest)
	step := stage[[]retrieve.Hit, []retrieve.Hit]{hitsFormat, hitsFormat, 1} // a document's windows fill the device
	ref, err := step.run(ctx, a.Store, in.Shard, in.Hits, func(ctx context.Context, s fact.Statement, hits []retrieve.Hit) ([]retrieve.Hit, error) {
		texts := corpus.Texts(hits, func(doc *fact.Document, _ int) string { return premise.Whole(doc) })
		answers, err := m.answer(ctx, s.Text, texts, in.Longest)
		if err != nil {
			return nil, err
		}
		for i, h := range hits {
			answer := answers[i][setting]
			hits[i] = retrieve.Hit{Document: h.Document, Score: answer.Score, Answer: fact.Span{Start: answer.Start, End: answer.End}}
		}
		return corpus.Answering(hits), nil
	})
	return m.output(ref), err
}

// answer returns, for each text, the best span at each of the longest-answer settings.
func (m *memoModel) answer(ctx context.Context, question string, texts []string, longest []int) ([][]model.Answer, error) {
	return memo(ctx, m, []any{question, longest}, texts, func(missing []string) (found [][]model.Answer, _ error) {
		for _, text := range missing {
			answers, err := m.model.Answer(ctx, question, text, longest)
			if err != nil {
				return nil, err
			}
			found = append(found, answers)
		}
		return found, nil
	})
}

// Answers returns predictions that have nothing but the best span which Extract found for each claim.
func (a *CPU) Answers(ctx context.Context, in PassagesInput) (storage.Ref, error) {
	corpus, err := a.corpora.load(ctx, a.Store, in.Index)
	if err != nil {
		return storage.Ref{}, err
	}
	claims, err := StatementsFormat.Get(ctx, a.Store, in.Statements)
	if err != nil {
		return storage.Ref{}, err
	}
	hits, err := hitsFormat.Get(ctx, a.Store, in.Hits)
	if err != nil {
		return storage.Ref{}, err
	}
	predictions := make([]score.Prediction, len(claims))
	for i, claim := range claims {
		for _, s := range claim.Statements { // at most one, since an extractor's claims are not cut
			found, err := hits.Of(s)
			if err != nil {
				return storage.Ref{}, final(err)
			}
			if len(found) > 0 {
				predictions[i].Answer = found[0].Answer.In(corpus[found[0].Document].Text)
			}
		}
	}
	return score.PredictionsFormat.Put(ctx, a.Store, predictions)
}
