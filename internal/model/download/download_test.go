package download

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"factflow/internal/testenv"
)

// origin is a server of one file, and the place to which it is downloaded.
type origin struct {
	data []byte
	req  Request
	dest string

	mu     sync.Mutex
	ranges []string
}

// answer is how an origin meets one request.
type answer func(w http.ResponseWriter, r *http.Request, data []byte)

func properly(w http.ResponseWriter, r *http.Request, data []byte) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}

func halfway(w http.ResponseWriter, _ *http.Request, data []byte) {
	w.Header().Set("Content-Length", fmt.Sprint(len(data)))
	_, _ = w.Write(data[:len(data)/2])
	_ = http.NewResponseController(w).Flush()
}

func ignoringRange(w http.ResponseWriter, _ *http.Request, data []byte) { _, _ = w.Write(data) }

func corruptly(w http.ResponseWriter, r *http.Request, data []byte) {
	properly(w, r, bytes.ToLower(data))
}

func status(code int) answer {
	return func(w http.ResponseWriter, _ *http.Request, _ []byte) { w.WriteHeader(code) }
}

// serve gives the answers in turn, and the last from then on.
func serve(t *testing.T, answers ...answer) *origin {
	t.Helper()
	o := &origin{data: []byte(strings.Repeat(rand.Text(), 4000)[:100_000]), dest: filepath.Join(t.TempDir(), "new", "weights")}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		o.mu.Lock()
		next := answers[min(len(o.ranges), len(answers)-1)]
		o.ranges = append(o.ranges, r.Header.Get("Range"))
		o.mu.Unlock()
		next(w, r, o.data)
	}))
	t.Cleanup(server.Close)
	o.req = Request{
		Name: "the weights", URL: server.URL + "/weights?signature=secret",
		Want: Content{Digest: fmt.Sprintf("sha256:%x", sha256.Sum256(o.data)), Size: int64(len(o.data))},
	}
	return o
}

func (o *origin) plant(t *testing.T, suffix string, data []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(o.dest), 0o750), os.WriteFile(o.dest+suffix, data, 0o600)); err != nil {
		t.Fatal(err)
	}
}

func (o *origin) wantFile(t *testing.T) {
	t.Helper()
	if err := File(t.Context(), o.req, o.dest); err != nil {
		t.Error(err)
	} else if got, err := os.ReadFile(o.dest); err != nil || !bytes.Equal(got, o.data) {
		t.Errorf("the file has %d bytes, which are not the %d served; %v", len(got), len(o.data), err)
	}
}

// wantRequests checks the Range header of each request so far.
func (o *origin) wantRequests(t *testing.T, want ...string) {
	t.Helper()
	o.mu.Lock()
	defer o.mu.Unlock()
	if !slices.Equal(o.ranges, want) {
		t.Errorf("the requests were for %q; want %q", o.ranges, want)
	}
}

func wantAbsent(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%s is there (%v)", filepath.Base(path), err)
		}
	}
}

func TestConcurrentCallersFetchOnce(t *testing.T) {
	o := serve(t, properly)
	var wg sync.WaitGroup
	for range 5 {
		wg.Go(func() { o.wantFile(t) })
	}
	wg.Wait()
	o.wantFile(t)
	o.wantRequests(t, "")
	wantAbsent(t, o.dest+".part")
}

func TestDamagedFileIsFetchedAgain(t *testing.T) {
	o := serve(t, properly)
	o.plant(t, "", bytes.ToLower(o.data))
	o.wantFile(t)
	o.wantRequests(t, "")
}

func TestInterruptedDownloadGoesOnNextTime(t *testing.T) {
	o := serve(t, func(w http.ResponseWriter, r *http.Request, data []byte) {
		halfway(w, r, data)
		<-r.Context().Done()
	}, properly)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var last [2]int64
	o.req.Progress = func(_ string, done, total int64) {
		if last = [2]int64{done, total}; done == total/2 {
			interrupt()
		}
	}
	if err := File(ctx, o.req, o.dest); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	wantAbsent(t, o.dest)
	o.wantFile(t)
	o.wantRequests(t, "", "bytes=50000-")
	if last != [2]int64{100_000, 100_000} {
		t.Errorf("progress ended at %v", last)
	}
}

func TestPassingFaultsAreOvercome(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		answers []answer
		want    []string
	}{
		"a broken transfer":       {[]answer{halfway, properly}, []string{"", "bytes=50000-"}},
		"a server without ranges": {[]answer{halfway, ignoringRange}, []string{"", "bytes=50000-"}},
		"one corrupt transfer":    {[]answer{corruptly, properly}, []string{"", ""}},
		"a busy server":           {[]answer{status(http.StatusServiceUnavailable), properly}, []string{"", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := serve(t, tc.answers...)
			o.wantFile(t)
			o.wantRequests(t, tc.want...)
		})
	}
}

func TestLeftoverIsUsedOnlyIfRight(t *testing.T) {
	t.Parallel()
	whole := serve(t, properly)
	whole.plant(t, ".part", whole.data)
	whole.wantFile(t)
	whole.wantRequests(t, "bytes=100000-")

	wrong := serve(t, properly)
	wrong.plant(t, ".part", []byte("junk"))
	wrong.wantFile(t)
	wrong.wantRequests(t, "bytes=4-", "")
}

func TestUnknownSizeIsReportedAsUnknown(t *testing.T) {
	o := serve(t, func(w http.ResponseWriter, _ *http.Request, data []byte) {
		w.WriteHeader(http.StatusPartialContent)
		_, _ = w.Write(data[10:])
	})
	o.plant(t, ".part", o.data[:10])
	o.req.Want.Size = 0
	var highest int64
	o.req.Progress = func(_ string, _, total int64) { highest = max(highest, total) }
	o.wantFile(t)
	if highest > 0 {
		t.Errorf("the total was given as %d", highest)
	}
}

func TestFailuresSayWhatWentWrong(t *testing.T) {
	t.Parallel()
	overlong := func(w http.ResponseWriter, _ *http.Request, data []byte) {
		_, _ = io.Copy(w, io.MultiReader(bytes.NewReader(data), io.LimitReader(rand.Reader, 1<<20)))
	}
	for name, tc := range map[string]struct {
		answers  []answer
		want     string
		requests int
	}{
		"corrupt":    {[]answer{corruptly, overlong}, "corrupt and was discarded", attempts},
		"missing":    {[]answer{status(http.StatusNotFound)}, "404 Not Found", 1},
		"no network": {nil, "check the network", 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := serve(t, tc.answers...)
			if tc.answers == nil {
				o.req.URL = "http://" + testenv.FreeAddress(t) + "/weights?signature=secret"
			}
			got := fmt.Sprint(File(t.Context(), o.req, o.dest))
			if !strings.Contains(got, "the weights from 127.0.0.1") || !strings.Contains(got, tc.want) || strings.Contains(got, "secret") {
				t.Errorf("got %q; want %q", got, tc.want)
			}
			o.wantRequests(t, make([]string, tc.requests)...)
			wantAbsent(t, o.dest)
		})
	}
}

func TestWaitingForAnotherDownloadCanBeInterrupted(t *testing.T) {
	o := serve(t, properly)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	// Ensure holds the lock while File asks for it.
	err := Ensure(t.Context(), o.dest, o.req.Want.Matches, func() error { return File(ctx, o.req, o.dest) })
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	o.wantRequests(t)
}
