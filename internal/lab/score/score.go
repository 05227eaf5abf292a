// Package score measures predictions against labelled claims, by our own figures and by those of the
// benchmarks' official scorers.
package score

import (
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
		Kinds: byKind(all, b), Calibration: calibrate(all, b), FalseSupport: falseSupport(all, b),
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
