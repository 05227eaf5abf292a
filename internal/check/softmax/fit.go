package softmax

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// Example is a case to learn from. Its class is one of Right, which may be several if the label leaves
// it open, out of the Possible ones.
type Example[Class ~string] struct {
	Features        Features
	Possible, Right []Class
	Weight          float64
}

// Refit returns the most likely weights, less penalty times half the square of each one's distance from prior, which
// may be nil. One that no example bears on stays as it was.
func Refit[Class ~string](prior Weights[Class], examples []Example[Class], penalty float64) Weights[Class] {
	p := problem{prior: map[string]Linear{}}
	for class, linear := range prior {
		p.prior[string(class)] = maps.Clone(linear)
	}
	for _, e := range examples {
		c := choice{weight: e.Weight}
		for _, class := range e.Possible {
			c.options = append(c.options, p.option(string(class), e.Features, slices.Contains(e.Right, class)))
		}
		p.choices = append(p.choices, c)
	}
	weights := Weights[Class]{}
	for class, linear := range p.solve(penalty) {
		weights[Class(class)] = linear
	}
	return weights
}

// Candidate is one of the things that are ranked.
type Candidate struct {
	Features Features
	Right    bool
}

// FitRanking returns the weights under which the best of each list is most likely a right one.
func FitRanking(lists [][]Candidate, penalty float64) Linear {
	var p problem
	for _, list := range lists {
		c := choice{weight: 1}
		for _, candidate := range list {
			c.options = append(c.options, p.option("", candidate.Features, candidate.Right))
		}
		if slices.ContainsFunc(list, func(c Candidate) bool { return c.Right }) {
			p.choices = append(p.choices, c)
		}
	}
	return p.solve(penalty)[""]
}

// problem is a set of choices, and the weights that their options' features stand for.
type problem struct {
	choices []choice
	keys    []key
	places  map[key]int
	prior   map[string]Linear
}

type key struct{ class, name string }

type choice struct {
	options []option
	weight  float64
}

type option struct {
	features Features
	// at has the place of each feature's weight.
	at    []int
	right bool
}

func (p *problem) option(class string, features Features, right bool) option {
	if p.places == nil {
		p.places = map[key]int{}
	}
	o := option{features, make([]int, len(features)), right}
	for i, f := range features {
		k := key{class, f.Name}
		if _, ok := p.places[k]; !ok {
			p.places[k], p.keys = len(p.keys), append(p.keys, k)
		}
		o.at[i] = p.places[k]
	}
	return o
}

func (p *problem) solve(penalty float64) map[string]Linear {
	start := make([]float64, len(p.keys))
	for i, k := range p.keys {
		start[i] = p.prior[k.class][k.name]
	}
	loss := func(gradient, x []float64) (sum float64) {
		for i := range x {
			w := x[i] - start[i]
			sum, gradient[i] = sum+penalty*w*w/2, penalty*w
		}
		for _, c := range p.choices {
			sum += c.addGradient(gradient, x)
		}
		return sum
	}
	weights, scratch := map[string]Linear{}, make([]float64, len(p.keys))
	maps.Copy(weights, p.prior)
	if len(p.keys) == 0 {
		return weights
	}
	// A line search that can go no further is reported as an error, and its point is the answer.
	result, _ := optimize.Minimize(optimize.Problem{
		Func: func(x []float64) float64 { return loss(scratch, x) },
		Grad: func(gradient, x []float64) { loss(gradient, x) },
	}, slices.Clone(start), &optimize.Settings{GradientThreshold: 1e-2, MajorIterations: 300}, &optimize.LBFGS{})
	for i, k := range p.keys {
		if weights[k.class] == nil {
			weights[k.class] = Linear{}
		}
		weights[k.class][k.name] = math.Round(1000*result.X[i]) / 1000
	}
	return weights
}

// addGradient returns the choice's loss.
func (c choice) addGradient(gradient, x []float64) float64 {
	odds := make([]float64, len(c.options))
	for i, o := range c.options {
		for j, at := range o.at {
			odds[i] += x[at] * o.features[j].Value
		}
	}
	right := math.SmallestNonzeroFloat64
	for i, p := range Normalise(odds) {
		if c.options[i].right {
			right += p
		}
	}
	for i, o := range c.options {
		slope := odds[i]
		if o.right {
			slope -= odds[i] / right
		}
		for j, at := range o.at {
			gradient[at] += c.weight * slope * o.features[j].Value
		}
	}
	return -c.weight * math.Log(right)
}
