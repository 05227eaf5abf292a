package auth

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"factflow/internal/store"
	"factflow/storage"
)

// SessionLife is how long a browser stays logged in.
const SessionLife = 7 * 24 * time.Hour

// A session that was logged out has a record under logouts, whose name sorts by when the session would have ended. The record
// holds the time of logging out.
const (
	logoutFormat store.Format[time.Time] = "logout/1"
	logouts      string                  = "tokens/logouts/"
)

func logoutsAt(end time.Time) string { return fmt.Sprintf("%s%012d-", logouts, end.Unix()) }

// session is one whose signature holds, and whose time is not over.
type session struct {
	// token is the hash of the token that opened it, and logout the name of the record that ends it early.
	token, logout string
}

// NewSession returns what stands for t in a browser until end, without holding its secret. No two are the same.
func (a Authenticator) NewSession(t Token, end time.Time) string {
	return a.sign(fmt.Sprintf("%s.%d.%s", t.Hash, end.Unix(), rand.Text()))
}

func (a Authenticator) sign(content string) string {
	mac := hmac.New(sha256.New, a.key)
	fmt.Fprint(mac, content)
	return fmt.Sprintf("%s.%x", content, mac.Sum(nil))
}

// parse returns ErrRefused for a cookie that is forged, or whose time is over.
func (a Authenticator) parse(cookie string) (session, error) {
	content := cookie[:max(strings.LastIndexByte(cookie, '.'), 0)]
	hash, rest, _ := strings.Cut(content, ".")
	seconds, _, _ := strings.Cut(rest, ".")
	unix, _ := strconv.ParseInt(seconds, 10, 64) // what is no number has ended
	end := time.Unix(unix, 0)
	if time.Now().After(end) || !hmac.Equal([]byte(cookie), []byte(a.sign(content))) {
		return session{}, ErrRefused
	}
	return session{token: hash, logout: logoutsAt(end) + store.Name(cookie)}, nil
}

// Session returns the valid token of a session that has neither run out nor been logged out, or ErrRefused.
func (a Authenticator) Session(ctx context.Context, cookie string) (Token, error) {
	s, err := a.parse(cookie)
	if err != nil {
		return Token{}, err
	}
	loggedOut, err := a.store.Has(ctx, s.logout)
	if err != nil {
		return Token{}, err
	}
	if loggedOut {
		return Token{}, ErrRefused
	}
	return a.valid(ctx, s.token)
}

// EndSession refuses a session from now on, on all servers. The token's other sessions go on.
func (a Authenticator) EndSession(ctx context.Context, cookie string) error {
	s, err := a.parse(cookie)
	if errors.Is(err, ErrRefused) {
		return nil
	}
	if err := logoutFormat.Ensure(ctx, a.store, s.logout, time.Now().UTC()); err != nil {
		return err
	}
	return a.forgetLogouts(ctx)
}

// forgetLogouts deletes the records of the sessions that have run out, even by the clock of a server that is a day behind.
func (a Authenticator) forgetLogouts(ctx context.Context) error {
	names, err := a.store.List(ctx, logouts)
	if err != nil {
		return err
	}
	firstKept := logoutsAt(time.Now().Add(-24 * time.Hour))
	for _, name := range names {
		if name >= firstKept {
			break
		}
		if err := storage.Delete(ctx, a.store, name); err != nil {
			return err
		}
	}
	return nil
}
