package activities

import (
	"context"
	"strings"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/run"
	"factflow/storage"
)

// cases joins a verified shard's claims with their readings and documents. visit, if not nil, may add
// to each finding.
func (a *CPU) cases(ctx context.Context, in ClaimShard, visit func(*decide.Finding, string) error) ([]decide.Case, error) {
	corpus, err := loadCorpus(ctx, a.Store, a.corpora, in.Index)
	if err != nil {
		return nil, err
	}
	claims, parts, err := in.load(ctx, a.Store)
	if err != nil {
		return nil, err
	}
	readings, err := findingsFormat.Get(ctx, a.Store, in.Previous)
	if err != nil {
		return nil, err
	}
	origin := decide.Searched
	switch in.Pipeline.Retriever {
	case check.Hybrid:
		origin = decide.Reranked
	case check.Given:
		origin = decide.Given
	}

	cases := make([]decide.Case, len(claims))
	for i, claim := range claims {
		cases[i].Claim = claim
		for _, text := range parts[i] {
			r := readings[0]
			part := decide.Part{Text: text, Together: r.Together, Origin: origin, Findings: make([]decide.Finding, len(r.Hits))}
			for j, hit := range r.Hits {
				if part.Findings[j] = findingOf(corpus, hit); r.Each != nil {
					part.Findings[j].Reading = r.Each[j]
				}
				if visit != nil {
					if err := visit(&part.Findings[j], corpus[hit.Document].Text); err != nil {
						return nil, err
					}
				}
			}
			cases[i].Parts, readings = append(cases[i].Parts, part), readings[1:]
		}
	}
	return cases, nil
}

func findingOf(corpus retrieve.Corpus, hit retrieve.Hit) decide.Finding {
	doc := &corpus[hit.Document]
	span := doc.Sentences[hit.Sentence].Span
	rumor, answers := premise.Answered(doc, hit.Sentence)
	if answers {
		span = rumor.Answer
	}
	f := decide.Finding{
		Evidence: doc.Quote(span), Line: 1 + strings.Count(doc.Text[:span.Start], "\n"), Answer: hit.Answer.In(doc.Text),
		Relevance: float64(hit.Score), Rumor: rumor,
	}
	if f.Evidence.Document = storage.Digest([]byte(doc.Text)); hit.Signals != nil {
		f.Signals = *hit.Signals
	}
	return f
}

func (a *CPU) rules(ctx context.Context, d run.Decision, p check.Pipeline) (decide.Rules, error) {
	layer, err := run.LayerFormat.Get(ctx, a.Store, d.Layer)
	return decide.Rules{Layer: layer, Trained: p.Verifier != check.NLI, MinConfidence: d.MinConfidence, At: d.At}, err
}
