// Package storage keeps what runs read and write. A Store holds objects that never change once made.
// Artifacts are objects named by the SHA-256 of their content; records are objects with a name that
// the caller chooses.
package storage

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"
	"unicode"
)

// Store is a back end. Every method is safe for concurrent use, also between processes, and may be
// retried. Names are slash-separated paths without "." or ".." elements, colons, backslashes or control
// characters, and do not begin with a dot. No object may be named as the folder of another.
//
// Only this package implements Store, so that it can gain methods.
type Store interface {
	// Create makes the object from the size bytes of r unless it exists, in which case the error is
	// fs.ErrExist. The object appears whole or not at all, and of several racing calls one succeeds.
	// It is an error for r to hold more bytes than size, or fewer.
	Create(ctx context.Context, name string, r io.Reader, size int64) error
	// Open reads an object. The error for a missing one is fs.ErrNotExist.
	Open(ctx context.Context, name string) (io.ReadCloser, error)
	// Has reports whether the object exists.
	Has(ctx context.Context, name string) (bool, error)
	// List returns, sorted, the names of all objects under prefix, which ends in a slash.
	List(ctx context.Context, prefix string) ([]string, error)
	// Children returns, sorted, the objects and the folders that lie directly under prefix, which ends in a slash, as the
	// name of a folder does. A folder may be there although nothing is left in it.
	Children(ctx context.Context, prefix string) ([]string, error)
	// Objects returns all objects, sorted by name.
	Objects(ctx context.Context) ([]Object, error)
	// Remove deletes an object that Objects returned, unless it has been renewed since or is gone. On Windows, an
	// artifact also stays while a process has it mapped into memory.
	Remove(ctx context.Context, o Object) (removed bool, err error)
	// Probe tries a write, and leaves no object behind. It fails on a disk or in a bucket that is full.
	Probe(ctx context.Context) error
	// String says where the store is, without credentials.
	String() string

	// renew is Has, and makes an object that is older than RenewAfter new again.
	renew(ctx context.Context, name string) (bool, error)
	// replace is Create for a name that may be taken. A reader sees the old object or the new one.
	replace(ctx context.Context, name string, r io.Reader, size int64) error
}

// Object describes one that is stored.
type Object struct {
	Name string
	Size int64
	// Modified is when it was made or, to within RenewAfter, last found by Put or Exists.
	Modified time.Time
}

// RenewAfter is how old an artifact must be for its reuse to be noted.
const RenewAfter = 10 * time.Minute

// S3 says which service holds a store that is named s3://.
type S3 struct {
	// Endpoint is the URL of MinIO or another S3 service; empty means Amazon's.
	Endpoint, Region string
}

// Open returns the store at location, a folder or s3://bucket/prefix, creating it if need be.
func Open(ctx context.Context, location string, service S3) (Store, error) {
	if path, ok := strings.CutPrefix(location, "s3://"); ok {
		return openS3(ctx, path, service.Endpoint, service.Region)
	}
	if strings.Contains(location, "://") {
		return nil, fmt.Errorf("the store %q is neither a folder nor s3://bucket/prefix", location)
	}
	return openFolder(location)
}

// ReadObject returns all of an object's bytes.
func ReadObject(ctx context.Context, s Store, name string) ([]byte, error) {
	r, err := s.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

// Delete removes an object however new it is. One that is missing is no error.
func Delete(ctx context.Context, s Store, name string) error {
	_, err := s.Remove(ctx, Object{Name: name, Modified: time.Now().AddDate(100, 0, 0)})
	return err
}

// Replace puts the size bytes of r in the place of an object, in one step. It is only for mending one that is damaged.
func Replace(ctx context.Context, s Store, name string, r io.Reader, size int64) error {
	return s.replace(ctx, name, r, size)
}

func checkName(name string) error {
	if !fs.ValidPath(name) || name[0] == '.' || strings.ContainsAny(name, `\:`) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%q is not an object name: %w", name, fs.ErrInvalid)
	}
	return nil
}

func checkPrefix(prefix string) error {
	dir, ok := strings.CutSuffix(prefix, "/")
	if !ok {
		return fmt.Errorf("the prefix %q does not end in a slash: %w", prefix, fs.ErrInvalid)
	}
	return checkName(dir)
}

func byName(a, b Object) int { return strings.Compare(a.Name, b.Name) }
