package auth

import (
	"context"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"factflow/internal/store"
	"factflow/storage"
)

// ErrRefused does not tell a token that never was from one that is revoked.
var ErrRefused = errors.New("the token is unknown, or has been revoked")

// SessionLife is how long a browser stays logged in.
const SessionLife = 7 * 24 * time.Hour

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

// NewSession returns what stands for t in a browser until end, without holding its secret.
func (a Authenticator) NewSession(t Token, end time.Time) string {
	mac := hmac.New(sha256.New, a.key)
	fmt.Fprintf(mac, "%s.%d", t.Hash, end.Unix())
	return fmt.Sprintf("%s.%d.%x", t.Hash, end.Unix(), mac.Sum(nil))
}

// Session returns the valid token of a session that has not ended, or ErrRefused.
func (a Authenticator) Session(ctx context.Context, session string) (Token, error) {
	hash, rest, _ := strings.Cut(session, ".")
	seconds, _, _ := strings.Cut(rest, ".")
	unix, _ := strconv.ParseInt(seconds, 10, 64) // what is no number has ended
	end := time.Unix(unix, 0)
	if time.Now().After(end) || !hmac.Equal([]byte(session), []byte(a.NewSession(Token{Hash: hash}, end))) {
		return Token{}, ErrRefused
	}
	return a.valid(ctx, hash)
}

func (a Authenticator) valid(ctx context.Context, hash string) (Token, error) {
	t, err := load(ctx, a.store, hash)
	if errors.Is(err, fs.ErrNotExist) || !t.RevokedAt.IsZero() {
		return Token{}, ErrRefused
	}
	return t, err
}
