package finetune

import (
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/text"
)

// stances has what the evidence of a claim with each label says of it.
var stances = map[fact.Verdict]fact.Stance{
	fact.Supported: fact.Supports, fact.Refuted: fact.Refutes, fact.Outdated: fact.Refutes, fact.NotEnoughInfo: fact.Neutral,
}

// pairs returns each claim with its premise. It adds neutral pairs to data that has few, or the model would
// forget that most sentences of a corpus say nothing of a claim.
func (p *Plan) pairs(set dataset.Set) (examples []Example) {
	const neutralShare = 8 // at least one in so many
	neutral := 0
	for _, e := range set.Examples {
		if premise := dataset.Premise(e.Given); premise != "" && !e.OrRefuted {
			examples = append(examples, Example{ID: e.ID, Claim: e.Text, Text: premise, Stance: stances[e.Label]})
			if e.Label == fact.NotEnoughInfo {
				neutral++
			}
		}
	}
	n := len(examples)
	for i := 0; i < n && (neutral+len(examples)-n)*neutralShare < len(examples); i++ {
		if own, other := examples[i], examples[(i+n/2)%n]; !about(other.Text, own.Claim) {
			examples = append(examples, Example{ID: own.ID, Claim: own.Claim, Text: other.Text, Stance: fact.Neutral})
		}
	}
	p.note(len(examples)-n, "Added as neutral: %s with another subject's evidence.")
	return examples
}

// nearMisses has, for each claim whose document is at hand, the line of it that is most like the claim without
// restating the evidence. A search brings up such lines, and a model that has seen none takes a side on them.
func (p *Plan) nearMisses(set dataset.Set) (examples []Example) {
	docs := set.ByURL()
	for _, e := range set.Examples {
		if len(e.Given) == 0 || docs[e.Given[0].Document] == nil {
			continue
		}
		doc := docs[e.Given[0].Document]
		var gold []text.Set
		for _, q := range slices.Concat(slices.Concat(e.Gold...), e.Given) {
			gold = append(gold, words(q.Text))
		}
		lines := slices.DeleteFunc(strings.Split(doc.Text, "\n"), func(line string) bool {
			has := words(line)
			restates := func(g text.Set) bool { return 2*shared(has, g) >= min(len(has), len(g)) }
			return len(strings.Fields(line)) < 5 || slices.ContainsFunc(gold, restates)
		})
		if len(lines) > 0 {
			premise := dataset.Premise([]dataset.Quote{{Title: doc.Title, Text: lines[closest(e.Text, lines)]}})
			examples = append(examples, Example{ID: e.ID, Claim: e.Text, Text: premise, Stance: fact.Neutral})
		}
	}
	p.note(len(examples), "Added as neutral: %s with another line of their document.")
	return examples
}

// about reports whether the premise has a word of the claim's subject, or a third of all its words.
func about(premise, claim string) bool {
	has, all := words(premise), words(claim)
	return shared(has, words(subject(claim))) > 0 || 3*shared(has, all) >= len(all)
}

func shared(a, b text.Set) (n int) {
	for word := range a {
		if b[word] {
			n++
		}
	}
	return n
}

// Reviewed makes an example of a result that a person has given a verdict. Its premise is the evidence that
// they saw: what takes their side if any does, and else the first of it.
func Reviewed(r fact.Result, verdict fact.Verdict) dataset.Example {
	const mostQuotes = 3
	shown := slices.DeleteFunc(slices.Clone(r.Evidence), func(e fact.Evidence) bool { return e.Stance != stances[verdict] })
	if len(shown) == 0 || verdict == fact.NotEnoughInfo {
		shown = r.Evidence
	}
	e := dataset.Example{Claim: fact.Claim{ID: r.ID, Text: r.Claim}, Label: verdict, Kind: "review"}
	for _, piece := range shown[:min(len(shown), mostQuotes)] {
		e.Given = append(e.Given, dataset.Quote{Document: piece.URL, Title: piece.Title, Text: piece.Text})
	}
	return e
}
