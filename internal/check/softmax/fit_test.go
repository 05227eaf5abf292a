package softmax

import (
	"math"
	"slices"
	"testing"
)

func TestFitFindsTheFrequencies(t *testing.T) {
	all := []string{"a", "b", "c"}
	example := func(feature string, weight float64, right ...string) Example[string] {
		return Example[string]{Features: []Feature{{feature, 1}}, Possible: all, Right: right, Weight: weight}
	}
	w := Refit(nil, []Example[string]{
		example("x", 600, "a"), example("x", 300, "b"), example("x", 100, "c"),
		// Those that are "a or b" divide as the ones that are known do.
		example("y", 300, "a"), example("y", 100, "b"), example("y", 400, "a", "b"), example("y", 200, "c"),
	}, 0.01)
	near := func(a, b float64) bool { return math.Abs(a-b) < 0.01 }
	for feature, want := range map[string][]float64{"x": {0.6, 0.3, 0.1}, "y": {0.6, 0.2, 0.2}, "unknown": {1. / 3, 1. / 3, 1. / 3}} {
		if got := w.Odds([]Feature{{feature, 1}}, all...); !slices.EqualFunc(got, want, near) {
			t.Errorf("%s: got %.3f, want %.3f", feature, got, want)
		}
	}
	if got := w.Odds([]Feature{{"x", 1}}, "b", "c"); !near(got[0], 0.75) {
		t.Errorf("between b and c, got %.3f", got)
	}
}

func TestRefitKeepsWhatNoExampleBearsOn(t *testing.T) {
	prior := Weights[string]{"yes": {"seen": 1, "unseen": 2}, "other": {"seen": 3}}
	example := Example[string]{Features: Features{{Name: "seen", Value: 1}}, Possible: []string{"yes", "no"}, Right: []string{"no"}, Weight: 1}
	got := Refit(prior, []Example[string]{example}, 10)
	if seen := got["yes"]["seen"]; seen < 0.9 || seen > 0.99 || got["yes"]["unseen"] != 2 || got["other"]["seen"] != 3 || prior["yes"]["seen"] != 1 {
		t.Errorf("got %v from %v", got, prior)
	}
}
