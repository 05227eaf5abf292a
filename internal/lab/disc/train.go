package disc

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"factflow/internal/fact"
)

// Settings say how a head is trained.
type Settings struct {
	Epochs int `json:"epochs"`
	// Batch is the number of examples to a step. A small set needs a small batch to get enough steps.
	Batch int `json:"batch"`
	// Hidden is the number of hidden units.
	Hidden int `json:"hidden"`
	// Rate is RMSprop's learning rate.
	Rate float64 `json:"rate"`
	// Dropout is the share of hidden units that is silenced for each training example.
	Dropout float64 `json:"dropout"`
	Seed    uint64  `json:"seed"`
	// ClaimOnly trains the baseline that never sees evidence.
	ClaimOnly bool `json:"claim_only,omitempty"`
}

// Defaults returns the papers' settings.
func Defaults() Settings {
	return Settings{Epochs: 20, Batch: 1024, Hidden: 300, Rate: 1e-3, Dropout: 0.2}
}

// Check names the first setting that is out of range.
func (s Settings) Check() error {
	switch {
	case s.Epochs < 1:
		return fact.BadInput("epochs is %d, and must be at least 1", s.Epochs)
	case s.Batch < 1:
		return fact.BadInput("batch is %d, and must be at least 1", s.Batch)
	case s.Hidden < 1:
		return fact.BadInput("hidden is %d, and must be at least 1", s.Hidden)
	case !(s.Rate > 0) || math.IsInf(s.Rate, 0):
		return fact.BadInput("rate is %g, and must be a number above 0", s.Rate)
	case !(s.Dropout >= 0 && s.Dropout < 1):
		return fact.BadInput("dropout is %g, and must be at least 0 and below 1", s.Dropout)
	}
	return nil
}

// Example is the embeddings of a claim and of its evidence, with the right label, counted from 0.
type Example struct {
	Claim, Evidence []float32
	Label           int
	// Group, if set, names examples that are held out together, such as those of one article. Without it
	// a head that remembers a claim looks wrong on that claim's held-out opposite.
	Group string
}

// State is all that is needed to go on training after an epoch.
type State struct {
	Settings Settings `json:"settings"`
	Head     Head     `json:"head"`
	// Squares is RMSprop's running mean of each weight's squared gradient.
	Squares Weights `json:"squares"`
	// Curve has an entry for each epoch that is done.
	Curve []Epoch `json:"curve"`
}

// Epoch is a point of the training curves. Losses are mean cross-entropies, and accuracies are 0 to 1.
type Epoch struct {
	// Epoch counts from 1.
	Epoch int `json:"epoch"`
	// Loss and Accuracy are those of the epoch's batches as they were trained on, with dropout.
	Loss     float64 `json:"loss"`
	Accuracy float64 `json:"accuracy"`
	// HeldOut is the number of examples, about a tenth, that are never trained on. It is 0 for a set of
	// fewer than ten groups, and the two figures after it then mean nothing.
	HeldOut         int     `json:"held_out"`
	HeldOutLoss     float64 `json:"held_out_loss"`
	HeldOutAccuracy float64 `json:"held_out_accuracy"`
}

// Train trains a head, from the start or else from a state that it left for the same examples and
// settings (Epochs may have grown). The result is the same to the bit either way, and on any number of
// threads. afterEpoch, if not nil, gets a state of its own to keep; its error stops the training.
func Train(
	ctx context.Context, examples []Example, labels int, settings Settings, from *State, afterEpoch func(*State) error,
) (*State, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	if err := checkExamples(examples, labels, settings.ClaimOnly); err != nil {
		return nil, err
	}
	training, heldOut := holdOut(examples, settings.Seed)
	state, err := start(training, labels, settings, from)
	if err != nil {
		return nil, err
	}
	p := newPass(&state.Head, min(settings.Batch, len(examples)))
	for len(state.Curve) < settings.Epochs {
		if err := state.runEpoch(ctx, p, training, heldOut); err != nil {
			return nil, err
		}
		if afterEpoch != nil {
			if err := afterEpoch(state.clone()); err != nil {
				return nil, err
			}
		}
	}
	return state, nil
}

func checkExamples(examples []Example, labels int, claimOnly bool) error {
	if labels < 2 {
		return fact.BadInput("a head needs at least two labels, not %d", labels)
	}
	if len(examples) == 0 || len(examples[0].Claim) == 0 {
		return fact.BadInput("there are no embedded examples to train on")
	}
	n := len(examples[0].Claim)
	for i, e := range examples {
		switch {
		case e.Label < 0 || e.Label >= labels:
			return fact.BadInput("example %d has label %d, and the labels are 0 to %d", i+1, e.Label, labels-1)
		case len(e.Claim) != n || !claimOnly && len(e.Evidence) != n:
			return fact.BadInput("example %d has embeddings of %d and %d dimensions, not %d", i+1, len(e.Claim), len(e.Evidence), n)
		case !finite(e.Claim) || !claimOnly && !finite(e.Evidence):
			return fact.BadInput("example %d has an embedding that is not finite", i+1)
		}
	}
	return nil
}

func finite(v []float32) bool {
	return !slices.ContainsFunc(v, func(x float32) bool { return !(math.Abs(float64(x)) <= math.MaxFloat32) })
}

// holdOut sets aside a tenth of the groups.
func holdOut(examples []Example, seed uint64) (training, heldOut []Example) {
	groupOf, named, groups := make([]int, len(examples)), map[string]int{}, 0
	for i, e := range examples {
		if _, known := named[e.Group]; !known || e.Group == "" {
			named[e.Group] = groups
			groups++
		}
		groupOf[i] = named[e.Group]
	}
	place := random(seed, forHoldingOut, 0).Perm(groups)
	for i, e := range examples {
		if place[groupOf[i]] < groups/10 {
			heldOut = append(heldOut, e)
		} else {
			training = append(training, e)
		}
	}
	return training, heldOut
}

func start(training []Example, labels int, settings Settings, from *State) (*State, error) {
	head := newHead(training, labels, settings)
	if from == nil {
		return &State{Settings: settings, Head: head, Squares: zeroWeights(head.features(), settings.Hidden, labels)}, nil
	}
	state := from.clone()
	state.Settings.Epochs = settings.Epochs
	whole := func(w Weights) bool {
		return slices.EqualFunc(w.parts(), head.parts(), func(a, b []float32) bool { return len(a) == len(b) })
	}
	switch {
	case state.Settings != settings || len(state.Curve) > settings.Epochs:
		return nil, fact.BadInput("the checkpoint was trained with other settings")
	case !slices.Equal(state.Head.Mean, head.Mean) || state.Head.Labels() != labels:
		return nil, fact.BadInput("the checkpoint was trained on other examples")
	case !whole(state.Head.Weights) || !whole(state.Squares):
		return nil, fact.BadInput("the checkpoint lacks some of its weights")
	}
	return state, nil
}

func (s *State) clone() *State {
	c := *s
	c.Head.Mean, c.Head.Weights = slices.Clone(s.Head.Mean), s.Head.clone()
	c.Squares, c.Curve = s.Squares.clone(), slices.Clone(s.Curve)
	return &c
}

func (s *State) runEpoch(ctx context.Context, p *pass, training, heldOut []Example) error {
	epoch := len(s.Curve) + 1
	r := random(s.Settings.Seed, forEpoch, epoch)
	training = slices.Clone(training)
	r.Shuffle(len(training), func(i, j int) { training[i], training[j] = training[j], training[i] })

	var seen, unseen tally
	for batch := range slices.Chunk(training, s.Settings.Batch) {
		if err := ctx.Err(); err != nil {
			return err
		}
		d := dropout{s.Settings.Dropout, r.Uint64()}
		p.forward(batch, d, &seen)
		p.backward(batch, d)
		s.step(p.gradient)
	}
	for batch := range slices.Chunk(heldOut, s.Settings.Batch) {
		p.forward(batch, dropout{}, &unseen)
	}
	if math.IsNaN(seen.loss + unseen.loss) {
		return fact.BadInput("training diverged in epoch %d; try a rate below %g", epoch, s.Settings.Rate)
	}
	point := Epoch{Epoch: epoch, HeldOut: unseen.n}
	point.Loss, point.Accuracy = seen.means()
	point.HeldOutLoss, point.HeldOutAccuracy = unseen.means()
	s.Curve = append(s.Curve, point)
	return nil
}

func (t tally) means() (loss, accuracy float64) {
	n := float64(max(t.n, 1))
	return t.loss / n, float64(t.right) / n
}

// step is RMSprop, with the constants that Keras has.
func (s *State) step(gradient Weights) {
	const (
		decay   = 0.9
		epsilon = 1e-7
		// A unit that stays off would decay its squares into denormal numbers, which are very slow.
		least = 1e-30
	)
	rate := float32(s.Settings.Rate)
	for part, g := range gradient.parts() {
		weights, squares := s.Head.parts()[part], s.Squares.parts()[part]
		inParallel(len(g), 1<<15, func(from, to int) {
			for i := from; i < to; i++ {
				squares[i] = decay*squares[i] + (1-decay)*g[i]*g[i] + least
				weights[i] -= rate * g[i] / (float32(math.Sqrt(float64(squares[i]))) + epsilon)
			}
		})
	}
}

// Each use of chance has a stream of its own, so that a checkpoint need not hold a generator's state.
const (
	forWeights = iota
	forHoldingOut
	forEpoch
)

func random(seed uint64, use byte, epoch int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(epoch))
	key[16] = use
	return rand.New(rand.NewChaCha8(key))
}
