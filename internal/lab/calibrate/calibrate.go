// Package calibrate fits the decision layer to the cases of finished experiments, and tells how well
// the fit does on claims that it has not seen.
package calibrate

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"
	"time"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
)

// Set is the labelled claims of one experiment, and what one of its pipelines found for each.
type Set struct {
	Name string
	dataset.Set
	Pipeline check.Pipeline
	Cases    []decide.Case
	// Rules are those that it was decided by.
	Rules decide.Rules
}

// Fit returns the layer that suits the examples that use admits.
func Fit(sets []Set, verifier string, use func(dataset.Example) bool) decide.Layer {
	return fit(decide.Layer{}, sets, verifier, use)
}

// Refit moves a layer only as far as the set calls for. What the set has no cases of, such as dates and search
// scores, is weighed as before.
func Refit(prior decide.Layer, set Set, verifier string) decide.Layer {
	return fit(prior, []Set{set}, verifier, func(dataset.Example) bool { return true })
}

func fit(prior decide.Layer, sets []Set, verifier string, use func(dataset.Example) bool) decide.Layer {
	var statements []labelled
	for _, set := range sets {
		for i, e := range set.Examples {
			if use(e) {
				statements = append(statements, statementsOf(set, e, set.Cases[i])...)
			}
		}
	}
	// The penalty keeps the weights of rare features small. In full, it would leave a layer from a few
	// claims too unsure ever to say supported.
	penalty := min(2, 0.2+float64(len(statements))/200)
	layer := decide.Layer{Format: decide.LayerFormat, Verifier: verifier}

	var stances []softmax.Example[fact.Stance]
	for _, l := range statements {
		stances = append(stances, l.stances()...)
	}
	layer.Stance = softmax.Refit(prior.Stance, stances, penalty)

	var verdicts []softmax.Example[fact.Verdict]
	for _, l := range statements {
		verdicts = append(verdicts, l.verdict(layer)...)
	}
	layer.Verdict = softmax.Refit(prior.Verdict, verdicts, penalty)
	return layer
}

// Figures are those of one set, when each claim is decided by a layer that was fitted without its group.
type Figures struct {
	Name     string         `json:"name"`
	Pipeline check.Pipeline `json:"pipeline"`
	Metrics  score.Metrics  `json:"left_out"`

	Predictions []score.Prediction `json:"-"`
}

const folds = 5

// Validate leaves out a fifth of the groups at a time. groups is keyed by a claim's id; a claim that it
// lacks is grouped by its own article or its evidence.
func Validate(sets []Set, groups map[string]string) []Figures {
	fold := foldsOf(sets, groups)
	figures := make([]Figures, len(sets))
	for i, set := range sets {
		figures[i] = Figures{Name: set.Name, Pipeline: set.Pipeline, Predictions: make([]score.Prediction, len(set.Examples))}
	}
	for leftOut := range folds {
		layer := Fit(sets, "", func(e dataset.Example) bool { return fold(e) != leftOut })
		for i, set := range sets {
			set.Rules.Layer = layer
			for j, e := range set.Examples {
				if fold(e) == leftOut {
					figures[i].Predictions[j] = experiment.Predict(set.Cases[j], set.Pipeline, set.Rules)
				}
			}
		}
	}
	for i, set := range sets {
		figures[i].Metrics = score.Evaluate(set.Format, set.Examples, figures[i].Predictions, 1)
	}
	return figures
}

// foldsOf deals the named groups, largest first, to the fold that has the fewest claims so far.
func foldsOf(sets []Set, groups map[string]string) func(dataset.Example) int {
	sizes := map[string]int{}
	for _, set := range sets {
		for _, e := range set.Examples {
			if group := groups[e.ID]; group != "" {
				sizes[group]++
			}
		}
	}
	dealt, filled := map[string]int{}, make([]int, folds)
	largerFirst := func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b)) }
	for _, group := range slices.SortedFunc(maps.Keys(sizes), largerFirst) {
		dealt[group] = slices.Index(filled, slices.Min(filled))
		filled[dealt[group]] += sizes[group]
	}
	return func(e dataset.Example) int {
		key := e.Text
		switch {
		case groups[e.ID] != "":
			return dealt[groups[e.ID]]
		case len(e.Own) > 0:
			key = e.Own[0]
		case len(e.Given) > 0:
			key = cmp.Or(e.Given[0].Title, e.Given[0].Text)
		}
		return int(crc32.ChecksumIEEE([]byte(key)) % folds)
	}
}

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
	var latestGold fact.When
	isGold := make([]bool, len(l.part.Findings))
	for i, f := range l.part.Findings {
		isGold[i] = score.IsGold(l.Gold, dataset.Quote{Document: f.Evidence.URL, Line: f.Line, Text: f.Evidence.Text})
		if isGold[i] && f.Evidence.When().Compare(latestGold) > 0 {
			latestGold = f.Evidence.When()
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
		case l.Label == fact.Outdated, l.Label == fact.Supported && f.Evidence.When().Compare(latestGold) < 0:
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

// Print writes how a decision layer does on claims that it was not fitted to.
func Print(w io.Writer, sets []Figures) error {
	fmt.Fprintln(w, "Percentages, with each claim decided by a layer that was fitted without its group:")
	rows := make([]experiment.Figures, len(sets))
	for i, set := range sets {
		rows[i] = experiment.Figures{Name: set.Name, Pipeline: set.Pipeline, Metrics: set.Metrics}
	}
	return terminal.Table(w, experiment.FigureRows(rows))
}
