package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"factflow/internal/config"
	"factflow/internal/host/auth"
	"factflow/internal/testenv"
	"factflow/server/app"
	"factflow/server/app/admin"
	"factflow/server/metrics"
	"factflow/server/web/internal/api"
	"factflow/server/web/internal/console"
	"factflow/server/web/internal/problem"
)

// front is a server without Temporal, so only what the gate itself answers can be asked of it.
type front struct {
	t       *testing.T
	app     *app.App
	handler http.Handler
	// public is Options.Public, from the next open on.
	public []string
}

func newFront(t *testing.T) *front {
	t.Helper()
	home := t.TempDir()
	a, err := app.Open(t.Context(), app.Options{Config: config.Config{Home: home, Store: home + "/store", AuditKey: home + "/key.pem"}})
	if err != nil {
		t.Fatal(err)
	}
	f := &front{t: t, app: a}
	if err := f.open(); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *front) open(hosts ...string) error {
	l, err := Listen("0", "", "")
	if err != nil {
		return err
	}
	defer l.Close()
	authenticator, err := admin.New(f.app.Env).Authenticator()
	if err != nil {
		return err
	}
	f.handler, err = Handler(f.t.Context(), l, Options{
		Hosts: hosts, Services: &f.app.Services, Health: f.app.Health, Authenticator: authenticator,
		Public: f.public, Metrics: metrics.New(), Logger: slog.New(slog.DiscardHandler),
	})
	return err
}

func (f *front) token(name string, role auth.Role) (secret string) {
	f.t.Helper()
	_, secret, err := admin.New(f.app.Env).CreateToken(f.t.Context(), name, role)
	if err != nil {
		f.t.Fatal(err)
	}
	return secret
}

// ask takes a method and a path, and headers as "Name: value".
func (f *front) ask(want int, request, body string, headers ...string) *httptest.ResponseRecorder {
	f.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, w := httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(body)), httptest.NewRecorder()
	for _, header := range headers {
		if name, value, _ := strings.Cut(header, ": "); name == "Host" {
			r.Host = value
		} else {
			r.Header.Set(name, value)
		}
	}
	if f.handler.ServeHTTP(w, r); w.Code != want {
		f.t.Errorf("%s with %q gave %d, want %d: %.300s", request, headers, w.Code, want, w.Body)
	}
	if kind := w.Header().Get("Content-Type"); w.Code >= 400 && !isPage(r) && kind != "application/problem+json" {
		f.t.Errorf("%s was refused in %s", request, kind)
	}
	return w
}

// harmless is answered without Temporal.
const harmless = "GET /api/v1/openapi.json"

func everyRoute() (routes []string) {
	routes = append(console.Patterns(), harmless, "GET /metrics", "GET /nowhere", "PUT /api/v1/nowhere")
	for path, item := range api.New(app.Services{}, nil).OpenAPI().Paths {
		for method, has := range map[string]bool{"GET": item.Get != nil, "POST": item.Post != nil, "PUT": item.Put != nil, "PATCH": item.Patch != nil, "DELETE": item.Delete != nil} {
			if has {
				routes = append(routes, method+" "+api.Prefix+path)
			}
		}
	}
	for i, route := range routes {
		routes[i] = regexp.MustCompile(`\{\w+\}`).ReplaceAllString(strings.TrimSuffix(route, "{$}"), "a")
	}
	return routes
}

func TestEveryRouteNeedsATokenAndEveryWriteAnOperators(t *testing.T) {
	f := newFront(t)
	auditor, revoked := f.token("inspector", auth.Auditor), f.token("former", auth.Operator)
	if _, err := admin.New(f.app.Env).RevokeToken(t.Context(), "former"); err != nil {
		t.Fatal(err)
	}
	session := "Cookie: " + f.ask(303, "POST /login", "token="+auditor, "Content-Type: application/x-www-form-urlencoded").Header().Get("Set-Cookie")
	testenv.Holds(t, session, "HttpOnly", "SameSite=Lax")
	for _, route := range everyRoute() {
		if strings.HasSuffix(route, " /login") || route == "POST /logout" {
			continue
		}
		f.ask(401, route, "")
		f.ask(401, route, "", "Authorization: Bearer "+revoked)
		if !strings.HasPrefix(route, "GET") {
			f.ask(403, route, "", "Authorization: Bearer "+auditor)
			f.ask(403, route, "", session)
		}
	}
	f.ask(200, harmless, "", "Authorization: bearer "+auditor)
	f.ask(200, harmless, "", session)
	f.ask(200, "GET /healthz", "")
	f.ask(200, "GET /static/console.css", "")
	f.ask(401, "GET /static/..%2fruns", "")
	f.ask(401, "GET /watches/w/claims/..%2F..%2F..%2Fstatic%2Fx", "")
	f.ask(401, "GET /api/v1/runs/r/files/..%2F..%2F..%2F..%2F..%2Fstatic%2Fx", "")
}

func TestWithoutATokenOnlyThisMachineIsServed(t *testing.T) {
	f := newFront(t)
	testenv.Holds(t, f.ask(200, harmless, "").Header().Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")
	f.ask(200, harmless, "", "Host: 127.0.0.1:8080")
	f.ask(401, harmless, "", "X-Forwarded-For: 11.0.0.1")
	f.ask(421, harmless, "", "Host: rebound.test")
	f.ask(403, "POST /api/v1/checks", "{}", "Origin: http://other.test")
	f.ask(403, "POST /checks", "", "Sec-Fetch-Site: same-site")

	if err := f.open("factflow.test"); err == nil || !strings.Contains(err.Error(), "token create") {
		t.Fatalf("a public name without a token gave %v", err)
	}
	token := f.token("desk", auth.Operator)
	if err := f.open("https://Factflow.test:8443"); err != nil {
		t.Fatal(err)
	}
	f.ask(200, harmless, "", "Host: factflow.test", "Authorization: Bearer "+token)
}

func TestLoggingInLeadsToNoOtherSite(t *testing.T) {
	f := newFront(t)
	token := f.token("desk", auth.Operator)
	for next, want := range map[string]string{"/runs?watch=a": "/runs?watch=a", "//other.test": "/", `/\other.test`: "/", "https://other.test": "/"} {
		if got := f.ask(303, "POST /login", "token="+token+"&next="+next, "Content-Type: application/x-www-form-urlencoded").Header().Get("Location"); got != want {
			t.Errorf("%s led to %s", next, got)
		}
	}
}

func TestBodiesAndRatesAreLimited(t *testing.T) {
	f := newFront(t)
	f.ask(413, "POST /api/v1/checks", strings.Repeat(" ", problem.MaxBody+1))
	locked := newFront(t)
	locked.token("desk", auth.Operator)
	locked.ask(413, "POST /login", "token="+strings.Repeat("a", smallBody), "Content-Type: application/x-www-form-urlencoded")
	testenv.Eventually(t, "a refusal", func() bool {
		for range burst {
			w := httptest.NewRecorder()
			if f.handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "http://localhost/static/icon.svg", nil)); w.Code == http.StatusTooManyRequests {
				return w.Header().Get("Retry-After") != ""
			}
		}
		return false
	})
	f.ask(200, harmless, "") // who has an allowance of their own
}
