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

// valuePrefix starts each of Factflow's stored JSON values. Other artifacts refer to nothing.
const valuePrefix = `{"format":"`

var digestInText = regexp.MustCompile(`sha256:[0-9a-f]{64}`)

// marks are the digests that can be reached from some roots. Any digest in a stored JSON value counts
// as a reference, so a new field or format cannot be overlooked.
type marks struct {
	store storage.Store
	found map[string]bool
}

// add marks what data names, and all that this leads to.
func (m marks) add(ctx context.Context, data []byte) error {
	for pending := m.markNew(data); len(pending) > 0; {
		digest := pending[len(pending)-1]
		data, err := m.readValue(ctx, digest)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // not every digest is an artifact's
			return err
		}
		pending = append(pending[:len(pending)-1], m.markNew(data)...)
	}
	return nil
}

// markNew marks the digests in data, and returns those that were not marked before.
func (m marks) markNew(data []byte) (digests []string) {
	for _, match := range digestInText.FindAll(data, -1) {
		if digest := string(match); !m.found[digest] {
			m.found[digest] = true
			digests = append(digests, digest)
		}
	}
	return digests
}

// readValue returns an artifact if it is one of Factflow's JSON values, and else nothing.
func (m marks) readValue(ctx context.Context, digest string) ([]byte, error) {
	name, _ := storage.ArtifactName(digest) // digestInText has the right form
	object, err := m.store.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer object.Close()
	r := bufio.NewReader(object)
	start, err := r.Peek(len(valuePrefix))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(start) != valuePrefix {
		return nil, nil
	}
	data, err := io.ReadAll(r)
	if err == nil && storage.Digest(data) != digest {
		return nil, errors.New(name + " is damaged, so what it needs cannot be told; see `factflow store check`")
	}
	return data, err
}
