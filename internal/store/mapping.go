package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/edsrzf/mmap-go"

	"factflow/storage"
)

// Mapping is an artifact that is read from disk as it is needed. Data is valid while the Mapping is reachable.
type Mapping struct{ Data []byte }

// Map checks an artifact, which must not be empty, and maps it into memory. One that is not in a folder is
// copied to a temporary file first.
func Map(ctx context.Context, s storage.Store, ref storage.Ref) (*Mapping, error) {
	name, err := storage.ArtifactName(ref.Digest)
	if err != nil {
		return nil, err
	}
	object, err := s.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer object.Close()
	file, isFile := object.(*os.File)
	if !isFile {
		file, err = createScratch()
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if _, err := io.Copy(file, object); err != nil {
			return nil, err
		}
	}
	damaged := storage.Damaged(s, name)
	if info, err := file.Stat(); err == nil && info.Size() != ref.Size {
		return nil, damaged
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("map %s: %w", name, err)
	}
	if storage.Digest(data) != ref.Digest {
		return nil, errors.Join(damaged, data.Unmap())
	}
	m := &Mapping{data}
	runtime.AddCleanup(m, func(data mmap.MMap) { _ = data.Unmap() }, data)
	return m, nil
}
