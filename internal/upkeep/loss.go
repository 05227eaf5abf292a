package upkeep

import (
	"context"
	"slices"
	"strings"
	"time"

	"factflow/internal/store"
)

// Loss says that a repair found no way to bring an object back, and what follows from that.
type Loss struct {
	Object  string    `json:"object"`
	Problem string    `json:"problem"`
	Effect  string    `json:"effect"`
	Actor   string    `json:"actor"`
	At      time.Time `json:"at"`
}

const lossFormat store.Format[Loss] = "loss/1"

// lossFolder has the losses, and asideFolder the bytes that a repair has replaced or removed.
const lossFolder, asideFolder = "lost/", "set-aside/"

func lossName(object string) string { return lossFolder + store.Name(object) }

func (v *survey) readLosses(ctx context.Context) error {
	for _, name := range v.under(lossFolder) {
		loss, err := lossFormat.Read(ctx, v.store, name)
		if isBroken(err) {
			continue
		}
		if err != nil {
			return err
		}
		// An artifact can be made again, and a history sealed again.
		isBack := v.hasIntact(loss.Object) && (isArtifact(loss.Object) || matches("runs/*/seals/*", loss.Object))
		if !isBack {
			v.losses[loss.Object] = loss
			v.Lost = append(v.Lost, loss)
		}
	}
	slices.SortFunc(v.Lost, func(a, b Loss) int { return strings.Compare(a.Object, b.Object) })
	return nil
}
