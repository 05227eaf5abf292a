package auth

import (
	"errors"
	"strings"
	"testing"
	"time"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/storage"
)

func TestATokenAndItsSessionsEndTogether(t *testing.T) {
	ctx, store := t.Context(), testenv.Store(t)
	authenticator, _ := NewAuthenticator(store, []byte("key"))
	token, secret, err := Issue(ctx, store, Token{Name: " Duty  desk", Role: Operator})
	if err != nil {
		t.Fatal(err)
	}
	session := authenticator.NewSession(token, time.Now().Add(time.Hour))
	byToken, _ := authenticator.Token(ctx, secret+"\n")
	if bySession, _ := authenticator.Session(ctx, session); byToken.Name != "Duty desk" || bySession.Role != Operator {
		t.Fatalf("got %+v and %+v", byToken, bySession)
	}
	if record, err := storage.ReadObject(ctx, store, issued+token.Hash); err != nil || strings.Contains(string(record)+session, secret) {
		t.Errorf("the secret is kept (%v)", err)
	}
	if _, _, err := Issue(ctx, store, Token{Name: "duty DESK"}); !errors.Is(err, fact.ErrConflict) {
		t.Errorf("the same name gave %v", err)
	}

	if _, err := Revoke(ctx, store, "duty desk", "root@host"); err != nil {
		t.Fatal(err)
	}
	_, tokenErr := authenticator.Token(ctx, secret)
	_, sessionErr := authenticator.Session(ctx, session)
	if locked, _ := authenticator.Locked(ctx); !locked || !errors.Is(tokenErr, ErrRefused) || !errors.Is(sessionErr, ErrRefused) {
		t.Errorf("locked is %t, with %v and %v", locked, tokenErr, sessionErr)
	}
	if _, _, err := Issue(ctx, store, Token{Name: "Duty desk"}); err != nil {
		t.Errorf("the name is not free again: %v", err)
	}
}

func TestWhatTheStoreHoldsIsNoCredential(t *testing.T) {
	ctx, store := t.Context(), testenv.Store(t)
	authenticator, _ := NewAuthenticator(store, []byte("key"))
	other, _ := NewAuthenticator(store, []byte("another"))
	token, _, _ := Issue(ctx, store, Token{Name: "desk", Role: Operator})
	ended := authenticator.NewSession(token, time.Unix(1e9, 0))
	for _, shown := range []string{"", token.Hash, ended, strings.Replace(ended, ".1000000000.", ".9000000000.", 1), other.NewSession(token, time.Now().Add(time.Hour))} {
		_, asToken := authenticator.Token(ctx, shown)
		if _, asSession := authenticator.Session(ctx, shown); !errors.Is(asToken, ErrRefused) || !errors.Is(asSession, ErrRefused) {
			t.Errorf("%q gave %v and %v", shown, asToken, asSession)
		}
	}
}

func TestANameCannotPassForAUserOrForMarkup(t *testing.T) {
	for _, name := range []string{"", "root@host", "<b>", "=SUM(A1)", "a\x1b[2J", strings.Repeat("a", 65)} {
		if _, _, err := Issue(t.Context(), testenv.Store(t), Token{Name: name}); err == nil {
			t.Errorf("%q was taken", name)
		}
	}
}
