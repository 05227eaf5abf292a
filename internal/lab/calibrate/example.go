package calibrate

import (
	"slices"
	"time"

	"factflow/internal/check/decide"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
)

// labelled is a statement whose right verdict is known.
type labelled struct {
	dataset.Example
	part      decide.Part
	now       time.Time
	twoLabels bool
	weight    float64
}

// statementsOf returns the parts of a claim with its label. It has none for a compound claim that is untrue,
// since the label does not say which part is.
func statementsOf(set Set, e dataset.Example, c decide.Case) (statements []labelled) {
	if e.Label == "" || e.OrRefuted || (len(c.Parts) > 1 && e.Label != fact.Supported) {
		return nil
	}
	// The benchmarks keep the layer general, but a user's own kind of claim is what it is for.
	const benchmarkWorth = 150 // claims
	weight := min(0.5, benchmarkWorth/float64(len(set.Examples)))
	if set.Format == dataset.Claims {
		weight = 1
	}
	for _, part := range c.Parts {
		statements = append(statements, labelled{e, part, set.Rules.Now(c.Claim), set.Rules.TwoLabels, weight})
	}
	return statements
}

// stances labels each finding as far as the claim's label does. Gold evidence takes the label's side.
// Any other sentence that the verifier finds a side in may take it too, since labellers list only some,
// but not the other side unless it is older than the gold.
func (l labelled) stances() (examples []softmax.Example[fact.Stance]) {
	taken, opposed := fact.Refutes, fact.Supports
	if l.Label == fact.Supported {
		taken, opposed = opposed, taken
	}
	var goldDate fact.Date
	isGold := make([]bool, len(l.part.Findings))
	for i, f := range l.part.Findings {
		isGold[i] = score.IsGold(l.Gold, dataset.Quote{Document: f.Evidence.URL, Line: f.Line, Text: f.Evidence.Text})
		if isGold[i] {
			goldDate = max(goldDate, f.Evidence.Date)
		}
	}
	for i, f := range l.part.Findings {
		e := softmax.Example[fact.Stance]{Possible: l.part.Stances(i), Right: []fact.Stance{taken, fact.Neutral}, Weight: l.weight}
		switch {
		case l.Label == fact.NotEnoughInfo:
			e.Right = e.Right[1:]
		case l.part.Origin == decide.Given && l.twoLabels:
			e.Possible, e.Right = e.Possible[1:], e.Right[:1]
		case l.part.Origin == decide.Given, isGold[i] && bestOfLine(l.part, i):
			e.Right = e.Right[:1]
		case !isGold[i] && l.part.Silent(i):
			e.Right = []fact.Stance{fact.Neutral}
		case l.Label == fact.Outdated, l.Label == fact.Supported && f.Evidence.Date < goldDate:
			e.Right = append(e.Right, opposed)
		}
		e.Right = slices.DeleteFunc(e.Right, func(s fact.Stance) bool { return !slices.Contains(e.Possible, s) })
		if len(e.Right) > 0 && len(e.Right) < len(e.Possible) {
			e.Features = l.part.StanceFeatures(i)
			examples = append(examples, e)
		}
	}
	return examples
}

// bestOfLine reports whether finding i is the most relevant of its line, which a label may name whole.
func bestOfLine(p decide.Part, i int) bool {
	return !slices.ContainsFunc(p.Findings[:i], func(f decide.Finding) bool {
		return f.Line == p.Findings[i].Line && f.Evidence.Document == p.Findings[i].Evidence.Document
	})
}

// verdict has the statement as an example for the layer's second step, unless that cannot give its label.
func (l labelled) verdict(layer decide.Layer) []softmax.Example[fact.Verdict] {
	possible := decide.Verdicts(l.twoLabels)
	if !slices.Contains(possible, l.Label) {
		return nil
	}
	w := layer.Weigh(l.part, l.now)
	return []softmax.Example[fact.Verdict]{{Features: w.Features(), Possible: possible, Right: []fact.Verdict{l.Label}, Weight: l.weight}}
}
