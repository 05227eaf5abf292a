package activities

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/storage"
)

// BadInput is the type of the application error for a fault in what the user gave.
const BadInput = "BadInput"

// Task is part of every activity's input.
type Task struct {
	// StoreID identifies the store that holds the run's artifacts.
	StoreID string `json:"store_id"`
	// Cache names a stage cache of the run's own, if it must not use the shared one.
	Cache string `json:"cache,omitempty"`
	// Verify has the activity check each artifact that it finds stored already, and make a damaged one again.
	Verify bool `json:"verify,omitempty"`
}

func (t Task) task() Task { return t }

// Interceptor returns what a worker wraps around every activity: it refuses work for another store,
// heartbeats, and marks the errors that no retry can mend.
func Interceptor(store storage.Store, storeID string) interceptor.WorkerInterceptor {
	return &workerInterceptor{store: store, storeID: storeID}
}

type workerInterceptor struct {
	interceptor.WorkerInterceptorBase
	store   storage.Store
	storeID string
}

func (w *workerInterceptor) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	return &activityInterceptor{interceptor.ActivityInboundInterceptorBase{Next: next}, w}
}

type activityInterceptor struct {
	interceptor.ActivityInboundInterceptorBase
	worker *workerInterceptor
}

func (a *activityInterceptor) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	input, ok := in.Args[0].(interface{ task() Task })
	if !ok || input.task().StoreID != a.worker.storeID {
		// Retried soon, since another worker on the queue may have the right store.
		return nil, temporal.NewApplicationErrorWithOptions(
			fmt.Sprintf("a worker on the %s queue refused the work: its store, %s, is not the run's; give the command and all workers the same FACTFLOW_STORE",
				activity.GetInfo(ctx).TaskQueue, a.worker.store),
			"WrongStore", temporal.ApplicationErrorOptions{NextRetryDelay: time.Second})
	}

	if input.task().Verify {
		ctx = storage.Verifying(ctx)
	}
	ctx, stop := keepBeating(store.WithCache(ctx, input.task().Cache))
	defer stop()
	result, err := a.Next.ExecuteActivity(ctx, in)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err() // whatever it says, it was stopped
	}
	return result, classify(err)
}

// finalError is a failure that was already retried as far as is useful, such as a download.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

func final(err error) error {
	if err == nil {
		return nil
	}
	return finalError{err}
}

func classify(err error) error {
	_, isFinal := errors.AsType[finalError](err)
	switch {
	case fact.IsBadInput(err):
		return temporal.NewNonRetryableApplicationError(err.Error(), BadInput, nil)
	case errors.Is(err, storage.ErrDamaged):
		return temporal.NewNonRetryableApplicationError(err.Error(), "Damaged", nil)
	case isFinal, errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
		return temporal.NewNonRetryableApplicationError(err.Error(), "Failed", nil)
	}
	return err
}
