package trainer

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"factflow/internal/store"
	"factflow/storage"
)

const (
	checkpoints store.Log[checkpoint] = "training-checkpoints/1"
	// stateKind is that of the weights and the optimizer's state, as PyTorch saves them.
	stateKind = "training-state/1"
)

type checkpoint struct {
	State storage.Ref `json:"state"`
	// Losses has that of each step so far, and Spent is how long they took.
	Losses []float32     `json:"losses"`
	Spent  time.Duration `json:"spent"`
}

// recentLoss is the mean of the last 20 steps.
func (c *checkpoint) recentLoss() (mean float64) {
	last := c.Losses[max(0, len(c.Losses)-20):]
	for _, loss := range last {
		mean += float64(loss) / float64(len(last))
	}
	return mean
}

// keep stores c with the state in a file, which it removes, and lets go of the checkpoint before.
func (c *checkpoint) keep(ctx context.Context, s storage.Store, key, file string) (err error) {
	defer os.Remove(file)
	c.State, err = storage.PutPath(ctx, s, stateKind, file)
	if err != nil {
		return err
	}
	if err := checkpoints.Append(ctx, s, key, *c); err != nil {
		return err
	}
	return drop(ctx, s, key, c.State)
}

// fetch writes the state to a file.
func (c *checkpoint) fetch(ctx context.Context, s storage.Store, file string) error {
	state, err := storage.Read(ctx, s, c.State)
	if err != nil {
		return err
	}
	defer state.Close()
	f, err := os.Create(file)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, state)
	return errors.Join(err, f.Close())
}

// DropCheckpoints frees those under a key. Each is up to three times the size of its model, so they do not
// wait for a prune.
func DropCheckpoints(ctx context.Context, s storage.Store, key string) error {
	return drop(ctx, s, key, storage.Ref{})
}

func drop(ctx context.Context, s storage.Store, key string, spare storage.Ref) error {
	dropped, err := checkpoints.Drop(ctx, s, key, func(c checkpoint) bool { return c.State != spare })
	for _, c := range dropped {
		name, _ := storage.ArtifactName(c.State.Digest) // it was stored under that
		err = errors.Join(err, storage.Delete(ctx, s, name))
	}
	return err
}
