package storage_test

import (
	"crypto/rand"
	"strings"
	"sync"
	"testing"

	"factflow/internal/testenv"
	"factflow/storage"
)

func TestMinIO(t *testing.T) {
	endpoint := testenv.MinIO(t)
	open := func(t *testing.T, location string) storage.Store {
		t.Helper()
		s, err := storage.Open(t.Context(), location, storage.S3{Endpoint: endpoint})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}

	conform(t, func(t *testing.T) storage.Store { return open(t, "s3://suite/"+rand.Text()) })

	t.Run("prefixes divide a bucket", func(t *testing.T) {
		create(t, open(t, "s3://divided/team/a"), "runs/1", "x")
		wantList(t, open(t, "s3://divided/team/a/"), "runs/", "runs/1")
		wantList(t, open(t, "s3://divided/team/ab"), "runs/")
		wantList(t, open(t, "s3://divided"), "team/", "team/a/runs/1")
	})

	t.Run("workers that start together share a new bucket", func(t *testing.T) {
		var wg sync.WaitGroup
		for range 6 {
			wg.Go(func() {
				if _, err := storage.Open(t.Context(), "s3://contested", storage.S3{Endpoint: endpoint}); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
	})

	t.Run("a wrong key is explained and not shown", func(t *testing.T) {
		t.Setenv("AWS_SECRET_ACCESS_KEY", "mistyped-secret")
		_, err := storage.Open(t.Context(), "s3://suite", storage.S3{Endpoint: endpoint})
		if err == nil || !strings.Contains(err.Error(), "AWS_SECRET_ACCESS_KEY") || strings.Contains(err.Error(), "mistyped-secret") {
			t.Errorf("got %v", err)
		}
	})
}

func TestMalformedS3SettingsAreRefused(t *testing.T) {
	address := testenv.FreeAddress(t)
	for _, tc := range []struct{ location, endpoint, want string }{
		{"s3://bucket", address, "must be a URL"},
		{"s3://bucket", "ftp://" + address, "must be a URL"},
		{"s3://bucket", "http://user:hunter2@" + address, "without credentials"},
		{"s3://bucket", "http://" + address + "/bucket", "or a path"},
		{"s3://", "http://" + address, "s3://bucket/prefix"},
		{"s3://bucket/a/../b", "http://" + address, "s3://bucket/prefix"},
	} {
		_, err := storage.Open(t.Context(), tc.location, storage.S3{Endpoint: tc.endpoint})
		if err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("Open(%q, %q): %v; want %q", tc.location, tc.endpoint, err, tc.want)
		}
	}
}
