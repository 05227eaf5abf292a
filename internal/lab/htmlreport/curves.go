package htmlreport

import (
	"fmt"
	"math"
	"slices"

	"factflow/internal/check"
	"factflow/internal/lab/disc"
	"factflow/internal/lab/experiment"
)

// recallPlots has a line for each search, from the pipeline that kept the most of its sentences.
func recallPlots(pipelines []experiment.Figures) []plot {
	var lines []line
	for _, p := range pipelines {
		for _, at := range retrieved(p) {
			name := fmt.Sprintf("%s-%s", p.Retriever, p.Scope)
			if p.Longest > 0 {
				name = fmt.Sprintf("%s%d-%s", p.Retriever, p.Longest, p.Scope)
			}
			lines = extend(lines, name, float64(at.K), at.Recall)
		}
	}
	return chart{Title: "Recall against k", XLabel: "Sentences (k)", YLabel: "Recall (%)", decimals: 1}.draw(lines...)
}

// longestPlots has a line for the pipelines that differ in nothing but the longest answer.
func longestPlots(pipelines []experiment.Figures) []plot {
	var accuracy, f1 []line
	for _, p := range pipelines {
		if p.Retriever != check.QA || !readsEvidence(p) {
			continue
		}
		longest := float64(p.Longest)
		rest := p.Pipeline
		rest.Longest = 0
		accuracy = extend(accuracy, rest.Name(), longest, *p.Metrics.Accuracy)
		if a := p.Metrics.Answers; a != nil {
			f1 = extend(f1, fmt.Sprintf("%s-%s-k%d", p.Retriever, p.Scope, p.K), longest, a.F1)
		}
	}
	draw := func(figure string, lines []line) []plot {
		swept := slices.DeleteFunc(lines, func(l line) bool { return len(l.Points) < 2 })
		c := chart{Title: figure + " against the longest answer", XLabel: "Longest answer (tokens)", YLabel: figure + " (%)", decimals: 1}
		return c.draw(swept...)
	}
	return append(draw("Accuracy", accuracy), draw("Answer F1", f1)...)
}

// extend adds a share to the named line, unless that has one at x: pipelines that share a search repeat
// its figures.
func extend(lines []line, name string, x, share float64) []line {
	i := slices.IndexFunc(lines, func(l line) bool { return l.Name == name })
	if i < 0 {
		i = len(lines)
		lines = append(lines, line{Name: name})
	}
	if !slices.ContainsFunc(lines[i].Points, func(p point) bool { return p.X == x }) {
		lines[i].Points = append(lines[i].Points, point{x, 100 * share})
	}
	return lines
}

// head is a trained head, and the pipelines that share it.
type head struct {
	*experiment.Training
	Pipelines []string
	Plots     []plot
}

func heads(pipelines []experiment.Figures) (all []head) {
	for _, p := range pipelines {
		if p.Training == nil || len(p.Training.Curve) == 0 {
			continue
		}
		curve := p.Training.Curve
		i := slices.IndexFunc(all, func(h head) bool { return slices.Equal(h.Curve, curve) })
		if i < 0 {
			loss := chart{Title: "Loss by epoch", XLabel: "Epoch", YLabel: "Cross-entropy", decimals: 3}.draw(
				curves(curve, func(e disc.Epoch) (float64, float64) { return e.Loss, e.HeldOutLoss })...)
			accuracy := chart{Title: "Accuracy by epoch", XLabel: "Epoch", YLabel: "Accuracy (%)", decimals: 1}.draw(
				curves(curve, func(e disc.Epoch) (float64, float64) { return 100 * e.Accuracy, 100 * e.HeldOutAccuracy })...)
			i = len(all)
			all = append(all, head{Training: p.Training, Plots: append(loss, accuracy...)})
		}
		all[i].Pipelines = append(all[i].Pipelines, p.Name)
	}
	return all
}

func curves(epochs []disc.Epoch, figures func(disc.Epoch) (training, heldOut float64)) []line {
	lines := []line{{Name: "training"}, {Name: "held out"}}
	for _, e := range epochs {
		training, heldOut := figures(e)
		for i, y := range []float64{training, heldOut} {
			// Training that diverges leaves losses that have no place on an axis.
			if !math.IsNaN(y) && !math.IsInf(y, 0) {
				lines[i].Points = append(lines[i].Points, point{float64(e.Epoch), y})
			}
		}
	}
	if epochs[0].HeldOut == 0 {
		return lines[:1]
	}
	return lines
}
