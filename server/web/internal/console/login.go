package console

import (
	"errors"
	"net/http"
	"regexp"
	"time"

	"factflow/internal/host/auth"
	"factflow/server/web/internal/problem"
)

// SessionCookie names the cookie that has a browser's session.
const SessionCookie = "factflow_session"

func (v *visit) setSession(session string, seconds int) {
	http.SetCookie(v.w, &http.Cookie{
		Name: SessionCookie, Value: session, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: v.TLS != nil || v.Header.Get("X-Forwarded-Proto") == "https",
	})
}

func (v *visit) loginPage() error { return v.show("login", "Log in", "/") }

// ownPath matches none that a browser would take for another site's, such as //host or /\host.
var ownPath = regexp.MustCompile(`^/[a-z][^\\\x00-\x20]*$`)

func (v *visit) login() error {
	next := v.field("next")
	if !ownPath.MatchString(next) {
		next = "/"
	}
	token, err := v.auth.Token(v.Context(), v.PostForm.Get("token"))
	if errors.Is(err, auth.ErrRefused) {
		err = problem.New(http.StatusUnauthorized, "That token is unknown, or has been revoked.")
	}
	if err != nil {
		return v.showAgain(err, "login", "Log in", next)
	}
	v.setSession(v.auth.NewSession(token, time.Now().Add(auth.SessionLife)), int(auth.SessionLife.Seconds()))
	return v.goTo(next)
}

func (v *visit) logout() error {
	v.setSession("", -1)
	return v.goTo("/")
}
