package score

import "math"

const (
	bins = 10
	// confident is the confidence from which a responder is expected to act on an answer.
	confident = 0.9
)

func calibrate(all []outcome, b bootstrap) *Calibration {
	var tenths [bins][]outcome
	for _, o := range all {
		i := min(int(o.Confidence*bins), bins-1)
		tenths[i] = append(tenths[i], o)
	}
	sure := where(all, func(o outcome) bool { return o.Confidence >= confident })
	c := &Calibration{ConfidentShare: ratio(len(sure), len(all)), ConfidentAccuracy: b.share(sure, outcome.right)}
	for i, bin := range tenths {
		if len(bin) == 0 {
			continue
		}
		right, confidence := len(where(bin, outcome.right)), 0.0
		for _, o := range bin {
			confidence += o.Confidence
		}
		c.Bins = append(c.Bins, Bin{ratio(i, bins), ratio(i+1, bins), len(bin), ratio(confidence, len(bin)), ratio(right, len(bin))})
		c.ECE += ratio(math.Abs(confidence-float64(right)), len(all))
	}
	return c
}
