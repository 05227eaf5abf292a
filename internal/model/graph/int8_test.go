package graph

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"factflow/internal/testenv"
)

func TestNoTwoNeighbouringWeightsCanSaturateAVX2(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.Float32Range(-9, 9), 8, 8).Draw(t, "weights")
		levels, scales := dense{weight: weights, in: len(weights)}.round()
		for k, w := range weights {
			level, sum := float64(int8(levels[k])), int(int8(levels[k]))+int(int8(levels[k^1]))
			if math.MaxUint8*max(sum, -sum) > math.MaxInt16 || math.Abs(level-float64(w/scales[0])) > 0.5 {
				t.Fatalf("got %v at a scale of %g", levels, scales[0])
			}
		}
	})
}
