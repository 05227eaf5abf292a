package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"factflow/internal/check/decide"
	"factflow/internal/check/quantity"
	"factflow/internal/check/scope"
	"factflow/internal/lab/calibrate"
	"factflow/internal/lab/dataset"
	"factflow/internal/run"
)

// ablations each take from a finding what one rule goes by.
var ablations = []struct {
	name   string
	change func(*decide.Finding)
}{
	{"everything", func(*decide.Finding) {}},
	{"without times", func(f *decide.Finding) {
		f.Evidence.Date, f.Evidence.Issued, f.Evidence.Before = "", time.Time{}, time.Time{}
	}},
	{"without figures", func(f *decide.Finding) { f.Signals.Figures = quantity.Comparison{} }},
	{"without lists", func(f *decide.Finding) { f.Signals.Listing = nil }},
	{"without scope", func(f *decide.Finding) { f.Signals.Fit = scope.Fit{} }},
	{"without passed deadlines", func(f *decide.Finding) { f.Signals.Lapse = "" }},
	{"without rumors' rulings", func(f *decide.Finding) { f.Repeats = 0 }},
}

// ablate tells what each rule adds to the verdicts. It takes one out of the findings of finished
// `factflow eval` runs, refits the decision layer, and scores the claims that each fit left out.
func (l lab) ablate(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("ablation", flag.ExitOnError)
	_ = flags.Parse(args) // it exits on an error
	for _, a := range ablations {
		sets, err := l.load(ctx, flags.Args())
		if err != nil {
			return err
		}
		for _, set := range sets {
			eachFinding(set.Cases, a.change)
		}
		report(a.name, sets, calibrate.Validate(sets, nil))
	}
	return nil
}

func (l lab) load(ctx context.Context, ids []string) (all []calibrate.Set, _ error) {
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
	return all, nil
}

func eachFinding(cases []decide.Case, change func(*decide.Finding)) {
	for _, c := range cases {
		for _, part := range c.Parts {
			for i := range part.Findings {
				change(&part.Findings[i])
			}
		}
	}
}

// report counts only the sets of the format claims. The benchmarks still take part in each fit.
func report(name string, sets []calibrate.Set, figures []calibrate.Figures) {
	var right, n float64
	var supported, untrue, denied, undeniable int
	for i, f := range figures {
		if sets[i].Format != dataset.Claims {
			continue
		}
		m := f.Metrics
		right += *m.Accuracy * float64(m.N)
		n += float64(m.N)
		supported += m.FalseSupport.Count
		untrue += m.FalseSupport.N
		denied += m.FalseDenial.Count
		undeniable += m.FalseDenial.N
	}
	fmt.Printf("%-26s %.1f %% of %.0f right, %.1f %% false support, %.1f %% false denial\n",
		name, 100*right/n, n, 100*float64(supported)/float64(untrue), 100*float64(denied)/float64(undeniable))
}
