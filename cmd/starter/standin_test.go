package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"factflow/internal/testenv"
	"factflow/internal/watch"
)

const extension = "/press-release/20241118/fema-extends-application-deadline"

// changingFEMA is the archive of fema.gov, less the release that extends Illinois's deadline until that
// is published. Every page has a footer that counts the edits.
type changingFEMA struct {
	*testenv.Site
	published atomic.Bool
	edits     atomic.Int32
	// fault, if set, answers in place of each page.
	fault atomic.Pointer[func(w http.ResponseWriter, page []byte)]
}

func serveChangingFEMA(t *testing.T) *changingFEMA {
	t.Helper()
	f, archive := &changingFEMA{}, testenv.FEMASite(t)
	row := regexp.MustCompile(`(?s)<div class="views-row"><div[^>]*><h3[^>]*><a href="` + extension + `.*?</span></div></div>`)
	f.Site = testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		archive.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, r.URL.RequestURI(), nil))
		page := bytes.Replace(answer.Body.Bytes(), []byte("</footer>"), fmt.Appendf(nil, "<p>Build %d</p></footer>", f.edits.Load()), 1)
		if !f.published.Load() {
			page = row.ReplaceAll(page, nil)
		}
		switch fault := f.fault.Load(); {
		case answer.Code != http.StatusOK, !f.published.Load() && strings.HasPrefix(r.URL.Path, extension):
			http.NotFound(w, r)
		case fault != nil && r.URL.Path != "/robots.txt":
			(*fault)(w, page)
		default:
			w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(page)))
			http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(page))
		}
	}))
	return f
}

// receiver keeps the alerts that it takes. While it is down it answers 503.
type receiver struct {
	*testenv.Site
	down atomic.Bool

	lock   sync.Mutex
	alerts []watch.Alert
}

func serveReceiver(t *testing.T) *receiver {
	t.Helper()
	r := &receiver{}
	r.Site = testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		var alert watch.Alert
		if body, _ := io.ReadAll(request.Body); r.down.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else if json.Unmarshal(body, &alert) == nil {
			r.lock.Lock()
			defer r.lock.Unlock()
			r.alerts = append(r.alerts, alert)
		}
	}))
	return r
}

func (r *receiver) taken() []watch.Alert {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.alerts
}

// await returns the nth alert, counted from 1, which must be the last so far.
func (r *receiver) await(t *testing.T, n int) watch.Alert {
	t.Helper()
	testenv.Eventually(t, fmt.Sprint("alert ", n), func() bool { return len(r.taken()) >= n })
	if len(r.taken()) > n {
		t.Fatalf("want %d alerts, got %+v", n, r.taken())
	}
	return r.taken()[n-1]
}

func (u user) serve() *process {
	u.t.Helper()
	p := u.start("", "serve")
	p.waitUntilItSays("Polling the gpu queue")
	return p
}

func (p *process) kill() {
	p.t.Helper()
	if err := p.Process.Kill(); err != nil {
		p.t.Fatal(err)
	}
	_ = p.Wait()
}

func (u user) tick(code int, name string) watch.Outcome {
	u.t.Helper()
	return printed[watch.Outcome](u.run(code, "watch", "run", name, "--json"))[0]
}

func (u user) look(name string) watch.View {
	u.t.Helper()
	return printed[watch.View](u.run(0, "watch", "show", name, "--json"))[0]
}
