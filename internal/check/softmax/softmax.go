// Package softmax is multinomial logistic regression on named features, small enough to read as data.
package softmax

import (
	"math"
	"slices"
)

// Feature is a named input. One that is absent counts as zero.
type Feature struct {
	Name  string
	Value float64
}

// Features are the inputs for one case, each of about unit size.
type Features []Feature

// Add appends a feature, unless it is zero.
func (f *Features) Add(name string, value float64) {
	if value != 0 {
		*f = append(*f, Feature{name, value})
	}
}

// Flag appends a feature that is one if set.
func (f *Features) Flag(name string, set bool) {
	if set {
		f.Add(name, 1)
	}
}

// Probability adds p as it is and as a logit, since a model's scores differ both near the middle and in
// how close they come to the ends.
func (f *Features) Probability(name string, p float64) {
	const edge = 1e-3
	f.Add(name, p)
	f.Add(name+" logit", math.Log((p+edge)/(1-p+edge))/4)
}

// Linear has a weight for each feature. A missing one is zero.
type Linear map[string]float64

// Score returns the weighted sum of the features.
func (l Linear) Score(features Features) (sum float64) {
	for _, f := range features {
		sum += l[f.Name] * f.Value
	}
	return sum
}

// Weights has those of each class.
type Weights[Class ~string] map[Class]Linear

// Odds returns the probability of each of the classes, given that it is one of them.
func (w Weights[Class]) Odds(features Features, classes ...Class) []float64 {
	scores := make([]float64, len(classes))
	for i, class := range classes {
		scores[i] = w[class].Score(features)
	}
	return Normalise(scores)
}

// Normalise turns scores into probabilities in place, and returns them.
func Normalise(scores []float64) []float64 {
	top, sum := slices.Max(scores), 0.0
	for i := range scores {
		scores[i] = math.Exp(scores[i] - top)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return scores
}
