package finetune

import (
	"fmt"

	"factflow/internal/lab/claimgen"
	"factflow/internal/lab/dataset"
	"factflow/internal/lab/score"
	"factflow/internal/store"
)

// OutcomeFormat is that of a training's stored figures.
const OutcomeFormat store.Format[Outcome] = "training-outcome/1"

// Outcome has all that a model card tells. It holds no id or time, so that equal runs give equal bytes.
type Outcome struct {
	Spec
	Base string `json:"base,omitempty"`
	// Against is the model that the trained one is compared with: the base, unless that lacks the job's head.
	Against string  `json:"against,omitempty"`
	Inputs  []Input `json:"inputs"`
	Parts   []Part  `json:"parts"`
	// Tested counts the claims, or a generator's sentences, that no model learnt from.
	Tested int `json:"tested,omitempty"`
	// TestedOn is a fingerprint of those, and of the sources if they were searched.
	TestedOn string `json:"tested_on,omitempty"`
	// Searched says that a verifier is refitted and compared as in a check of the run's sources, and not on the
	// evidence that the claims bring.
	Searched bool `json:"searched,omitempty"`
	Comparison
	Notes []string `json:"notes,omitempty"`
}

// Input is a file that was read.
type Input struct {
	// Use is data, test or corpus.
	Use    string         `json:"use"`
	Name   string         `json:"name"`
	Digest string         `json:"digest"`
	Format dataset.Format `json:"format,omitempty"`
	Claims int            `json:"claims,omitempty"`
}

// Part is how one of Job.Parts was trained.
type Part struct {
	Name     string `json:"name,omitempty"`
	Revision string `json:"revision,omitempty"`
	Examples int    `json:"examples"`
	Steps    int    `json:"steps,omitempty"`
	Device   string `json:"device,omitempty"`
	Software string `json:"software,omitempty"`
	// Curve has the mean training loss of each tenth of the steps.
	Curve []Point `json:"curve,omitempty"`
}

// Point is the mean loss of the steps up to Step, from the point before.
type Point struct {
	Step int     `json:"step"`
	Loss float64 `json:"loss"`
}

// Curve averages the loss of each step into ten points at most.
func Curve(losses []float32) (curve []Point) {
	points := min(10, len(losses))
	for i := range points {
		from, to, sum := i*len(losses)/points, (i+1)*len(losses)/points, 0.0
		for _, loss := range losses[from:to] {
			sum += float64(loss)
		}
		curve = append(curve, Point{to, sum / float64(to-from)})
	}
	return curve
}

// Finding is what a comparison comes to.
type Finding string

// The findings.
const (
	Better  Finding = "better"
	Worse   Finding = "worse"
	Unclear Finding = "unclear"
)

// Comparison sets the trained model against the other.
type Comparison struct {
	Figures []Figure `json:"figures,omitempty"`
	// Interval is the paired 95 % interval of the gain in the first figure, and Finding tells whether it is clear of 0.
	Interval score.Interval `json:"interval,omitzero"`
	Finding  Finding        `json:"finding,omitempty"`
}

// Figure is a share, from 0 to 1.
type Figure struct {
	Name   string  `json:"name"`
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

// tally adds the figure for a score of each of n items, by side: 0 before and 1 after. In the first, 1 is right.
func (c *Comparison) tally(name string, n int, seed uint64, value func(side, i int) float64) {
	if n == 0 {
		return
	}
	f, fixed, broken := Figure{Name: name}, 0, 0
	for i := range n {
		before, after := value(0, i), value(1, i)
		if f.Before, f.After = f.Before+before, f.After+after; after > before {
			fixed++
		} else if after < before {
			broken++
		}
	}
	f.Before, f.After = f.Before/float64(n), f.After/float64(n)
	if c.Figures = append(c.Figures, f); len(c.Figures) > 1 {
		return
	}
	switch c.Interval, c.Finding = score.Gain(fixed, broken, n, seed), Unclear; {
	case c.Interval.Low > 0:
		c.Finding = Better
	case c.Interval.High < 0:
		c.Finding = Worse
	}
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// CompareAnswers scores the spans of two extractors as SQuAD v2 does, and then on the answerable claims alone.
func CompareAnswers(examples []dataset.Example, predictions [2][]score.Prediction, seed uint64) (c Comparison) {
	var all, answerable []int
	for i, e := range examples {
		if all = append(all, i); len(e.Gold) > 0 {
			answerable = append(answerable, i)
		}
	}
	add := func(of string, places []int) {
		for f, name := range []string{"Exact match", "F1"} {
			c.tally(name+of, len(places), seed, func(side, i int) float64 {
				exact, f1 := score.Answer(&examples[places[i]], predictions[side][places[i]].Answer)
				return []float64{oneIf(exact), f1}[f]
			})
		}
	}
	if add("", all); len(answerable) < len(all) {
		add(fmt.Sprintf(" on the %d answerable", len(answerable)), answerable)
	}
	return c
}

// CompareClaims counts what two generators wrote that an experiment's filter would keep.
func CompareClaims(supported, refuted [2][]dataset.Example, seed uint64) (c Comparison) {
	for i, written := range [][2][]dataset.Example{refuted, supported} {
		c.tally([]string{"Usable refuted claims", "Usable supported claims"}[i], len(written[0]), seed, func(side, i int) float64 {
			return oneIf(claimgen.Judge(written[side][i]) == claimgen.Kept)
		})
	}
	return c
}

// CompareVerdicts scores two verifiers.
func CompareVerdicts(examples []dataset.Example, predictions [2][]score.Prediction, seed uint64) (c Comparison) {
	var m [2]score.Metrics
	var right [2][]float64
	for side := range 2 {
		m[side] = score.Evaluate(dataset.Claims, examples, predictions[side], seed)
		for i, verdict := range score.Judge(examples, predictions[side]) {
			right[side] = append(right[side], oneIf(verdict == examples[i].Label))
		}
	}
	c.tally("Accuracy", len(examples), seed, func(side, i int) float64 { return right[side][i] })
	if m[0].FalseSupport != nil && m[1].FalseSupport != nil {
		c.Figures = append(c.Figures, Figure{"False support (lower is better)", m[0].FalseSupport.Value, m[1].FalseSupport.Value})
	}
	if m[0].Calibration != nil && m[1].Calibration != nil {
		c.Figures = append(c.Figures, Figure{"Calibration error (lower is better)", m[0].Calibration.ECE, m[1].Calibration.ECE})
	}
	return c
}
