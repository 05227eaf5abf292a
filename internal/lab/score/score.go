// Package score measures predictions against labelled claims, by our own figures and by those of the
// benchmarks' official scorers.
package score

import (
	"cmp"
	"math"
	"slices"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/store"
)

// PredictionsFormat is that of a pipeline's stored answers.
const PredictionsFormat store.Format[[]Prediction] = "predictions/1"

// Prediction is the answer to one example. It belongs to the example at its own index, or else to the one
// with its ID. An example that has none is unchecked.
type Prediction struct {
	ID         string       `json:"id"`
	Verdict    fact.Verdict `json:"verdict"`
	Confidence float64      `json:"confidence"`
	Reason     string       `json:"reason,omitempty"`
	// Evidence has the best first.
	Evidence []dataset.Quote `json:"evidence,omitempty"`
	// Answer is the span that was extracted, if any.
	Answer string `json:"answer,omitempty"`
}

// Evaluate returns every figure that applies. The same input and seed give the same figures.
func Evaluate(format dataset.Format, examples []dataset.Example, predictions []Prediction, seed uint64) Metrics {
	all := slices.DeleteFunc(judge(examples, predictions), outcome.blind)
	if len(all) == 0 {
		return Metrics{N: len(examples)}
	}
	b := bootstrap{seed}
	accuracy := b.share(all, outcome.right)
	confusion := confuse(all)
	m := Metrics{
		N: len(all), Accuracy: &accuracy.Value, Interval: &accuracy.Interval,
		Majority: confusion.majority(len(all)), Labels: confusion.labels(b), Confusion: confusion,
		Kinds: byKind(all, b), Calibration: calibrate(all, b),
		FalseSupport: falseSupport(all, b), FalseDenial: falseDenial(all, b), OutdatedRecall: outdatedRecall(all, b),
		Retrieval: retrieval(all, b), Answers: answers(all),
	}
	switch format {
	case dataset.FEVER:
		m.FEVER = fever(all, b)
	case dataset.SciFact:
		m.SciFact = sciFact(all, b)
	}
	return m
}

// ratio is 0 where there is nothing to divide by, since JSON has no NaN.
func ratio[N int | float64](part N, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

func prf(precision, recall float64) PRF {
	if precision+recall == 0 {
		return PRF{}
	}
	return PRF{precision, recall, 2 * precision * recall / (precision + recall)}
}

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

// Right reports, for each example, whether its prediction counts as right.
func Right(examples []dataset.Example, predictions []Prediction) []bool {
	right := make([]bool, len(examples))
	for i, o := range judge(examples, predictions) {
		right[i] = o.right()
	}
	return right
}

func judge(examples []dataset.Example, predictions []Prediction) []outcome {
	labels := dataset.Set{Examples: examples}.Labels()
	all := make([]outcome, len(examples))
	for i, p := range Pair(examples, predictions) {
		if !slices.Contains(labels, p.Verdict) && p.Verdict != fact.Answered { // no other label means the same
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
	case fact.Answered:
		return fact.NotEnoughInfo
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
