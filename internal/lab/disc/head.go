// Package disc is the classifier of the DisFact and FactFormer papers: from the embeddings u of a claim
// and v of its evidence, [u, v, u+v, u−v, u∗v] → ReLU → dropout → label.
package disc

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"factflow/internal/check/softmax"
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/store"
)

// Head is a trained classifier.
type Head struct {
	// ClaimOnly says that the features are u alone.
	ClaimOnly bool `json:"claim_only,omitempty"`
	// An embedding e is read as (e − Mean) × Scale. Unit vectors have entries so small that u∗v would
	// vanish beside the other features. Both sides share the two, so that u−v is zero for equal texts.
	Mean  store.Vector `json:"mean"`
	Scale float32      `json:"scale"`
	Weights
}

// Weights has a number for each parameter of a head.
type Weights struct {
	// Hidden has a row for each feature and a column for each hidden unit.
	Hidden     store.Vector `json:"hidden"`
	HiddenBias store.Vector `json:"hidden_bias"`
	// Output has a row for each hidden unit and a column for each label.
	Output     store.Vector `json:"output"`
	OutputBias store.Vector `json:"output_bias"`
}

func zeroWeights(features, units, labels int) Weights {
	return Weights{
		Hidden: make([]float32, features*units), HiddenBias: make([]float32, units),
		Output: make([]float32, units*labels), OutputBias: make([]float32, labels),
	}
}

func (w Weights) parts() [][]float32 {
	return [][]float32{w.Hidden, w.HiddenBias, w.Output, w.OutputBias}
}

func (w Weights) clone() Weights {
	return Weights{slices.Clone(w.Hidden), slices.Clone(w.HiddenBias), slices.Clone(w.Output), slices.Clone(w.OutputBias)}
}

// newHead standardises by the examples, and starts from Glorot's uniform weights.
func newHead(examples []Example, labels int, s Settings) Head {
	h := Head{ClaimOnly: s.ClaimOnly}
	h.Mean, h.Scale = moments(examples, s.ClaimOnly)
	h.Weights = zeroWeights(h.features(), s.Hidden, labels)
	r := random(s.Seed, forWeights, 0)
	glorot(h.Hidden, h.features()+s.Hidden, r)
	glorot(h.Output, s.Hidden+labels, r)
	return h
}

func glorot(weights []float32, fan int, r *rand.Rand) {
	limit := math.Sqrt(6 / float64(fan))
	for i := range weights {
		weights[i] = float32((2*r.Float64() - 1) * limit)
	}
}

// moments gives one scale for all dimensions: a scale for each would blow up those that hold only noise.
func moments(examples []Example, claimOnly bool) (mean []float32, scale float32) {
	var embeddings [][]float32
	for _, e := range examples {
		embeddings = append(embeddings, e.Claim)
		if !claimOnly {
			embeddings = append(embeddings, e.Evidence)
		}
	}
	sums := make([]float64, len(embeddings[0]))
	for _, e := range embeddings {
		for i, x := range e {
			sums[i] += float64(x)
		}
	}
	for _, sum := range sums {
		mean = append(mean, float32(sum/float64(len(embeddings))))
	}
	var squares float64
	for _, e := range embeddings {
		for i, x := range e {
			d := float64(x - mean[i])
			squares += d * d
		}
	}
	if squares == 0 {
		return mean, 1
	}
	return mean, float32(math.Sqrt(float64(len(embeddings)*len(mean)) / squares))
}

// Dimensions is the length of the embeddings that the head reads.
func (h Head) Dimensions() int { return len(h.Mean) }

// Labels is the number of labels that the head tells apart.
func (h Head) Labels() int { return len(h.OutputBias) }

func (h Head) units() int { return len(h.HiddenBias) }

func (h Head) features() int {
	if h.ClaimOnly {
		return h.Dimensions()
	}
	return 5 * h.Dimensions()
}

// Predict returns the probability of each label. It is safe for concurrent use, and panics unless the
// embeddings have the head's Dimensions. A claim-only head does not look at evidence.
func (h Head) Predict(claim, evidence []float32) []float64 {
	n := h.Dimensions()
	if len(claim) != n || !h.ClaimOnly && len(evidence) != n {
		panic(fmt.Sprintf("disc: embeddings of %d and %d dimensions for a head of %d", len(claim), len(evidence), n))
	}
	x := make([]float32, h.features())
	h.standardise(x, claim)
	if !h.ClaimOnly {
		h.standardise(x[n:], evidence)
		for i := range n {
			u, v := x[i], x[n+i]
			x[2*n+i], x[3*n+i], x[4*n+i] = u+v, u-v, u*v
		}
	}
	hidden := slices.Clone(h.HiddenBias)
	addProduct(hidden, x, h.Hidden)
	for j, a := range hidden {
		hidden[j] = max(a, 0)
	}
	return h.probabilities(hidden)
}

func (h Head) standardise(into, embedding []float32) {
	for i, x := range embedding {
		into[i] = (x - h.Mean[i]) * h.Scale
	}
}

// probabilities is the output layer and its softmax.
func (h Head) probabilities(hidden []float32) []float64 {
	p := make([]float64, h.Labels())
	for k := range p {
		p[k] = float64(h.OutputBias[k])
		for j, a := range hidden {
			p[k] += float64(a) * float64(h.Output[j*len(p)+k])
		}
	}
	return softmax.Normalise(p)
}

// TrainedFormat is that of a stored head.
const TrainedFormat store.Format[Trained] = "head/1"

// Trained is a trained DisC head, with all that is needed to use it.
type Trained struct {
	Head Head `json:"head"`
	// Labels has the verdict for each of its outputs.
	Labels   []fact.Verdict `json:"labels"`
	Encoder  model.Spec     `json:"encoder"`
	Examples int            `json:"examples"`
	Curve    []Epoch        `json:"curve"`
}

// Predict returns the probability of each label.
func (t Trained) Predict(claim, evidence []float32) map[fact.Verdict]float64 {
	probabilities := map[fact.Verdict]float64{}
	for i, p := range t.Head.Predict(claim, evidence) {
		probabilities[t.Labels[i]] = p
	}
	return probabilities
}
