package main

import (
	"context"
	"flag"
	"fmt"
	"strings"

	"factflow/internal/check/decide"
	"factflow/internal/check/judge"
	"factflow/internal/check/judge/nli"
	"factflow/internal/check/quantity"
	"factflow/internal/check/scope"
	"factflow/internal/fact"
	"factflow/internal/lab/calibrate"
	"factflow/internal/lab/dataset"
	"factflow/internal/model"
	"factflow/internal/model/hub"
	"factflow/internal/run"
	"factflow/internal/store"
)

// ablation takes one component out of the findings: either part or finding makes the change.
type ablation struct {
	name    string
	part    func(*decide.Part)
	finding func(*decide.Finding)
	// reread, if set, tells from a finding as it was whether the verifier has to read it anew.
	reread func(decide.Finding) bool
}

var ablations = []ablation{
	{name: "everything", part: func(*decide.Part) {}},
	{name: "without dates", finding: func(f *decide.Finding) { f.Evidence.Date = "" }},
	{name: "without figures", finding: func(f *decide.Finding) { f.Signals.Figures = quantity.Comparison{} }},
	{name: "without lists", finding: func(f *decide.Finding) { f.Signals.Listing = nil }},
	{name: "without follow-up readings", part: func(p *decide.Part) { p.Findings = p.Findings[:min(len(p.Findings), fact.MaxEvidence)] }},
	{name: "without the joint reading", part: func(p *decide.Part) { p.Together = nil }},
	{
		name:    "without scope",
		finding: func(f *decide.Finding) { f.Signals.Fit = scope.Fit{} },
		reread:  func(f decide.Finding) bool { return f.Signals.Fit.Elsewhere() },
	},
	{
		name:    "without context",
		finding: func(f *decide.Finding) { f.Signals.Premise, f.Signals.Near = f.Evidence.Text, f.Signals.Covered },
		reread:  func(f decide.Finding) bool { return !f.Signals.Fit.Elsewhere() },
	},
}

func (a ablation) apply(ctx context.Context, verifier judge.Judge, p *decide.Part) error {
	if a.part != nil {
		a.part(p)
		return nil
	}
	for i, before := range p.Findings {
		f := &p.Findings[i]
		a.finding(f)
		if a.reread == nil || !a.reread(before) {
			continue
		}
		answer, err := verifier.Judge(ctx, fact.Statement{Text: p.Text}, []judge.Passage{{Signals: f.Signals}})
		if err != nil {
			return err
		}
		f.Odds, f.Same = answer.Stances[0].Odds, answer.Stances[0].Same
	}
	return nil
}

// ablate tells what each component adds to the verdicts. It takes one out of the findings of finished
// `factflow eval` runs, refits the decision layer, and scores the claims that each fit left out.
func (l lab) ablate(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("ablation", flag.ExitOnError)
	groupFiles := flags.String("groups", "", "the `files` that give each claim's group, as for factflow calibrate")
	_ = flags.Parse(args) // it exits on an error
	groups, err := calibrate.ReadGroups(strings.Split(*groupFiles, ","))
	if err != nil {
		return err
	}
	verifier, err := l.verifier(ctx)
	if err != nil {
		return err
	}
	for _, a := range ablations {
		sets, err := l.load(ctx, flags.Args(), func(p *decide.Part) error { return a.apply(ctx, verifier, p) })
		if err != nil {
			return err
		}
		report(a.name, sets, calibrate.Validate(sets, groups))
	}
	return nil
}

// load changes only the sets of the format claims. The benchmarks still take part in each fit.
func (l lab) load(ctx context.Context, ids []string, change func(*decide.Part) error) (all []calibrate.Set, err error) {
	for _, id := range ids {
		m, err := run.Load(ctx, l.store, id)
		if err != nil {
			return nil, err
		}
		sets, err := calibrate.SetsOf(ctx, l.store, m)
		if err != nil {
			return nil, err
		}
		all = append(all, sets...)
	}
	for _, set := range all {
		if set.Format != dataset.Claims {
			continue
		}
		for _, c := range set.Cases {
			for i := range c.Parts {
				if err := change(&c.Parts[i]); err != nil {
					return nil, err
				}
			}
		}
	}
	return all, nil
}

func report(name string, sets []calibrate.Set, figures []calibrate.Figures) {
	var right, n, falselySupported, untrue float64
	for i, f := range figures {
		if m := f.Metrics; sets[i].Format == dataset.Claims {
			right += *m.Accuracy * float64(m.N)
			n += float64(m.N)
			falselySupported += float64(m.FalseSupport.Count)
			untrue += float64(m.FalseSupport.N)
		}
	}
	fmt.Printf("%-28s %.1f %% of %.0f right, %.1f %% false support\n", name, 100*right/n, n, 100*falselySupported/untrue)
}

// verifier returns the default one, which reads each pair only once.
func (l lab) verifier(ctx context.Context) (judge.Judge, error) {
	m, err := l.named(ctx, hub.DefaultVerifier)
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
