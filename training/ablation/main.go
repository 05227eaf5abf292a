// Command ablation tells what each component adds to the verdicts. It takes one out of the findings of
// finished `factflow eval` runs, refits the decision layer, and scores the claims that each fit left out.
//
//	go run ./training/ablation -groups a.jsonl,b.jsonl RUN...
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"strings"

	"factflow/internal/check/decide"
	"factflow/internal/lab/calibrate"
	"factflow/internal/lab/dataset"
	"factflow/internal/run"
	"factflow/training/lab"
)

func main() {
	log.SetFlags(0)
	groups := flag.String("groups", "", "the `files` that give each claim's group, as for factflow calibrate")
	flag.Parse()
	if err := ablate(context.Background(), strings.Split(*groups, ","), flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func ablate(ctx context.Context, groupFiles, ids []string) error {
	groups, err := calibrate.ReadGroups(groupFiles)
	if err != nil {
		return err
	}
	l, err := lab.Open(ctx)
	if err != nil {
		return err
	}
	defer l.Close()
	verifier, err := newVerifier(ctx, l)
	if err != nil {
		return err
	}
	for _, a := range ablations(verifier) {
		sets, err := load(ctx, l, ids, a.apply)
		if err != nil {
			return err
		}
		report(a.name, sets, calibrate.Validate(sets, groups))
	}
	return nil
}

// load changes only the sets of the format claims. The benchmarks still take part in each fit.
func load(ctx context.Context, l lab.Lab, ids []string, change func(*decide.Part) error) (all []calibrate.Set, err error) {
	for _, id := range ids {
		m, err := run.Load(ctx, l.Store, id)
		if err != nil {
			return nil, err
		}
		sets, err := calibrate.SetsOf(ctx, l.Store, m)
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
