package hub

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

func TestALookUpOutlastsARateLimit(t *testing.T) {
	h, f := newHub(t)
	var requests atomic.Int32
	limited := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		f.Config.Handler.ServeHTTP(w, r)
	}))
	defer limited.Close()
	h.Endpoint = limited.URL
	pinned, err := h.Pin(t.Context(), Checkpoint{Name: repo})
	if err != nil {
		t.Fatal(err)
	}
	if pinned.Revision != firstCommit {
		t.Errorf("pinned %s", pinned)
	}
}
