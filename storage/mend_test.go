package storage_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"factflow/internal/testenv"
	"factflow/storage"
)

func putMendsASmallArtifact(t *testing.T, s storage.Store) {
	ref := refTo("whole")
	create(t, s, objectOf(ref), "wh0le")
	if _, err := storage.Put(t.Context(), s, ref.Kind, []byte("whole")); err != nil {
		t.Fatal(err)
	}
	if got, err := storage.Get(t.Context(), s, ref); err != nil || string(got) != "whole" {
		t.Errorf("Get = %q, %v", got, err)
	}
}

func probeLeavesNoObject(t *testing.T, s storage.Store) {
	if err := s.Probe(t.Context()); err != nil {
		t.Fatal(err)
	}
	if objects, err := s.Objects(t.Context()); err != nil || len(objects) > 0 {
		t.Errorf("Objects = %v, %v", objects, err)
	}
}

// refusingBucket is an empty bucket that refuses the first writes with an error of S3's. It keeps the body of each.
func refusingBucket(t *testing.T, refusals, status int, code string) (_ storage.Store, bodies func() []string) {
	t.Setenv("AWS_ACCESS_KEY_ID", "test")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "test")
	var lock sync.Mutex
	var written []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPut {
			if strings.Trim(r.URL.Path, "/") != "bucket" {
				w.WriteHeader(http.StatusNotFound)
			}
			return
		}
		body, _ := io.ReadAll(r.Body)
		lock.Lock()
		defer lock.Unlock()
		written = append(written, string(body))
		if len(written) <= refusals {
			w.WriteHeader(status)
			fmt.Fprintf(w, "<Error><Code>%s</Code><Message>Refused.</Message></Error>", code)
		}
	}))
	t.Cleanup(server.Close)
	s, err := storage.Open(t.Context(), "s3://bucket", storage.S3{Endpoint: server.URL, Region: "us-east-1"})
	if err != nil {
		t.Fatal(err)
	}
	return s, func() []string {
		lock.Lock()
		defer lock.Unlock()
		return written
	}
}

func TestAConflictingWriteIsRepeatedWhole(t *testing.T) {
	const text = "the whole content"
	for name, write := range map[string]func(storage.Store) error{
		"bytes": func(s storage.Store) error {
			return s.Create(t.Context(), "a", strings.NewReader(text), int64(len(text)))
		},
		"a stream": func(s storage.Store) error {
			return s.Create(t.Context(), "a", iotest.OneByteReader(strings.NewReader(text)), int64(len(text)))
		},
		"a file": func(s storage.Store) error {
			_, err := storage.PutFile(t.Context(), s, "text/1", strings.NewReader(text))
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, bodies := refusingBucket(t, 2, http.StatusConflict, "ConditionalRequestConflict")
			if err := write(s); err != nil {
				t.Fatal(err)
			}
			if len(bodies()) != 3 {
				t.Fatalf("got the requests %q, want three", bodies())
			}
			testenv.Holds(t, bodies()[2], text)
		})
	}
}

func TestAFullBucketFailsTheProbe(t *testing.T) {
	s, _ := refusingBucket(t, 1, http.StatusInsufficientStorage, "XMinioStorageFull")
	if s.Probe(t.Context()) == nil {
		t.Error("the full bucket passed")
	}
	if err := s.Probe(t.Context()); err != nil {
		t.Errorf("with room again: %v", err)
	}
}

func TestOnlyTheLastUserOfAFolderIsAlone(t *testing.T) {
	s := testenv.Store(t)
	enter := func() storage.Presence {
		p, err := storage.Enter(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(p.Leave)
		return p
	}
	isAlone := func(p storage.Presence) (is bool) {
		if err := p.Exclusively(func(alone bool) error { is = alone; return nil }); err != nil {
			t.Fatal(err)
		}
		return is
	}
	first := enter()
	if !isAlone(first) {
		t.Error("the only user is not alone")
	}
	second := enter()
	if isAlone(second) || isAlone(first) {
		t.Error("one of two users is alone")
	}
	first.Leave()
	if !isAlone(second) {
		t.Error("the remaining user is not alone")
	}
}
