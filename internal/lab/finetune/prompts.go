package finetune

import (
	"strings"

	"factflow/internal/fact"
	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
)

// Prompt returns the prompt with which a part of a generator is trained: that of an experiment, by default.
func Prompt(part string) string {
	if part == string(fact.Refuted) {
		return claimgen.RefutedPrompt
	}
	return claimgen.SupportedPrompt
}

// prompts keeps the claims that an experiment would keep if T5 had written them. Most of FEVER's draw on
// more than the one sentence, and would teach it to make names and facts up.
func (p *Plan) prompts(set dataset.Set) [][]Example {
	examples, seen, dropped := map[fact.Verdict][]Example{}, map[string]bool{}, 0
	for _, e := range set.Examples {
		if e.Label == fact.NotEnoughInfo || seen[e.Text] {
			continue
		}
		if seed := seedOf(e); claimgen.Judge(claimgen.FromT5(seed, e.Label, e.Text)) == claimgen.Kept {
			seen[e.Text] = true
			prompt := claimgen.Prompt(Prompt(string(e.Label)), seed)
			examples[e.Label] = append(examples[e.Label], Example{ID: e.ID, Claim: e.Text, Text: prompt})
		} else {
			dropped++
		}
	}
	p.note(dropped, "Left out since one sentence of their evidence does not plainly decide them: %s.")
	return [][]Example{examples[fact.Supported], examples[fact.Refuted]}
}

// Seeds returns the sentences to try a generator on: the evidence that names its claim's subject, each once.
func Seeds(set dataset.Set) (seeds []claimgen.Seed) {
	seen := map[string]bool{}
	for _, e := range set.Examples {
		if len(e.Given) == 0 {
			continue
		}
		if seed := seedOf(e); !seen[seed.Sentence] && strings.Contains(strings.ToLower(seed.Sentence), strings.ToLower(subject(e.Text))) {
			seen[seed.Sentence] = true
			seeds = append(seeds, seed)
		}
	}
	return seeds
}

func seedOf(e dataset.Example) claimgen.Seed {
	q := mainEvidence(e)
	return claimgen.Seed{Document: q.Document, Title: q.Title, Sentence: q.Text}
}
