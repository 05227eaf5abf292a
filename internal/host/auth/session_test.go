package auth

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"factflow/internal/testenv"
)

func TestLoggingOutEndsThatSessionOnEveryServer(t *testing.T) {
	ctx, store := t.Context(), testenv.Store(t)
	here, _ := NewAuthenticator(store, []byte("key"))
	there, _ := NewAuthenticator(store, []byte("key"))
	token, _, err := Issue(ctx, store, Token{Name: "desk", Role: Operator})
	if err != nil {
		t.Fatal(err)
	}
	end := time.Now().Add(time.Hour)
	other := here.NewSession(token, end)
	for name, cookie := range map[string]string{
		"a new session":         here.NewSession(token, end),
		"one without its nonce": here.sign(fmt.Sprintf("%s.%d", token.Hash, end.Unix())),
	} {
		if _, err := there.Session(ctx, cookie); err != nil {
			t.Errorf("%s is refused before logging out: %v", name, err)
		}
		if err := here.EndSession(ctx, cookie); err != nil {
			t.Fatal(err)
		}
		if _, err := there.Session(ctx, cookie); !errors.Is(err, ErrRefused) {
			t.Errorf("%s gave %v after logging out", name, err)
		}
	}
	if _, err := here.Session(ctx, other); err != nil {
		t.Errorf("the token's other session gave %v", err)
	}
}

func TestOnlyTheLogoutsThatStillMatterAreKept(t *testing.T) {
	ctx, store := t.Context(), testenv.Store(t)
	authenticator, _ := NewAuthenticator(store, []byte("key"))
	if err := logoutFormat.Create(ctx, store, logoutsAt(time.Unix(1e9, 0))+"old", time.Time{}); err != nil {
		t.Fatal(err)
	}
	for _, cookie := range []string{"", "forged.9000000000.00", authenticator.NewSession(Token{Hash: "a"}, time.Now().Add(time.Hour))} {
		if err := authenticator.EndSession(ctx, cookie); err != nil {
			t.Fatal(err)
		}
	}
	names, err := store.List(ctx, logouts)
	if err != nil {
		t.Fatal(err)
	}
	if len(names) != 1 {
		t.Errorf("the store has %q, want the one real logout", names)
	}
}
