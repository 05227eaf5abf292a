package web

import (
	"bytes"
	"net/http"
	"strings"

	"factflow/server/app"
)

// TemporalPath is where the console's server has the Web UI of the embedded Temporal server.
const TemporalPath = "/temporal"

func isTemporalUI(r *http.Request) bool {
	return strings.HasPrefix(r.URL.EscapedPath(), TemporalPath+"/")
}

// temporalUI serves the UI to those whom the gate has let in, without the server's paths in what it tells of workflows.
func temporalUI(ui http.Handler, paths *app.Paths) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Authorization") // which the UI would pass on
		if !strings.HasPrefix(r.URL.Path, TemporalPath+"/api/") {
			ui.ServeHTTP(w, r)
			return
		}
		answer := &heldAnswer{ResponseWriter: w}
		ui.ServeHTTP(answer, r)
		_, _ = w.Write(paths.Of(r.Context(), "").JSON(answer.body.Bytes())) // the caller may have gone
	})
}

// heldAnswer keeps back the body of an answer.
type heldAnswer struct {
	http.ResponseWriter
	body bytes.Buffer
}

func (a *heldAnswer) WriteHeader(status int) {
	a.Header().Del("Content-Length")
	a.ResponseWriter.WriteHeader(status)
}

func (a *heldAnswer) Write(data []byte) (int, error) { return a.body.Write(data) }

// Flush does nothing, since the body is sent whole.
func (a *heldAnswer) Flush() {}
