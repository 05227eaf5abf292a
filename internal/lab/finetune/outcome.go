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
		from, to := i*len(losses)/points, (i+1)*len(losses)/points
		var sum float64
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

// scores has a score from 0 to 1 for each item: first those of the other model, then those of the trained one.
type scores [2][]float64

// add adds the means of the scores as a figure. The first figure decides the finding, so its scores must be 0 or 1.
func (c *Comparison) add(name string, s scores, seed uint64) {
	n := len(s[0])
	if n == 0 {
		return
	}
	var before, after float64
	var fixed, broken int
	for i := range n {
		before += s[0][i]
		after += s[1][i]
		if s[1][i] > s[0][i] {
			fixed++
		} else if s[1][i] < s[0][i] {
			broken++
		}
	}
	c.Figures = append(c.Figures, Figure{name, before / float64(n), after / float64(n)})
	if len(c.Figures) > 1 {
		return
	}
	c.Interval = score.Gain(fixed, broken, n, seed)
	switch {
	case c.Interval.Low > 0:
		c.Finding = Better
	case c.Interval.High < 0:
		c.Finding = Worse
	default:
		c.Finding = Unclear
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
	var all, answerable struct{ exact, f1 scores }
	for side := range predictions {
		for i, e := range examples {
			exact, f1 := score.Answer(&e, predictions[side][i].Answer)
			all.exact[side] = append(all.exact[side], oneIf(exact))
			all.f1[side] = append(all.f1[side], f1)
			if len(e.Gold) > 0 {
				answerable.exact[side] = append(answerable.exact[side], oneIf(exact))
				answerable.f1[side] = append(answerable.f1[side], f1)
			}
		}
	}
	c.add("Exact match", all.exact, seed)
	c.add("F1", all.f1, seed)
	if n := len(answerable.exact[0]); n < len(examples) {
		c.add(fmt.Sprintf("Exact match on the %d answerable", n), answerable.exact, seed)
		c.add(fmt.Sprintf("F1 on the %d answerable", n), answerable.f1, seed)
	}
	return c
}

// CompareClaims counts what two generators wrote that an experiment's filter would keep.
func CompareClaims(supported, refuted [2][]dataset.Example, seed uint64) (c Comparison) {
	c.add("Usable refuted claims", kept(refuted), seed)
	c.add("Usable supported claims", kept(supported), seed)
	return c
}

func kept(written [2][]dataset.Example) (s scores) {
	for side, examples := range written {
		for _, e := range examples {
			s[side] = append(s[side], oneIf(claimgen.Judge(e) == claimgen.Kept))
		}
	}
	return s
}

// CompareVerdicts scores two verifiers.
func CompareVerdicts(examples []dataset.Example, predictions [2][]score.Prediction, seed uint64) (c Comparison) {
	var right scores
	for side := range predictions {
		for i, verdict := range score.Judge(examples, predictions[side]) {
			right[side] = append(right[side], oneIf(verdict == examples[i].Label))
		}
	}
	c.add("Accuracy", right, seed)
	before := score.Evaluate(dataset.Claims, examples, predictions[0], seed)
	after := score.Evaluate(dataset.Claims, examples, predictions[1], seed)
	if before.FalseSupport != nil {
		c.Figures = append(c.Figures, Figure{"False support (lower is better)", before.FalseSupport.Value, after.FalseSupport.Value})
	}
	if before.FalseDenial != nil {
		c.Figures = append(c.Figures, Figure{"False denial (lower is better)", before.FalseDenial.Value, after.FalseDenial.Value})
	}
	if before.Calibration != nil {
		c.Figures = append(c.Figures, Figure{"Calibration error (lower is better)", before.Calibration.ECE, after.Calibration.ECE})
	}
	return c
}
