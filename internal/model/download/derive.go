package download

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// sealFile holds the checksum of the other files in a sealed folder.
const sealFile = "checksum"

// Derive makes sure that dir holds the files that build writes, which are made from downloads: an
// unpacked library or a graph. The folder appears whole or not at all, and is made again if its files
// have changed since.
func Derive(ctx context.Context, dir string, build func(dir string) error) error {
	return Ensure(ctx, dir, Intact, func() error { return buildSealed(dir, build) })
}

func buildSealed(dir string, build func(dir string) error) error {
	part := dir + ".part"
	for _, stale := range []string{dir, part} {
		if err := os.RemoveAll(stale); err != nil {
			return err
		}
	}
	if err := os.Mkdir(part, 0o750); err != nil {
		return err
	}
	defer os.RemoveAll(part)
	if err := build(part); err != nil {
		return err
	}
	sum, err := checksum(part)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(part, sealFile), []byte(sum), 0o600); err != nil {
		return err
	}
	return robustio.Rename(part, dir) // on Windows it waits for a virus scanner to close the new files
}

// Intact reports whether Derive made dir and nothing in it has changed.
func Intact(dir string) bool {
	want, err := os.ReadFile(filepath.Join(dir, sealFile))
	if err != nil {
		return false
	}
	got, err := checksum(dir)
	return err == nil && got == string(want)
}

// checksum guards against accidents only, and runs at every start, so it is a quick CRC.
func checksum(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	h := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	for _, e := range entries {
		if e.Name() == sealFile {
			continue
		}
		f, err := os.Open(filepath.Join(dir, e.Name()))
		if err != nil {
			return "", err
		}
		_, err = io.Copy(h, f)
		f.Close()
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("crc32c:%08x\n", h.Sum32()), nil
}
