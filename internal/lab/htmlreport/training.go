package htmlreport

import (
	"math"
	"slices"

	"factflow/internal/lab/disc"
	"factflow/internal/lab/experiment"
)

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
