package storage

import (
	"context"
	"errors"
	"io"
	"io/fs"
)

// IsUnreadable reports whether err is about an object that no retry will read: one that is damaged, missing or another account's.
func IsUnreadable(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)
}

// Verify reads artifacts to their ends, and returns the error of the first that is not whole.
func Verify(ctx context.Context, s Store, refs ...Ref) error {
	for _, ref := range refs {
		r, err := Read(ctx, s, ref)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, r)
		if err := errors.Join(err, r.Close()); err != nil {
			return err
		}
	}
	return nil
}

type verifyingKey struct{}

// Verifying returns a context in which no artifact is taken on trust, however large. Exists denies one that is unreadable, so that
// it is made again, and Put then replaces it. Nothing is removed but for the very bytes that it should have had.
func Verifying(ctx context.Context) context.Context {
	return context.WithValue(ctx, verifyingKey{}, true)
}

func failsVerifying(ctx context.Context, s Store, ref Ref) bool {
	return ctx.Value(verifyingKey{}) != nil && IsUnreadable(Verify(ctx, s, ref))
}
