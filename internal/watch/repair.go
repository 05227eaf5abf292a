package watch

import (
	"context"
	"slices"
	"time"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/storage"
)

// LinkRecord returns that record as the store holds it.
func LinkRecord(tick storage.Ref) ([]byte, error) { return linkFormat.Encode(tick) }

// Bridge adds a tick without a run to a chain, so that the next one needs nothing that the store has lost. It takes the
// watch, the number, the digest before and the state from t. Without a state, the timelines start anew.
func Bridge(ctx context.Context, s storage.Store, t Tick) (err error) {
	if t.State.Digest == "" {
		t.State, err = stateFormat.Put(ctx, s, State{})
		if err != nil {
			return err
		}
	}
	now := time.Now().UTC()
	_, err = appendTick(ctx, s, Tick{
		Watch: t.Watch, WatchID: t.WatchID, Number: t.Number, Previous: t.Previous, State: t.State, StartedAt: now, FinishedAt: now,
		Status: run.Failed, Error: "the store has lost part of the tick before this one, and was repaired",
	})
	return err
}

// isBridge reports whether Bridge added the tick.
func (t Tick) isBridge() bool { return t.Status == run.Failed && t.Run == "" }

// ClaimsPerShard is how many claims each of Watch.ClaimShards has, but for the last.
const ClaimsPerShard = 32

// StoreClaimsAgain stores the claims that the watch's last tick checked, as they were stored then.
func StoreClaimsAgain(ctx context.Context, s storage.Store, w Watch) error {
	_, state, err := loadLatest(ctx, s, w.ID)
	if err != nil {
		return err
	}
	var claims []fact.Claim
	for _, line := range state.Claims {
		if !line.Removed {
			claims = append(claims, fact.Claim{ID: line.ID, Text: line.Claim, AsOf: line.AsOf, AsOfTime: line.AsOfTime})
		}
	}
	_, err = run.ClaimsFormat.PutAll(ctx, s, slices.Chunk(claims, ClaimsPerShard))
	return err
}
