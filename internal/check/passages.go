package check

import (
	"strings"
	"sync"

	"factflow/internal/check/decide"
	"factflow/internal/check/judge"
	"factflow/internal/check/match"
	"factflow/internal/check/premise"
	"factflow/internal/check/retrieve"
	"factflow/internal/fact"
	"factflow/storage"
)

// Passages turns a statement's hits into what its judge is given. ranked says that some sources overrule others,
// so that even a sentence far behind the best may decide.
func (p Pipeline) Passages(index *retrieve.Index, s fact.Statement, hits []retrieve.Hit, ranked bool) []judge.Passage {
	if p.Verifier.Kind().Trained {
		return p.word(index, s, hits, ranked)
	}
	main, aside := index.Corpus.Apart(s, hits)
	return append(p.word(index, s, main, ranked), p.word(index, s, aside, ranked)...)
}

func (p Pipeline) word(index *retrieve.Index, s fact.Statement, hits []retrieve.Hit, ranked bool) []judge.Passage {
	margin := p.Margin()
	query := sync.OnceValue(func() *match.Query { return index.Query(s) })
	var passages []judge.Passage
	for i, hit := range hits {
		// A user who has cut down what the judge reads gets no runners-up either.
		if hit.Spare && p.K < fact.MaxEvidence || !hit.Spare && i >= p.K {
			continue
		}
		doc := &index.Corpus[hit.Document]
		passage := judge.Passage{
			Document: hit.Document, Sentence: hit.Sentence, When: doc.WhenSaid(hit.Sentence), Replaced: doc.Replaced,
			Wording: premise.Word(doc, hit.Sentence, hit.Answer), Relevance: hit.Score, Spare: hit.Spare,
			Foreign: index.Corpus.Foreign(hit), Ranked: ranked,
		}
		if p.AsksLLM() {
			passage.Excerpt, passage.Expires = premise.ExcerptOf(doc, hit.Sentence), doc.ExpiryOf(hit.Sentence)
		}
		switch {
		case p.Verifier.Kind().Trained: // nothing weighs a head's answer
		case hit.Signals != nil:
			passage.Signals = *hit.Signals
		default:
			passage.Signals = *query().Place(hit.Document, hit.Sentence)
			query().Compare(hit.Document, hit.Sentence, &passage.Signals)
		}
		behind := !ranked && hit.Score < hits[0].Score-margin
		passage.Far = margin > 0 && (behind || passage.Signals.Fit.InAnotherState())
		passages = append(passages, passage)
	}
	return passages
}

// Case joins a claim with the judge's answers on its statements, and quotes their passages from the corpus.
func (p Pipeline) Case(corpus retrieve.Corpus, claim Claim, answers ByStatement[judge.Answer]) (decide.Case, error) {
	c := decide.Case{Claim: claim.Claim}
	for _, s := range claim.Statements {
		answer, err := answers.Of(s)
		if err != nil {
			return c, err
		}
		part := decide.Part{Text: s.Text, Together: answer.Together, Origin: p.Retriever.kind().origin, Findings: []decide.Finding{}}
		part.Opinion, part.ForeignFault = answer.Opinion, answer.ForeignFault
		for _, stance := range answer.Stances {
			part.Findings = append(part.Findings, findingOf(&corpus[stance.Document], s, stance))
		}
		c.Parts = append(c.Parts, part)
	}
	return c, nil
}

func findingOf(doc *fact.Document, s fact.Statement, stance judge.Stance) decide.Finding {
	span := doc.Sentences[stance.Sentence].Span
	if stance.AnswersRumor() {
		span = stance.Rumor.Answer
	}
	evidence := doc.Quote(stance.Sentence, span)
	evidence.Document = storage.Digest([]byte(doc.Text))
	return decide.Finding{
		Evidence: evidence, DocumentText: doc.Text, Line: 1 + strings.Count(doc.Text[:span.Start], "\n"), Answer: stance.Extract,
		Relevance: float64(stance.Relevance), Signals: stance.Signals, Reading: stance.Reading, Rumor: stance.Rumor,
		Ended: !doc.Alert.Ended.IsZero() && s.Sees(fact.At(doc.Alert.Ended)),
	}
}
