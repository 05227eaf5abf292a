// Package upkeep checks a store, and frees what nothing in it needs.
package upkeep

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"regexp"

	"factflow/storage"
)

var digestInText = regexp.MustCompile(`sha256:[0-9a-f]{64}`)

// marks are the digests that can be reached from some roots. Any digest in a stored JSON value counts
// as a reference, so a new field or format cannot be overlooked.
type marks struct {
	store storage.Store
	found map[string]bool
}

// add marks what data names, and all that this leads to.
func (m marks) add(ctx context.Context, data []byte) error {
	for pending := m.fresh(data); len(pending) > 0; {
		digest := pending[len(pending)-1]
		data, err := m.readValue(ctx, digest)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // not every digest is an artifact's
			return err
		}
		pending = append(pending[:len(pending)-1], m.fresh(data)...)
	}
	return nil
}

func (m marks) fresh(data []byte) (digests []string) {
	for _, match := range digestInText.FindAll(data, -1) {
		if digest := string(match); !m.found[digest] {
			m.found[digest], digests = true, append(digests, digest)
		}
	}
	return digests
}

// readValue returns an artifact if it is one of Factflow's JSON values, and else nothing.
func (m marks) readValue(ctx context.Context, digest string) ([]byte, error) {
	const opening = `{"format":"`
	name, err := storage.ArtifactName(digest)
	if err != nil {
		return nil, err
	}
	object, err := m.store.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer object.Close()
	r := bufio.NewReader(object)
	if start, err := r.Peek(len(opening)); err != nil && !errors.Is(err, io.EOF) || string(start) != opening {
		return nil, ignoreEnd(err)
	}
	data, err := io.ReadAll(r)
	if err == nil && storage.Digest(data) != digest {
		err = errors.New(name + " is damaged, so what it needs cannot be told; see `factflow store check`")
	}
	return data, err
}

func ignoreEnd(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
