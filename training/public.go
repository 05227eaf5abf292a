package main

import (
	"os"
	"path/filepath"

	"factflow/internal/lab/dataset"
)

// The published figure on VitaminC is that of `eval --limit 1000` with the default seed.
const testedClaims, defaultSeed = 1000, 1

// publicPairs returns general pairs, which keep an adapter from forgetting what is not about disasters.
func publicPairs(shared string) (pairs []pair, _ error) {
	sources := []struct {
		format dataset.Format
		file   string
		most   int
		tested bool
	}{
		{dataset.VitaminC, "vitaminc/dev_real.jsonl.gz", 0, true},
		{dataset.VitaminC, "vitaminc/dev_synthetic.jsonl.gz", 1500, false},
		{dataset.FEVER, "fever/train.evidence.jsonl.gz", 2000, false},
	}
	for _, source := range sources {
		set, err := readSet(source.format, filepath.Join(shared, source.file))
		if err != nil {
			return nil, err
		}
		if source.tested {
			set = withoutTestedPages(set)
		}
		set = set.Without(func(e dataset.Example) bool { return dataset.Premise(e.Given) == "" })
		for _, e := range set.Sample(source.most, defaultSeed).Examples {
			pairs = append(pairs, pair{source.file + "/" + e.ID, e.Text, e.Label, dataset.Premise(e.Given), "public"})
		}
	}
	return pairs, nil
}

// withoutTestedPages drops every claim on a page that has one of the tested claims.
func withoutTestedPages(set dataset.Set) dataset.Set {
	tested := map[string]bool{}
	for _, e := range set.Sample(testedClaims, defaultSeed).Examples {
		tested[pageOf(e)] = true
	}
	return set.Without(func(e dataset.Example) bool { return tested[pageOf(e)] })
}

func pageOf(e dataset.Example) string {
	if len(e.Given) == 0 {
		return ""
	}
	return e.Given[0].Title
}

func readSet(format dataset.Format, file string) (dataset.Set, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return dataset.Set{}, err
	}
	return dataset.Read(format, dataset.File{Name: file, Data: data})
}
