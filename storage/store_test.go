package storage_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"factflow/storage"
)

// conform is the suite that every back end must pass. open returns an empty store.
func conform(t *testing.T, open func(*testing.T) storage.Store) {
	for _, tc := range []struct {
		name string
		test func(*testing.T, storage.Store)
	}{
		{"objects come back as written", objectsComeBack},
		{"an object is never replaced", objectIsNeverReplaced},
		{"one of racing writers wins", oneWriterWins},
		{"a failed write leaves nothing", failedWriteLeavesNothing},
		{"an object is invisible until whole", objectIsInvisibleUntilWhole},
		{"missing objects are told as missing", missingObjects},
		{"lists are sorted and keep to their prefix", listsKeepToPrefix},
		{"children are one level of a list", childrenAreOneLevel},
		{"bad names are refused", badNamesAreRefused},
		{"a cancelled context stops every call", cancellationStopsCalls},
		{"artifacts are named by content", artifactsAreNamedByContent},
		{"racing puts all succeed", racingPutsSucceed},
		{"reads verify the hash", readsVerifyTheHash},
		{"a file is stored whole", fileIsStoredWhole},
		{"a file that changes is not stored", changingFileIsNotStored},
		{"missing and malformed references", badReferences},
		{"storing a small artifact again mends it", putMendsASmallArtifact},
		{"a probe leaves no object", probeLeavesNoObject},
	} {
		t.Run(tc.name, func(t *testing.T) { tc.test(t, open(t)) })
	}
}

func create(t *testing.T, s storage.Store, name, content string) {
	t.Helper()
	if err := s.Create(t.Context(), name, strings.NewReader(content), int64(len(content))); err != nil {
		t.Fatal(err)
	}
}

func content(t *testing.T, s storage.Store, name string) string {
	t.Helper()
	r, err := s.Open(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantList(t *testing.T, s storage.Store, prefix string, want ...string) {
	t.Helper()
	if got, err := s.List(t.Context(), prefix); err != nil || !slices.Equal(got, want) {
		t.Errorf("List(%q) = %q, %v; want %q", prefix, got, err, want)
	}
}

func wantAbsent(t *testing.T, s storage.Store, name string) {
	t.Helper()
	if has, err := s.Has(t.Context(), name); has || err != nil {
		t.Errorf("Has(%q) = %v, %v; want false", name, has, err)
	}
	if _, err := s.Open(t.Context(), name); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Open(%q): %v; want fs.ErrNotExist", name, err)
	}
}

// tryAll calls each method of s with the name.
func tryAll(ctx context.Context, s storage.Store, name string) map[string]error {
	errs := map[string]error{"Create": s.Create(ctx, name, strings.NewReader("x"), 1)}
	_, errs["Open"] = s.Open(ctx, name)
	_, errs["Has"] = s.Has(ctx, name)
	_, errs["List"] = s.List(ctx, name+"/")
	_, errs["Children"] = s.Children(ctx, name+"/")
	return errs
}

func childrenAreOneLevel(t *testing.T, s storage.Store) {
	for _, name := range []string{"c/b", "c/a/1", "c/a/2/deep", "c/a-b", "cc/other"} {
		create(t, s, name, "x")
	}
	for prefix, want := range map[string][]string{"c/": {"c/a-b", "c/a/", "c/b"}, "c/a/": {"c/a/1", "c/a/2/"}, "none/": nil, "c/b/": nil} {
		if got, err := s.Children(t.Context(), prefix); err != nil || !slices.Equal(got, want) {
			t.Errorf("Children(%q) = %q, %v; want %q", prefix, got, err, want)
		}
	}
}

func objectsComeBack(t *testing.T, s storage.Store) {
	objects := map[string]string{
		"o/empty":               "",
		"o/binary":              "\x00\xff\r\n",
		"o/large":               strings.Repeat(rand.Text(), 40_000),
		"o/deep/er/still":       "deep",
		"o/año 100% a+b&c=#.md": "awkward",
	}
	var names []string
	for name, want := range objects {
		create(t, s, name, want)
		if got := content(t, s, name); got != want {
			t.Errorf("%s came back changed: %.20q, want %.20q", name, got, want)
		}
		if has, err := s.Has(t.Context(), name); !has || err != nil {
			t.Errorf("Has(%q) = %v, %v", name, has, err)
		}
		names = append(names, name)
	}
	slices.Sort(names)
	wantList(t, s, "o/", names...)
}

func objectIsNeverReplaced(t *testing.T, s storage.Store) {
	create(t, s, "record", "first")
	for _, again := range []string{"first", "second", "", strings.Repeat("large", 1<<20)} {
		if err := s.Create(t.Context(), "record", strings.NewReader(again), int64(len(again))); !errors.Is(err, fs.ErrExist) {
			t.Errorf("writing %.10q over it: %v; want fs.ErrExist", again, err)
		}
	}
	if got := content(t, s, "record"); got != "first" {
		t.Errorf("the object is now %.20q", got)
	}
}

func oneWriterWins(t *testing.T, s storage.Store) {
	for round := range 5 {
		name := fmt.Sprint("race/", round)
		text := func(writer int) string { return strings.Repeat(fmt.Sprint(writer), 10_000) }
		errs := make([]error, 8)
		var wg sync.WaitGroup
		for i := range errs {
			wg.Go(func() { errs[i] = s.Create(t.Context(), name, strings.NewReader(text(i)), int64(len(text(i)))) })
		}
		wg.Wait()
		winner := slices.Index(errs, nil)
		if winner < 0 {
			t.Fatalf("nobody won: %v", errs)
		}
		for i, err := range errs {
			if i != winner && !errors.Is(err, fs.ErrExist) {
				t.Errorf("writer %d won, and writer %d got %v", winner, i, err)
			}
		}
		if content(t, s, name) != text(winner) {
			t.Errorf("%s is not what its winner wrote", name)
		}
	}
}

func failedWriteLeavesNothing(t *testing.T, s storage.Store) {
	for name, tc := range map[string]struct {
		r    io.Reader
		size int64
	}{
		"broken":          {io.MultiReader(strings.NewReader("half"), iotest.ErrReader(errors.New("unplugged"))), 8},
		"short":           {strings.NewReader("half"), 8},
		"short-stream":    {iotest.HalfReader(strings.NewReader("half")), 8},
		"long-stream":     {iotest.HalfReader(strings.NewReader("more than eight")), 8},
		"nonempty-stream": {iotest.HalfReader(strings.NewReader("x")), 0},
		"long":            {strings.NewReader("more than eight"), 8},
		"nonempty":        {strings.NewReader("x"), 0},
		"unsized":         {strings.NewReader("x"), -1},
	} {
		if err := s.Create(t.Context(), "w/"+name, tc.r, tc.size); err == nil || errors.Is(err, fs.ErrExist) {
			t.Errorf("the %s write gave %v", name, err)
		}
		wantAbsent(t, s, "w/"+name)
	}
	wantList(t, s, "w/")
	create(t, s, "w/broken", "a retry")
}

func objectIsInvisibleUntilWhole(t *testing.T, s storage.Store) {
	half := bytes.Repeat([]byte("x"), 256<<10)
	r, w := io.Pipe()
	defer w.Close()
	done := make(chan error, 1)
	go func() {
		defer r.Close()
		done <- s.Create(t.Context(), "slow/object", r, int64(2*len(half)))
	}()
	if _, err := w.Write(half); err != nil {
		t.Fatal(err)
	}
	wantList(t, s, "slow/")
	if _, err := w.Write(half); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(w.Close(), <-done); err != nil {
		t.Fatal(err)
	}
	if got := len(content(t, s, "slow/object")); got != 2*len(half) {
		t.Errorf("it has %d bytes of %d", got, 2*len(half))
	}
}

func missingObjects(t *testing.T, s storage.Store) {
	create(t, s, "a/b", "x")
	for _, name := range []string{"nothing", "no/such/folder", "a", "a/b/c"} {
		wantAbsent(t, s, name)
	}
}

func listsKeepToPrefix(t *testing.T, s storage.Store) {
	for _, name := range []string{"runs/b", "runs/a/z", "runs/a-z", "runs/a0", "runs-old/c", "run"} {
		create(t, s, name, "x")
	}
	wantList(t, s, "runs/", "runs/a-z", "runs/a/z", "runs/a0", "runs/b")
	wantList(t, s, "runs/a/", "runs/a/z")
	for _, empty := range []string{"none/", "run/", "run/below/"} {
		wantList(t, s, empty)
	}
	if _, err := s.List(t.Context(), "runs"); !errors.Is(err, fs.ErrInvalid) {
		t.Errorf("a prefix without a slash gave %v", err)
	}
}

func badNamesAreRefused(t *testing.T, s storage.Store) {
	for _, name := range []string{"", ".", "..", "../x", "a/../b", "a/./b", "/x", "a/", "a//b", `a\b`, "c:x", "a\x00b", "a\nb", "\xff", ".staging", ".staging/x"} {
		for method, err := range tryAll(t.Context(), s, name) {
			if !errors.Is(err, fs.ErrInvalid) {
				t.Errorf("%s(%q): %v; want fs.ErrInvalid", method, name, err)
			}
		}
	}
}

func cancellationStopsCalls(t *testing.T, s storage.Store) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for method, err := range tryAll(ctx, s, "late") {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v; want context.Canceled", method, err)
		}
	}
	wantAbsent(t, s, "late")
}
