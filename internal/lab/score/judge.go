package score

import (
	"cmp"
	"math"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

// outcome is an example with its prediction, whose Verdict is in the labels of the set.
type outcome struct {
	example *dataset.Example
	Prediction
}

func (o outcome) blind() bool   { return o.example.Label == "" }
func (o outcome) hasGold() bool { return len(o.example.Gold) > 0 }
func (o outcome) right() bool   { return o.Verdict == o.example.Label }

// Judge returns each example's predicted verdict in the labels of the set, so that it is right if it
// equals the example's Label.
func Judge(examples []dataset.Example, predictions []Prediction) []fact.Verdict {
	verdicts := make([]fact.Verdict, len(examples))
	for i, o := range judge(examples, predictions) {
		verdicts[i] = o.Verdict
	}
	return verdicts
}

func judge(examples []dataset.Example, predictions []Prediction) []outcome {
	labels := dataset.Set{Examples: examples}.Labels()
	all := make([]outcome, len(examples))
	for i, p := range Pair(examples, predictions) {
		if !slices.Contains(labels, p.Verdict) {
			p.Verdict = threeWay(p)
		}
		if p.Verdict == fact.Refuted && examples[i].OrRefuted {
			p.Verdict = fact.NotEnoughInfo
		}
		if math.IsNaN(p.Confidence) {
			p.Confidence = 0
		}
		p.Confidence = min(max(p.Confidence, 0), 1)
		all[i] = outcome{&examples[i], p}
	}
	return all
}

// Pair returns the prediction for each example. It goes by position first, because ids may repeat.
func Pair(examples []dataset.Example, predictions []Prediction) []Prediction {
	var byID map[string]Prediction
	paired := make([]Prediction, len(examples))
	for i, e := range examples {
		if i < len(predictions) && cmp.Or(predictions[i].ID, e.ID) == e.ID {
			paired[i] = predictions[i]
			continue
		}
		if byID == nil {
			byID = make(map[string]Prediction, len(predictions))
			for _, p := range slices.Backward(predictions) {
				byID[p.ID] = p
			}
		}
		paired[i] = byID[e.ID]
	}
	return paired
}

// threeWay returns the verdict as one of FEVER's three labels, or unchecked.
func threeWay(p Prediction) fact.Verdict {
	switch p.Verdict {
	case fact.Supported, fact.Refuted, fact.NotEnoughInfo:
		return p.Verdict
	case fact.Outdated:
		return fact.Refuted
	case fact.Conflicting:
		switch {
		case len(p.Evidence) == 0:
		case p.Evidence[0].Stance == fact.Supports:
			return fact.Supported
		case p.Evidence[0].Stance == fact.Refutes:
			return fact.Refuted
		}
		return fact.NotEnoughInfo
	}
	return fact.Unchecked
}
