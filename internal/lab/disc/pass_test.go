package disc

import (
	"math"
	"testing"
)

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	for _, claimOnly := range []bool{false, true} {
		for _, d := range []dropout{{}, {0.3, 5}} {
			batch := pairs(6, 4, 3, 1)
			head := newHead(batch, 3, Settings{Hidden: 5, ClaimOnly: claimOnly})
			p := newPass(&head, len(batch))
			loss := func() float64 {
				var sum tally
				p.forward(batch, d, &sum)
				mean, _ := sum.means()
				return mean
			}
			loss()
			p.backward(batch, d)
			for part, weights := range head.parts() {
				for i, w := range weights {
					const step = 1.0 / 2048
					weights[i] = w + step
					above := loss()
					weights[i] = w - step
					slope := (above - loss()) / (2 * step)
					weights[i] = w
					if got := float64(p.gradient.parts()[part][i]); math.Abs(got-slope) > 5e-4 {
						t.Errorf("claim only %v, %v, part %d, weight %d: gradient %g, slope %g", claimOnly, d, part, i, got, slope)
					}
				}
			}
		}
	}
}

func TestThreeFoldedBlocksEqualFive(t *testing.T) {
	batch := pairs(40, 19, 3, 1)
	head := train(t, batch, 3, small(), nil).Head
	p := newPass(&head, len(batch))
	p.forward(batch, dropout{}, new(tally))
	for i, e := range batch {
		for k, want := range head.Predict(e.Claim, e.Evidence) {
			if math.Abs(p.p[i][k]-want) > 1e-5 {
				t.Errorf("example %d, label %d: %g folded, %g plain", i, k, p.p[i][k], want)
			}
		}
	}
}
