package web

import (
	"testing"

	"factflow/internal/host/auth"
)

func TestACopyOfASessionIsRefusedAfterLoggingOut(t *testing.T) {
	f := newFront(t)
	form := "token=" + f.token("desk", auth.Operator)
	logIn := func() string {
		return "Cookie: " + f.ask(303, "POST /login", form, "Content-Type: application/x-www-form-urlencoded").Header().Get("Set-Cookie")
	}
	session, other := logIn(), logIn()
	f.ask(200, harmless, "", session)
	f.ask(303, "POST /logout", "", session)
	f.ask(401, harmless, "", session)
	f.ask(200, harmless, "", other)
}
