// Package auth tells who is asking over the web: named tokens, of which the store has only hashes, and
// the browser sessions that they open.
package auth

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/store"
	"factflow/storage"
)

// Role is what a token's holder may do.
type Role string

// The roles.
const (
	// Auditor may read everything and change nothing.
	Auditor  Role = "auditor"
	Operator Role = "operator"
)

// Token is all that is kept of a token, which is not its secret. Its Name is the actor of all that is done with it.
type Token struct {
	Name      string    `json:"name"`
	Role      Role      `json:"role"`
	Hash      string    `json:"hash"`
	CreatedAt time.Time `json:"created_at"`
	CreatedBy string    `json:"created_by"`
	RevokedAt time.Time `json:"revoked_at,omitzero"`
	RevokedBy string    `json:"revoked_by,omitempty"`
}

// MayWrite reports whether the token's holder may change anything.
func (t Token) MayWrite() bool { return t.Role == Operator }

type tokenKey struct{}

// WithToken returns the context of a request that t has let in.
func WithToken(ctx context.Context, t Token) context.Context {
	return context.WithValue(ctx, tokenKey{}, t)
}

// TokenOf returns the token that let a request in. It is zero before logging in, and has only a role on a server without tokens.
func TokenOf(ctx context.Context) Token {
	t, _ := ctx.Value(tokenKey{}).(Token)
	return t
}

// A token has a record under issued and, once revoked, one under revoked, each named by its hash.
const (
	tokenFormat     store.Format[Token] = "token/1"
	issued, revoked                     = "tokens/issued/", "tokens/revoked/"
)

// nameForm has no @, so that no token can pass for a user of the command line, who is user@host.
var nameForm = regexp.MustCompile(`^[\pL\pN][\pL\pN ._'-]{0,63}$`)

// Issue makes a token from t's Name, Role and CreatedBy, and returns its secret, which is kept nowhere.
func Issue(ctx context.Context, s storage.Store, t Token) (_ Token, secret string, err error) {
	t.Name = strings.Join(strings.Fields(t.Name), " ")
	if !nameForm.MatchString(t.Name) {
		return t, "", fact.BadInput("a token's name has up to 64 letters, digits, spaces, dots, hyphens and underscores, "+
			"such as duty-desk, unlike %.80q", t.Name)
	}
	same, err := named(ctx, s, t.Name)
	if err != nil {
		return t, "", err
	}
	if len(same) > 0 {
		return t, "", fact.Conflict("there is a token %q already; revoke it first, or choose another name", same[0].Name)
	}
	secret = "fft_" + rand.Text() // 130 random bits, which need no slow hash
	t.Hash, t.CreatedAt = store.Name(secret), time.Now().UTC()
	return t, secret, tokenFormat.Create(ctx, s, issued+t.Hash, t)
}

// Revoke ends the token of that name, and its sessions.
func Revoke(ctx context.Context, s storage.Store, name, actor string) (t Token, err error) {
	tokens, err := named(ctx, s, strings.Join(strings.Fields(name), " "))
	if err != nil {
		return t, err
	}
	if len(tokens) == 0 {
		return t, fact.NotFound("there is no valid token %.80q; `factflow token list` shows the tokens", name)
	}
	for _, t = range tokens { // two may have been issued at once
		t.RevokedAt, t.RevokedBy = time.Now().UTC(), actor
		if err := tokenFormat.Create(ctx, s, revoked+t.Hash, t); err != nil {
			return t, err
		}
	}
	return t, nil
}

func named(ctx context.Context, s storage.Store, name string) ([]Token, error) {
	all, _, err := Survey(ctx, s)
	return slices.DeleteFunc(all, func(t Token) bool { return !t.RevokedAt.IsZero() || !strings.EqualFold(t.Name, name) }), err
}

// Survey returns every token, oldest first. One whose record is damaged lets nobody in, and has only its error in skipped.
func Survey(ctx context.Context, s storage.Store) (all []Token, skipped []error, err error) {
	names, err := s.List(ctx, issued)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range names {
		t, err := load(ctx, s, path.Base(name))
		switch {
		case errors.Is(err, storage.ErrDamaged):
			skipped = append(skipped, err)
		case err != nil:
			return nil, nil, err
		default:
			all = append(all, t)
		}
	}
	slices.SortFunc(all, func(a, b Token) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return all, skipped, nil
}

func load(ctx context.Context, s storage.Store, hash string) (Token, error) {
	t, err := tokenFormat.Read(ctx, s, revoked+hash)
	if errors.Is(err, fs.ErrNotExist) {
		return tokenFormat.Read(ctx, s, issued+hash)
	}
	return t, err
}
