package finetune

import "testing"

func TestOnlyAnAdapterWarmsUp(t *testing.T) {
	for name, c := range map[string]struct {
		rank, examples, step int
		want                 float64
	}{
		"a whole model":        {0, 60, 0, 1},
		"the first of 60":      {16, 60, 0, 0.25},
		"past a twentieth":     {16, 60, 10, 1},
		"early in a long run":  {16, 100_000, 49, 0.5},
		"a run of a few steps": {16, 2, 0, 1},
	} {
		s := Settings{Epochs: 1, Batch: 1, AdapterRank: c.rank}
		if got := s.WarmUp(c.step, c.examples); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
