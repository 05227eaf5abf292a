package main

import (
	"context"

	"factflow/internal/check/decide"
	"factflow/internal/check/judge"
	"factflow/internal/check/judge/nli"
	"factflow/internal/check/quantity"
	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/store"
	"factflow/training/lab"
)

type ablation struct {
	name  string
	apply func(*decide.Part) error
}

func ablations(verifier judge.Judge) []ablation {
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
func reread(verifier judge.Judge, change func(*decide.Finding) bool) func(*decide.Part) error {
	return func(p *decide.Part) error {
		for i := range p.Findings {
			f := &p.Findings[i]
			if !change(f) {
				continue
			}
			answer, err := verifier.Judge(context.Background(), fact.Statement{Text: p.Text}, []judge.Passage{{Signals: f.Signals}})
			if err != nil {
				return err
			}
			f.Odds, f.Same = answer.Stances[0].Odds, answer.Stances[0].Same
		}
		return nil
	}
}

func newVerifier(ctx context.Context, l lab.Lab) (judge.Judge, error) {
	m, err := l.Named(ctx, hub.DefaultVerifier)
	if err != nil {
		return nil, err
	}
	config, err := m.Config(ctx)
	if err != nil {
		return nil, err
	}
	labels, err := nli.ParseLabels(config.Labels())
	known := map[nli.Pair]store.Vector{}
	return nli.Judge{Model: func(ctx context.Context, _ string, pairs []nli.Pair) ([]judge.Odds, error) {
		var rows []store.Vector
		for _, pair := range pairs {
			if known[pair] == nil {
				logits, err := m.Classify(ctx, []model.Pair{pair})
				if err != nil {
					return nil, err
				}
				known[pair] = logits[0]
			}
			rows = append(rows, known[pair])
		}
		return labels.Odds(rows)
	}}, err
}
