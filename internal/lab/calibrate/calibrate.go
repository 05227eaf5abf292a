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

	"factflow/internal/check"
	"factflow/internal/check/decide"
	"factflow/internal/check/softmax"
	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
	"factflow/internal/text/statement"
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

// Verifiers are the models that a layer is fitted to, each as NAME@REVISION.
type Verifiers struct{ English, Multilingual string }

// Fit returns the layer that suits the examples that use admits. It has no calibration for a verifier that decided only
// a stray few of them.
func Fit(sets []Set, verifiers Verifiers, use func(dataset.Example) bool) decide.Layer {
	english, multilingual := examplesIn(sets, use)
	enough := func(own, others []example) bool { return len(own) >= min(len(others), max(30, len(others)/20)) }
	layer := decide.Layer{Format: decide.LayerFormat, LLM: fitLLM(sets, use)}
	if len(english) > 0 && enough(english, multilingual) {
		layer.Calibration = fit(decide.Calibration{}, english, verifiers.English)
	}
	if len(multilingual) > 0 && enough(multilingual, english) {
		layer.Multilingual = fit(decide.Calibration{}, multilingual, verifiers.Multilingual)
	}
	return layer
}

// Refit moves a layer only as far as the set calls for. What the set has no cases of, such as outdated
// claims, is weighed as before.
func Refit(prior decide.Layer, set Set, verifier string) decide.Layer {
	english, _ := examplesIn([]Set{set}, func(dataset.Example) bool { return true })
	return decide.Layer{Format: decide.LayerFormat, Calibration: fit(prior.Calibration, english, verifier)}
}

type example = softmax.Example[fact.Verdict]

// examplesIn returns those that use admits, by the verifier that decided them. It passes over the sets of a language model,
// which leaves to the built-in verifier no fair sample of the claims.
func examplesIn(sets []Set, use func(dataset.Example) bool) (english, multilingual []example) {
	for _, set := range sets {
		if set.Pipeline.AsksLLM() {
			continue
		}
		for i, e := range set.Examples {
			if use(e) {
				own, other := examplesOf(set, e, set.Cases[i])
				english, multilingual = append(english, own...), append(multilingual, other...)
			}
		}
	}
	return english, multilingual
}

func fit(prior decide.Calibration, examples []example, verifier string) decide.Calibration {
	// In full, the penalty would leave a layer from a few claims too unsure ever to say supported.
	penalty := min(1, 0.1+float64(len(examples))/400)
	return decide.Calibration{Verifier: verifier, Verdict: softmax.Refit(prior.Verdict, examples, penalty)}
}

// examplesOf returns the parts of a claim with its label. It has none for a compound claim that is untrue, since the
// label does not say which part is, and none for a label that a layer cannot give.
func examplesOf(set Set, e dataset.Example, c decide.Case) (english, multilingual []example) {
	possible := decide.Verdicts(set.Rules.TwoLabels)
	if !slices.Contains(possible, e.Label) || e.OrRefuted || (len(c.Parts) > 1 && e.Label != fact.Supported) {
		return nil, nil
	}
	// The benchmarks keep the layer general, but a user's own kind of claim is what it is for.
	const benchmarkWorth = 150 // claims
	weight := min(0.5, benchmarkWorth/float64(len(set.Examples)))
	if set.Format == dataset.Claims {
		weight = 1
	}
	for _, part := range c.Parts {
		if statement.IsOpenQuestion(part.Text) {
			continue
		}
		w := decide.Weigh(part, set.Rules.Now(c.Claim))
		labelled := example{Features: w.Features(), Possible: possible, Right: []fact.Verdict{e.Label}, Weight: weight}
		if w.Multilingual() {
			multilingual = append(multilingual, labelled)
		} else {
			english = append(english, labelled)
		}
	}
	return english, multilingual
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
		// A test holds the built-in layer to its format.
		layer, _ := Fit(sets, Verifiers{}, func(e dataset.Example) bool { return fold(e) != leftOut }).Complete()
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

// Print writes how a decision layer does on claims that it was not fitted to.
func Print(w io.Writer, sets []Figures) error {
	fmt.Fprintln(w, "Percentages, with each claim decided by a layer that was fitted without its group:")
	rows := make([]experiment.Figures, len(sets))
	for i, set := range sets {
		rows[i] = experiment.Figures{Name: set.Name, Pipeline: set.Pipeline, Metrics: set.Metrics}
	}
	return terminal.Table(w, experiment.FigureRows(rows))
}
