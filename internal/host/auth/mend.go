package auth

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"factflow/storage"
)

// Withdraw writes anew the records of a token that has lost one of them, and revokes it. Removing the record instead could
// bring a revoked token back or, if it was the only one, let everyone in. It returns the token's name.
func Withdraw(ctx context.Context, s storage.Store, hash, actor string) (string, error) {
	t := Token{Name: "lost", Role: Auditor, Hash: hash}
	for _, name := range []string{issued + hash, revoked + hash} {
		stored, err := tokenFormat.Read(ctx, s, name)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, storage.ErrDamaged) {
			continue
		}
		if err != nil {
			return "", err
		}
		t = stored
	}
	if t.RevokedAt.IsZero() {
		t.RevokedAt, t.RevokedBy = time.Now().UTC(), actor
	}
	if err := tokenFormat.Replace(ctx, s, revoked+hash, t); err != nil {
		return "", err
	}
	t.RevokedAt, t.RevokedBy = time.Time{}, ""
	return t.Name, tokenFormat.Replace(ctx, s, issued+hash, t)
}

// RewriteLogout replaces the damaged record of a logout, whose name is what keeps the session out.
func RewriteLogout(ctx context.Context, s storage.Store, name string) error {
	return logoutFormat.Replace(ctx, s, name, time.Now().UTC())
}
