package disc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"factflow/internal/fact"
)

// pairs has evidence that is its claim (label 0), its opposite (1) or unrelated (2), with noise: neither
// side alone tells the label. The entries are as small as a unit vector's.
func pairs(n, dimensions, labels int, seed uint64) []Example {
	r := rand.New(rand.NewPCG(seed, 0))
	examples := make([]Example, n)
	for i := range examples {
		e := Example{Label: i % labels}
		for range dimensions {
			u := r.NormFloat64()
			v := []float64{u, -u, r.NormFloat64()}[e.Label] + 0.1*r.NormFloat64()
			e.Claim, e.Evidence = append(e.Claim, float32(0.02+0.05*u)), append(e.Evidence, float32(0.02+0.05*v))
		}
		examples[i] = e
	}
	return examples
}

func small() Settings {
	s := Defaults()
	s.Epochs, s.Batch, s.Hidden, s.Seed = 4, 70, 37, 7
	return s
}

func train(t testing.TB, examples []Example, labels int, s Settings, from *State) *State {
	t.Helper()
	state, err := Train(t.Context(), examples, labels, s, from, nil)
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func TestLearnsWhatOnlyThePairTells(t *testing.T) {
	for _, c := range []struct {
		labels    int
		claimOnly bool
		low, high float64
	}{{2, false, 0.98, 1}, {3, false, 0.9, 1}, {2, true, 0.4, 0.6}} {
		s := small()
		s.Epochs, s.ClaimOnly = 20, c.claimOnly
		state := train(t, pairs(1500, 24, c.labels, 1), c.labels, s, nil)
		var accuracy float64
		for _, e := range pairs(500, 24, c.labels, 2) {
			if state.Head.Predict(e.Claim, e.Evidence)[e.Label] > 0.5 {
				accuracy += 1.0 / 500
			}
		}
		if accuracy < c.low || accuracy > c.high+1e-9 {
			t.Errorf("%+v: accuracy %.3f", c, accuracy)
		}
		first, last := state.Curve[0], state.Curve[len(state.Curve)-1]
		if last.Epoch != 20 || last.HeldOut != 150 || last.Loss >= first.Loss || math.Abs(last.HeldOutAccuracy-accuracy) > 0.12 {
			t.Errorf("%+v: the curve runs from %+v to %+v", c, first, last)
		}
	}
}

func TestClaimOnlyNeverSeesEvidence(t *testing.T) {
	s, examples := small(), pairs(200, 9, 2, 1)
	s.ClaimOnly = true
	want := train(t, examples, 2, s, nil)
	for i := range examples {
		examples[i].Evidence = nil
	}
	if !reflect.DeepEqual(train(t, examples, 2, s, nil), want) {
		t.Error("the evidence changed the head")
	}
}

func TestOnlyTheSeedChangesTheResult(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s, examples := small(), pairs(400, 201, 3, 1)
	want := train(t, examples, 3, s, nil)
	for _, threads := range []int{2, 7} {
		runtime.GOMAXPROCS(threads)
		if !reflect.DeepEqual(train(t, examples, 3, s, nil), want) {
			t.Errorf("%d threads give another result than one", threads)
		}
	}
	s.Seed++
	if reflect.DeepEqual(train(t, examples, 3, s, nil).Head, want.Head) {
		t.Error("another seed gives the same head")
	}
}

func TestResumesFromEveryCheckpoint(t *testing.T) {
	examples := pairs(300, 11, 2, 1)
	var checkpoints []*State
	want, err := Train(t.Context(), examples, 2, small(), nil, func(s *State) error {
		checkpoints = append(checkpoints, s)
		return nil
	})
	if err != nil || len(checkpoints) != 4 {
		t.Fatal(len(checkpoints), err)
	}
	for i, checkpoint := range checkpoints {
		raw, err := json.Marshal(checkpoint)
		var from State
		if err := errors.Join(err, json.Unmarshal(raw, &from)); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(train(t, examples, 2, small(), &from), want) || len(from.Curve) != i+1 || !reflect.DeepEqual(&from, checkpoint) {
			t.Errorf("resuming after epoch %d gives another result, or alters the checkpoint", i+1)
		}
	}
}

func TestHoldsOutWholeGroups(t *testing.T) {
	examples := pairs(300, 2, 2, 1)
	for i := range examples {
		examples[i].Group = fmt.Sprint(i % 50)
	}
	_, heldOut := holdOut(examples, 1)
	groups := map[string]bool{}
	for _, e := range heldOut {
		groups[e.Group] = true
	}
	if len(groups) != 5 || len(heldOut) != 30 {
		t.Errorf("held out %d examples of %d groups", len(heldOut), len(groups))
	}
	if last := train(t, examples[:1], 2, small(), nil).Curve[3]; last.HeldOut != 0 || last.HeldOutLoss != 0 {
		t.Errorf("one example gives %+v", last)
	}
}

func TestStops(t *testing.T) {
	examples, full := pairs(20, 3, 2, 1), errors.New("disk full")
	if _, err := Train(t.Context(), examples, 2, small(), nil, func(*State) error { return full }); !errors.Is(err, full) {
		t.Errorf("a failed checkpoint gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, examples, 2, small(), nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}

func TestRefusesBadInput(t *testing.T) {
	type call struct {
		examples []Example
		Settings
		from *State
	}
	done := train(t, pairs(20, 3, 2, 1), 2, small(), nil)
	for want, spoil := range map[string]func(*call){
		"epochs is 0":    func(c *call) { c.Epochs = 0 },
		"batch is 0":     func(c *call) { c.Batch = 0 },
		"hidden is 0":    func(c *call) { c.Hidden = 0 },
		"rate is NaN":    func(c *call) { c.Rate = math.NaN() },
		"dropout is 1":   func(c *call) { c.Dropout = 1 },
		"diverged":       func(c *call) { c.Rate = 1e38 },
		"no embedded":    func(c *call) { c.examples = nil },
		"has label 2":    func(c *call) { c.examples[3].Label = 2 },
		"of 3 and 0":     func(c *call) { c.examples[3].Evidence = nil },
		"not finite":     func(c *call) { c.examples[3].Claim[0] = float32(math.NaN()) },
		"other settings": func(c *call) { c.from, c.Batch = done, 5 },
		"other examples": func(c *call) { c.from, c.examples = done, pairs(20, 3, 2, 2) },
		"lacks some":     func(c *call) { c.from = done.clone(); c.from.Squares.Hidden = nil },
	} {
		c := call{examples: pairs(20, 3, 2, 1), Settings: small()}
		spoil(&c)
		_, err := Train(t.Context(), c.examples, 2, c.Settings, c.from, nil)
		if _, bad := errors.AsType[*fact.InputError](err); !bad || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkEpochOfFEVERSize(b *testing.B) {
	examples, s := pairs(110_000, 384, 3, 1), Defaults()
	s.Epochs = 1
	for b.Loop() {
		train(b, examples, 3, s, nil)
	}
}
