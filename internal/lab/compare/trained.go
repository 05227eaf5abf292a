package compare

import (
	"context"
	"slices"

	"factflow/internal/lab/finetune"
	"factflow/internal/run"
	"factflow/storage"
)

// Trained sets the figures of two trained models side by side.
type Trained struct {
	// SameTest says that both were tested on the same claims, in the same way.
	SameTest bool    `json:"same_test"`
	Figures  []Share `json:"figures" nullable:"false"`
}

// Share is a figure that both trainings have, from 0 to 1.
type Share struct {
	Name string  `json:"name"`
	A    float64 `json:"a"`
	B    float64 `json:"b"`
}

// trainings returns nil if the two have no figure in common.
func trainings(ctx context.Context, s storage.Store, a, b run.Manifest) (*Trained, error) {
	x, err := finetune.OutcomeFormat.Get(ctx, s, a.Outcome)
	if err != nil {
		return nil, err
	}
	y, err := finetune.OutcomeFormat.Get(ctx, s, b.Outcome)
	if err != nil {
		return nil, err
	}
	t := &Trained{SameTest: x.TestedOn == y.TestedOn}
	for _, f := range x.Figures {
		if i := slices.IndexFunc(y.Figures, func(other finetune.Figure) bool { return other.Name == f.Name }); i >= 0 {
			t.Figures = append(t.Figures, Share{f.Name, f.After, y.Figures[i].After})
		}
	}
	if t.Figures == nil {
		return nil, nil
	}
	return t, nil
}
