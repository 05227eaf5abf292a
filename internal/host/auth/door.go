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

// Door checks tokens and sessions. It asks the store every time, so a revocation holds at once on all servers.
type Door struct {
	store storage.Store
	key   []byte
}

// NewDoor returns one that signs sessions with a key derived from secret.
func NewDoor(s storage.Store, secret []byte) (Door, error) {
	key, err := hkdf.Key(sha256.New, secret, nil, "factflow session/1", sha256.Size)
	return Door{s, key}, err
}

// Locked reports whether a token was ever issued. Revoking the last one does not open the door again.
func (d Door) Locked(ctx context.Context) (bool, error) {
	names, err := d.store.List(ctx, issued)
	return len(names) > 0, err
}

// Token returns the valid token that has the secret, or ErrRefused.
func (d Door) Token(ctx context.Context, secret string) (Token, error) {
	return d.valid(ctx, store.Name(strings.TrimSpace(secret)))
}

// NewSession returns what stands for t in a browser until end, without holding its secret.
func (d Door) NewSession(t Token, end time.Time) string {
	mac := hmac.New(sha256.New, d.key)
	fmt.Fprintf(mac, "%s.%d", t.Hash, end.Unix())
	return fmt.Sprintf("%s.%d.%x", t.Hash, end.Unix(), mac.Sum(nil))
}

// Session returns the valid token of a session that has not ended, or ErrRefused.
func (d Door) Session(ctx context.Context, session string) (Token, error) {
	hash, rest, _ := strings.Cut(session, ".")
	seconds, _, _ := strings.Cut(rest, ".")
	unix, _ := strconv.ParseInt(seconds, 10, 64) // what is no number has ended
	if end := time.Unix(unix, 0); time.Now().After(end) || !hmac.Equal([]byte(session), []byte(d.NewSession(Token{Hash: hash}, end))) {
		return Token{}, ErrRefused
	}
	return d.valid(ctx, hash)
}

func (d Door) valid(ctx context.Context, hash string) (Token, error) {
	t, err := load(ctx, d.store, hash)
	if errors.Is(err, fs.ErrNotExist) || !t.RevokedAt.IsZero() {
		return Token{}, ErrRefused
	}
	return t, err
}
