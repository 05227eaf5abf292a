package storage

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// folder keeps each object in a file. It needs a file system with hard links.
type folder struct{ root string }

// staging holds files that are still being written.
const staging = ".staging"

func openFolder(root string) (Store, error) {
	if err := os.MkdirAll(filepath.Join(root, staging), 0o750); err != nil {
		return nil, fmt.Errorf("open the store: %w", err)
	}
	f := folder{root}
	f.sweep()
	return f, nil
}

// sweep removes what killed writers left behind. It is housekeeping, so failures do not matter.
func (f folder) sweep() {
	entries, _ := os.ReadDir(f.path(staging))
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.Remove(filepath.Join(f.path(staging), e.Name()))
		}
	}
}

func (f folder) Create(ctx context.Context, name string, r io.Reader, size int64) error {
	return f.write(ctx, name, r, size, os.Link) // unlike a rename, a link refuses to replace what is there
}

func (f folder) replace(ctx context.Context, name string, r io.Reader, size int64) error {
	return f.write(ctx, name, r, size, robustio.Rename)
}

// write fills a draft, which publish then gives the object's path.
func (f folder) write(ctx context.Context, name string, r io.Reader, size int64, publish func(draft, path string) error) error {
	if err := errors.Join(ctx.Err(), checkName(name), checkFileName(name)); err != nil {
		return err
	}
	tmp, err := os.CreateTemp(f.path(staging), "")
	if err != nil {
		return err
	}
	defer os.Remove(tmp.Name())
	n, err := io.Copy(tmp, r)
	if err == nil && n != size {
		err = fmt.Errorf("got %d bytes of %d", n, size)
	}
	if err := errors.Join(err, tmp.Sync(), tmp.Close()); err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o750); err != nil {
		return err
	}
	return publish(tmp.Name(), f.path(name))
}

func (f folder) Probe(context.Context) error { return ProbeFolder(f.path(staging)) }

// ProbeFolder tries to write a file in dir, and removes it.
func ProbeFolder(dir string) error {
	const size = 256 << 10 // bytes; a disk with less room than this fails the next check
	tmp, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return err
	}
	_, err = io.CopyN(tmp, rand.Reader, size) // zeros would take no room where the file system compresses
	return errors.Join(err, tmp.Close(), os.Remove(tmp.Name()))
}

func (f folder) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	has, err := f.Has(ctx, name)
	if err != nil {
		return nil, err
	}
	if !has {
		return nil, fmt.Errorf("read %s in %s: %w", name, f, fs.ErrNotExist)
	}
	return openShared(f.path(name))
}

func (f folder) Has(ctx context.Context, name string) (bool, error) {
	if err := errors.Join(ctx.Err(), checkName(name), checkFileName(name)); err != nil {
		return false, err
	}
	info, err := os.Stat(f.path(name))
	return err == nil && !info.IsDir(), unlessAbsent(err)
}

func (f folder) List(ctx context.Context, prefix string) ([]string, error) {
	if err := errors.Join(ctx.Err(), checkPrefix(prefix), checkFileName(prefix)); err != nil {
		return nil, err
	}
	var names []string
	err := fs.WalkDir(os.DirFS(f.root), prefix[:len(prefix)-1], func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && len(name) > len(prefix) {
			names = append(names, name)
		}
		return errors.Join(err, ctx.Err())
	})
	if unlessAbsent(err) != nil {
		return nil, err
	}
	slices.Sort(names)
	return names, nil
}

func (f folder) Children(ctx context.Context, prefix string) ([]string, error) {
	if err := errors.Join(ctx.Err(), checkPrefix(prefix), checkFileName(prefix)); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(f.path(prefix))
	var names []string
	for _, entry := range entries {
		name := prefix + entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return names, unlessAbsent(err)
}

func (f folder) Objects(ctx context.Context) (objects []Object, err error) {
	err = fs.WalkDir(os.DirFS(f.root), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || checkName(name) != nil || d.Name()[0] == '.' {
			return errors.Join(unlessAbsent(err), ctx.Err())
		}
		info, err := d.Info()
		if err != nil {
			return unlessAbsent(err)
		}
		objects = append(objects, Object{name, info.Size(), info.ModTime()})
		return ctx.Err()
	})
	slices.SortFunc(objects, byName)
	return objects, err
}

func (f folder) Remove(ctx context.Context, o Object) (bool, error) {
	if err := errors.Join(ctx.Err(), checkName(o.Name), checkFileName(o.Name)); err != nil {
		return false, err
	}
	defer f.lockAges()()
	info, err := os.Stat(f.path(o.Name))
	if err == nil && info.ModTime().After(o.Modified) {
		return false, nil
	}
	err = os.Remove(f.path(o.Name))
	if isMapped(err) && strings.HasPrefix(o.Name, "artifacts/") { // no other object is ever mapped
		return false, nil
	}
	return err == nil, unlessAbsent(err)
}

func (f folder) renew(ctx context.Context, name string) (bool, error) {
	if info, err := os.Stat(f.path(name)); err == nil && time.Since(info.ModTime()) > RenewAfter {
		defer f.lockAges()()
		_ = os.Chtimes(f.path(name), time.Time{}, time.Now()) // only its owner may, and then a prune's grace has to do
	}
	return f.Has(ctx, name)
}

// lockAges keeps an object from being renewed between Remove's look at its age and its removal. Where the file
// system has no locks, that moment stays open.
func (f folder) lockAges() (unlock func()) {
	lock := flock.New(f.path(".ages.lock"))
	_ = lock.Lock()
	return func() { _ = lock.Close() }
}

func checkFileName(name string) error {
	if !isFileName(name) {
		return fmt.Errorf("this system allows no file named %q; choose another name: %w", name, fs.ErrInvalid)
	}
	return nil
}

// unlessAbsent drops the error for a file that is not there, or whose path leads through a file.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return err
}

func (f folder) String() string { return f.root }

func (f folder) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }
