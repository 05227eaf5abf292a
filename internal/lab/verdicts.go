package lab

import (
	"context"
	"slices"

	"factflow/internal/audit"
	"factflow/internal/check"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
	"factflow/internal/run"
	"factflow/storage"
)

// given stands in the place of a stance on evidence that came with the claim, since predictions record none for it.
const given fact.Stance = "given"

// VerdictsOn returns what each of an experiment's pipelines answered to the claim with that id. The evidence is in the
// retriever's order. It names no text by its digest, since an experiment stores none.
func VerdictsOn(ctx context.Context, s storage.Store, m run.Manifest, id string) ([]audit.Verdict, error) {
	if m.Kind != run.Experiment || len(m.Trials) == 0 {
		return nil, nil
	}
	set, err := testSet(ctx, s, m)
	if err != nil || !slices.ContainsFunc(set.Examples, func(e dataset.Example) bool { return e.ID == id }) {
		return nil, err
	}
	var verdicts []audit.Verdict
	for _, trial := range m.Trials {
		predictions, found, err := answersOf(ctx, s, trial)
		if err != nil {
			return nil, err
		}
		for i, p := range score.Pair(set.Examples, predictions) {
			if set.Examples[i].ID == id {
				verdicts = append(verdicts, verdictOf(m, trial.Pipeline, set.Examples[i], p, found[id]))
			}
		}
	}
	return verdicts, nil
}

func verdictOf(m run.Manifest, pipeline check.Pipeline, e dataset.Example, p score.Prediction, found []fact.Evidence) audit.Verdict {
	r := fact.Result{
		ID: e.ID, Claim: e.Text, Verdict: p.Verdict, Confidence: p.Confidence, Reason: p.Reason, Run: m.ID,
		AsOf: e.AsOf, AsOfTime: e.AsOfTime, SourcesFailed: m.SourcesFailed, Evidence: []fact.Evidence{},
	}
	if r.AsOf == "" {
		r.AsOf, r.AsOfTime = m.AsOf, m.AsOfTime
	}
	for _, quote := range p.Evidence {
		r.Evidence = append(r.Evidence, evidenceOf(quote, found))
	}
	if pipeline.Retriever == check.Given && !pipeline.Verifier.Kind().Baseline {
		for _, quote := range e.Given {
			quote.Stance = given
			r.Evidence = append(r.Evidence, evidenceOf(quote, nil))
		}
	}
	return audit.Verdict{Result: r, Pipeline: pipeline.Name(), Labelled: e.Label}
}

// evidenceOf returns a quotation with its place and its snapshot, if it is among those found.
func evidenceOf(q dataset.Quote, found []fact.Evidence) fact.Evidence {
	e := fact.Evidence{URL: q.Document, Title: q.Title, Text: q.Text, Statement: q.Statement, Date: q.When.Date, Issued: q.When.Issued}
	at := slices.IndexFunc(found, func(f fact.Evidence) bool { return f.URL == q.Document && f.Text == q.Text && f.Place() == q.Place })
	if at >= 0 {
		e = found[at]
	}
	e.Stance, e.Document = q.Stance, ""
	return e
}
