// Package download fetches a file whose hash is known. A download survives interruption, and nothing
// appears at the destination before its hash has been checked.
package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

const (
	// stallLimit ends a transfer on which nothing arrives. A caching mirror may be silent for a long
	// time while it fetches a model itself.
	stallLimit = 5 * time.Minute
	// maxSize bounds a file whose size is not known beforehand.
	maxSize = 4 << 30
)

// Progress is told how many bytes of a named file have arrived; total is 0 or less when unknown.
type Progress func(name string, done, total int64)

// Report calls p unless it is nil.
func (p Progress) Report(name string, done, total int64) {
	if p != nil {
		p(name, done, total)
	}
}

// Request describes a file to fetch.
type Request struct {
	// Name is how messages and progress bars call the file.
	Name   string
	URL    string
	Header http.Header
	Want   Content
	// Progress may be nil.
	Progress Progress
}

// File makes sure that dest holds the wanted content, fetching it if it is absent or damaged.
func File(ctx context.Context, req Request, dest string) error {
	return Ensure(ctx, dest, req.Want.Matches, func() error {
		if err := Retry(ctx, func() error { return fetch(ctx, req, dest) }); err != nil {
			return fmt.Errorf("download %s from %s: %w", req.Name, Host(req.URL), err)
		}
		return nil
	})
}

// fetch makes one attempt. What has arrived stays beside dest for the next one, unless it proves corrupt.
func fetch(ctx context.Context, req Request, dest string) error {
	part := dest + ".part"
	if err := transfer(ctx, req, part); err != nil {
		return err
	}
	if err := req.Want.Check(part); err != nil {
		return errors.Join(fmt.Errorf("the download is corrupt and was discarded: %w", err), os.Remove(part))
	}
	return robustio.Rename(part, dest)
}

// Ensure calls create unless path is present. Processes that want the same path take turns, so only the first creates it.
func Ensure(ctx context.Context, path string, present func(path string) bool, create func() error) error {
	if present(path) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if present(path) {
		return nil
	}
	return create()
}

// Host returns the host of a URL: the part that is safe and useful to print.
func Host(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "a malformed address"
	}
	return u.Host
}

// Unreachable words the failure of an HTTP request without its URL, which may be signed.
func Unreachable(err error) error {
	if ue, ok := errors.AsType[*url.Error](err); ok {
		err = ue.Err
	}
	return fmt.Errorf("cannot connect, so check the network: %w", err)
}

// transfer adds to part the bytes that it lacks.
func transfer(ctx context.Context, req Request, part string) error {
	f, err := os.OpenFile(part, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer f.Close()
	have, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallLimit, func() { cancel(fmt.Errorf("nothing arrived for %s", stallLimit)) })
	defer stall.Stop()

	resp, err := get(ctx, req, have)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusPartialContent:
	case http.StatusRequestedRangeNotSatisfiable:
		return nil // nothing is left to fetch; the hash will tell whether that is true
	case http.StatusOK:
		have = 0
		if _, err := f.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if err := f.Truncate(0); err != nil {
			return err
		}
	default:
		return Refusal(resp)
	}

	total, limit := req.Want.Size, req.Want.Size+1
	if total == 0 {
		limit = maxSize
		if resp.ContentLength >= 0 {
			total = have + resp.ContentLength
		}
	}
	body := io.LimitReader(resp.Body, limit-have)
	_, err = io.Copy(io.MultiWriter(f, onWrite(func(n int) {
		stall.Reset(stallLimit)
		have += int64(n)
		req.Progress.Report(req.Name, have, total)
	})), body)
	if err != nil {
		return fmt.Errorf("the transfer broke off and will go on from there next time: %w", err)
	}
	return f.Sync()
}

func get(ctx context.Context, req Request, from int64) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, req.URL, nil)
	if err != nil {
		return nil, err
	}
	if req.Header != nil {
		r.Header = req.Header.Clone()
	}
	if from > 0 {
		r.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	resp, err := http.DefaultClient.Do(r)
	if err != nil {
		return nil, Unreachable(err)
	}
	return resp, nil
}

type onWrite func(n int)

func (f onWrite) Write(p []byte) (int, error) {
	f(len(p))
	return len(p), nil
}
