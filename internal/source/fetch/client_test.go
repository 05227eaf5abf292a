package fetch

import (
	"compress/gzip"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"factflow/internal/testenv"
	"factflow/storage"
)

// site serves robots as robots.txt, and everything else with page.
func site(t *testing.T, robots string, page http.HandlerFunc) *testenv.Site {
	t.Helper()
	mux := http.NewServeMux()
	mux.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, robots) })
	mux.Handle("/", page)
	return testenv.Serve(t, mux)
}

func hello(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") }

func wantFault(t *testing.T, err error, part string) {
	t.Helper()
	if _, ok := errors.AsType[Fault](err); !ok || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want a Fault with %q", err, part)
	}
}

func TestResponseIsStoredAsServedAndRevalidated(t *testing.T) {
	s := site(t, "", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"v1"`)
		http.ServeContent(w, r, "page.txt", time.Unix(1e9, 0), strings.NewReader("as\r\nserved"))
	})
	store := testenv.Store(t)
	c := New(store, Options{Contact: "ops@example.org"})
	first, err := c.Get(t.Context(), s.URL+"/page", Response{})
	if err != nil {
		t.Fatal(err)
	}
	body, _ := storage.Get(t.Context(), store, first.Body)
	if string(body) != "as\r\nserved" || first.ETag != `"v1"` || first.LastModified == "" || first.At.IsZero() || first.URL != s.URL+"/page" {
		t.Errorf("got %q, %+v", body, first)
	}
	if again, err := c.Get(t.Context(), s.URL+"/page", first); err != nil || again.Status != http.StatusNotModified {
		t.Errorf("the second request gave %+v, %v", again, err)
	}
	if agent := s.Requests()[0].Header.Get("User-Agent"); !strings.HasPrefix(agent, "Factflow/") || !strings.Contains(agent, "ops@example.org") {
		t.Errorf("the User-Agent is %q", agent)
	}
}

func TestRobotsRules(t *testing.T) {
	for name, robots := range map[string]string{
		"for all":                "User-agent: *\nDisallow: /private\n",
		"for Factflow":           "User-agent: *\nDisallow:\n\nUser-agent: factflow\nDisallow: /private\n",
		"with lines of nonsense": "\uFEFFCrawl-delay: 1\r\nUser-agent: *\r\nCrawl-delay: soon\r\nDisallow: /private\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			s := site(t, robots, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/detour" {
					http.Redirect(w, r, "/private/b", http.StatusFound)
				}
			})
			c := New(testenv.Store(t), Options{})
			for _, path := range []string{"/private/a", "/detour"} {
				_, err := c.Get(t.Context(), s.URL+path, Response{})
				wantFault(t, err, "robots.txt forbids")
			}
			if asked := s.Asked(); !slices.Equal(asked, []string{"/robots.txt", "/detour"}) {
				t.Errorf("asked for %v", asked)
			}
		})
	}
}

func TestDelay(t *testing.T) {
	s := site(t, "User-agent: *\ncrawl-delay: 15\n", hello)
	none := time.Duration(0)
	store := testenv.Store(t)
	overridden, polite := New(store, Options{Delay: &none}), New(store, Options{})
	for _, c := range []*Client{overridden, polite} {
		if _, err := c.Get(t.Context(), s.URL+"/a", Response{}); err != nil {
			t.Fatal(err)
		}
	}
	got := []time.Duration{polite.Delay(s.URL), overridden.Delay(s.URL), polite.Delay("https://example.org/"), overridden.Delay("https://agency.example.gov/")}
	if want := []time.Duration{15 * time.Second, 0, time.Second, time.Second}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestClientsOfOneStoreShareOnePace(t *testing.T) {
	s, store, delay := site(t, "", hello), testenv.Store(t), 50*time.Millisecond
	var clients sync.WaitGroup
	for range 4 {
		clients.Go(func() {
			c := New(store, Options{Delay: &delay, API: true})
			for range 3 {
				if _, err := c.Get(t.Context(), s.URL+"/a", Response{}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	clients.Wait()

	// The turns are compared, not the arrivals, which a busy machine may bunch.
	p := pace{store: store, host: strings.TrimPrefix(s.URL, "http://")}
	var before turn
	for i := range len(s.Requests()) {
		next, err := turnFormat.Read(t.Context(), store, p.name(i))
		if err != nil || next.At.Sub(before.At) < delay {
			t.Fatalf("turn %d came %s after the one before: %v", i, next.At.Sub(before.At), err)
		}
		before = next
	}
}

func TestOnlyWhatCanPassIsRetried(t *testing.T) {
	for status, want := range map[int]int{403: 1, 404: 1, 400: 1, 503: 2, 429: 2} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			t.Parallel()
			var failed atomic.Bool
			s := site(t, "", func(w http.ResponseWriter, _ *http.Request) {
				if !failed.Swap(true) {
					w.Header().Set("Retry-After", "1")
					w.WriteHeader(status)
				}
			})
			_, err := New(testenv.Store(t), Options{API: true}).Get(t.Context(), s.URL+"/a", Response{})
			requests := s.Requests()
			switch {
			case len(requests) != want:
				t.Errorf("made %d requests, want %d", len(requests), want)
			case want == 1:
				wantFault(t, err, fmt.Sprint(status))
			case err != nil || requests[1].At.Sub(requests[0].At) < time.Second:
				t.Errorf("tried again after %s, in spite of Retry-After: %v", requests[1].At.Sub(requests[0].At), err)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	for want, page := range map[string]http.HandlerFunc{
		"redirects more than 10 times": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path+"x", http.StatusFound) },
		"not an http or https URL": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "file:///notes.txt", http.StatusFound)
		},
		"home page": func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/" {
				http.Redirect(w, r, "/", http.StatusFound)
			}
		},
		"asks for a pause of 2h": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "7200")
			w.WriteHeader(http.StatusTooManyRequests)
		},
		"larger than 64 MiB": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			z, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			defer z.Close()
			_, _ = z.Write(make([]byte, MaxBody+1))
		},
	} {
		t.Run(want, func(t *testing.T) {
			_, err := New(testenv.Store(t), Options{}).Get(t.Context(), site(t, "", page).URL+"/a", Response{})
			wantFault(t, err, want)
		})
	}
}

func TestAHostThatKeepsRefusingIsLeftAlone(t *testing.T) {
	s := site(t, "", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	c := New(testenv.Store(t), Options{API: true})
	for i := range 20 {
		_, err := c.Get(t.Context(), fmt.Sprintf("%s/%d", s.URL, i), Response{})
		wantFault(t, err, "")
	}
	if n := len(s.Asked()); n != mostRefusals {
		t.Errorf("made %d requests", n)
	}
}

func TestCredentialsGoOnlyToTheirOwnSite(t *testing.T) {
	other := site(t, "", hello)
	own := site(t, "", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other.URL+"/b", http.StatusFound) })
	whole := strings.Replace(own.URL, "://", "://ann:s3cret@", 1) + "/a?api_key=k3y&area=IL"
	t.Setenv("FEED", whole)
	address, err := ParseAddress(whole, "FEED")
	if err != nil || address != (Address{URL: own.URL + "/a?api_key=REDACTED&area=IL", Secret: "FEED"}) {
		t.Fatalf("got %+v, %v", address, err)
	}
	c := New(testenv.Store(t), Options{Credentials: address, API: true, Getenv: os.Getenv})
	if _, err := c.Get(t.Context(), address.URL, Response{}); err != nil {
		t.Fatal(err)
	}
	if r := own.Requests()[0]; r.Address != "/a?api_key=k3y&area=IL" || r.Header.Get("Authorization") == "" {
		t.Errorf("the own site got %+v", r)
	}
	if r := other.Requests()[0]; r.Address != "/b" || r.Header.Get("Authorization") != "" {
		t.Errorf("the other site got %+v", r)
	}

	t.Setenv("FEED", "")
	_, err = c.Get(t.Context(), address.URL, Response{})
	wantFault(t, err, "variable FEED")
}
