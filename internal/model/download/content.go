package download

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"
)

// Content identifies a file.
type Content struct {
	// Digest is "sha256:HEX", or "git:HEX" for a Git object id, which is all that a hub tells of its
	// small files.
	Digest string `json:"digest"`
	// Size is 0 when unknown.
	Size int64 `json:"size"`
}

// Check returns an error unless the file at path has this content.
func (c Content) Check(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	scheme, _, _ := strings.Cut(c.Digest, ":")
	h := sha256.New()
	if scheme == "git" {
		h = sha1.New()
		fmt.Fprintf(h, "blob %d\x00", info.Size())
	}
	if _, err := io.Copy(h, f); err != nil {
		return err
	}
	if got := fmt.Sprintf("%s:%x", scheme, h.Sum(nil)); got != c.Digest {
		return fmt.Errorf("its hash is %s, not %s", got, c.Digest)
	}
	return nil
}

// Matches reports whether the file at path has this content.
func (c Content) Matches(path string) bool { return c.Check(path) == nil }
