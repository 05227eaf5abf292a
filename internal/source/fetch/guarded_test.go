package fetch

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"factflow/internal/host/guard"
	"factflow/internal/testenv"
)

func TestARedirectDoesNotGetPastTheGuard(t *testing.T) {
	testenv.Slow(t)
	s := site(t, "", func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else {
			hello(w, r)
		}
	})
	network := &testenv.Network{Site: s, Names: map[string]string{"public.test": "11.0.0.1", "inner.test": "10.0.0.1"}}
	store := testenv.Store(t)
	c := New(store, Options{Guard: network.Wire(guard.Guard{})})
	if _, err := c.Get(t.Context(), "http://public.test/page", Response{}); err != nil {
		t.Fatal(err)
	}
	for _, address := range []string{"http://inner.test/secret", "http://public.test/go?to=http://inner.test/secret", "http://public.test/go?to=" + s.URL + "/secret"} {
		_, err := c.Get(t.Context(), address, Response{})
		wantFault(t, err, guard.Variable)
	}
	if slices.Contains(s.Asked(), "/secret") || !slices.Equal(network.Dialled(), []string{"11.0.0.1:80"}) {
		t.Errorf("dialled %v", network.Dialled())
	}
	if c.LogKey(s.URL) == New(store, Options{}).LogKey(s.URL) {
		t.Error("a guarded client would be given what another has fetched")
	}
}

func TestAMirrorOpensOnlyItsOwnPages(t *testing.T) {
	s := site(t, "", hello)
	network := &testenv.Network{Site: s}
	c := New(testenv.Store(t), Options{Guard: network.Wire(guard.Guard{}), Mirrors: []Mirror{{Origin: "https://agency.test", Address: Address{URL: s.URL + "/copy"}}}})
	if _, err := c.Get(t.Context(), "https://agency.test/page", Response{}); err != nil {
		t.Fatal(err)
	}
	for _, address := range []string{s.URL + "/secret", s.URL + "/copy/../secret", s.URL + "/copy-secret"} {
		_, err := c.Get(t.Context(), address, Response{})
		wantFault(t, err, guard.Variable)
	}
	if asked := strings.Join(s.Asked(), " "); strings.Contains(asked, "secret") {
		t.Errorf("asked for %s", asked)
	}
}
