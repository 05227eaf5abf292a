package auth

import (
	"context"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"io/fs"
	"strings"

	"factflow/internal/store"
	"factflow/storage"
)

// ErrRefused does not tell a token that never was from one that is revoked.
var ErrRefused = errors.New("the token is unknown, or has been revoked")

// Authenticator checks tokens and sessions. It asks the store every time, so a revocation holds at once
// on all servers.
type Authenticator struct {
	store storage.Store
	key   []byte
}

// NewAuthenticator returns one that signs sessions with a key derived from secret.
func NewAuthenticator(s storage.Store, secret []byte) (Authenticator, error) {
	key, err := hkdf.Key(sha256.New, secret, nil, "factflow session/1", sha256.Size)
	return Authenticator{s, key}, err
}

// Locked reports whether a token was ever issued. Revoking the last one does not let everyone in again.
func (a Authenticator) Locked(ctx context.Context) (bool, error) {
	names, err := a.store.List(ctx, issued)
	return len(names) > 0, err
}

// Token returns the valid token that has the secret, or ErrRefused.
func (a Authenticator) Token(ctx context.Context, secret string) (Token, error) {
	return a.valid(ctx, store.Name(strings.TrimSpace(secret)))
}

func (a Authenticator) valid(ctx context.Context, hash string) (Token, error) {
	t, err := load(ctx, a.store, hash)
	if errors.Is(err, fs.ErrNotExist) || !t.RevokedAt.IsZero() {
		return Token{}, ErrRefused
	}
	return t, err
}
