package main

import (
	"context"

	"factflow/internal/check/decide"
	"factflow/internal/check/quantity"
	"factflow/internal/check/retrieve"
	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/training/lab"
)

type ablation struct {
	name  string
	apply func(*decide.Part) error
}

func ablations(verifier decide.Model) []ablation {
	each := func(change func(*decide.Finding)) func(*decide.Part) error {
		return func(p *decide.Part) error {
			for i := range p.Findings {
				change(&p.Findings[i])
			}
			return nil
		}
	}
	return []ablation{
		{"everything", func(*decide.Part) error { return nil }},
		{"without dates", each(func(f *decide.Finding) { f.Evidence.Date = "" })},
		{"without figures", each(func(f *decide.Finding) { f.Signals.Figures = quantity.Comparison{} })},
		{"without lists", each(func(f *decide.Finding) { f.Signals.Listing = nil })},
		{"without follow-up readings", func(p *decide.Part) error {
			p.Findings = p.Findings[:min(len(p.Findings), fact.MaxEvidence)]
			return nil
		}},
		{"without the joint reading", func(p *decide.Part) error { p.Together = nil; return nil }},
		{"without scope", reread(verifier, func(f *decide.Finding) bool {
			unread := f.Signals.Fit.Elsewhere()
			f.Signals.Fit = scope.Fit{}
			return unread
		})},
		{"without context", reread(verifier, func(f *decide.Finding) bool {
			f.Signals.Premise, f.Signals.Near = f.Evidence.Text, f.Signals.Covered
			return !f.Signals.Fit.Elsewhere()
		})},
	}
}

// reread changes each finding, and has the verifier read those anew for which change reports true.
func reread(verifier decide.Model, change func(*decide.Finding) bool) func(*decide.Part) error {
	return func(p *decide.Part) error {
		for i := range p.Findings {
			f := &p.Findings[i]
			if !change(f) {
				continue
			}
			alone := retrieve.Corpus{{Text: f.Evidence.Text, Sentences: []fact.Sentence{{Span: fact.Span{End: len(f.Evidence.Text)}}}}}
			readings, err := decide.Read(verifier, alone, p.Text, []retrieve.Hit{{Signals: &f.Signals}}, nil, 0)
			if err != nil {
				return err
			}
			f.Odds, f.Same = readings.Each[0].Odds, readings.Each[0].Same
		}
		return nil
	}
}

func newVerifier(ctx context.Context, l lab.Lab) (decide.Model, error) {
	m, err := l.Named(ctx, hub.DefaultVerifier)
	if err != nil {
		return nil, err
	}
	config, err := m.Config(ctx)
	if err != nil {
		return nil, err
	}
	labels, err := decide.ParseLabels(config.Labels())
	known := map[[2]string]decide.Odds{}
	return func(pairs [][2]string) (odds []decide.Odds, err error) {
		for _, pair := range pairs {
			if _, ok := known[pair]; !ok {
				logits, err := m.Classify(ctx, []model.Pair{pair})
				if err == nil {
					known[pair], err = labels.Odds(logits[0])
				}
				if err != nil {
					return nil, err
				}
			}
			odds = append(odds, known[pair])
		}
		return odds, nil
	}, err
}
