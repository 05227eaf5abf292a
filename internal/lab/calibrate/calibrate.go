// Package calibrate fits the decision layer to the cases of finished experiments, and tells how well
// the fit does on claims that it has not seen.
package calibrate

import (
	"cmp"
	"hash/crc32"
	"maps"
	"slices"

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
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
