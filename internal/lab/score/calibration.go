package score

import "math"

const (
	bins = 10
	// confident is the confidence from which a responder is expected to act on an answer.
	confident = 0.9
)

func calibrate(all []outcome, b bootstrap) *Calibration {
	var sums [bins]struct {
		n, right   int
		confidence float64
	}
	for _, o := range all {
		sum := &sums[min(int(o.Confidence*bins), bins-1)]
		sum.n++
		sum.confidence += o.Confidence
		if o.right() {
			sum.right++
		}
	}
	sure := where(all, func(o outcome) bool { return o.Confidence >= confident })
	c := &Calibration{ConfidentShare: ratio(len(sure), len(all)), ConfidentAccuracy: b.share(sure, outcome.right)}
	for i, sum := range sums {
		if sum.n == 0 {
			continue
		}
		c.Bins = append(c.Bins, Bin{ratio(i, bins), ratio(i+1, bins), sum.n, ratio(sum.confidence, sum.n), ratio(sum.right, sum.n)})
		c.ECE += ratio(math.Abs(sum.confidence-float64(sum.right)), len(all))
	}
	return c
}
