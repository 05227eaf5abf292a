package storage

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"math"
	"os"
	"regexp"
)

// ErrDamaged means that stored bytes no longer match their hash.
var ErrDamaged = errors.New("its content does not match its hash")

// Damaged returns the ErrDamaged of an object, which names it and the remedy.
func Damaged(s Store, name string) error {
	return fmt.Errorf("%s in %s is damaged: %w; `factflow store repair` mends it", name, s, ErrDamaged)
}

// Ref points to an artifact. Workflows pass Refs, never content.
type Ref struct {
	// Digest is "sha256:" and the content's hash in hexadecimal.
	Digest string `json:"digest"`
	Size   int64  `json:"size"`
	// Kind names the content's format and its version, such as "results/1".
	Kind string `json:"kind"`
}

// Digest returns the digest that a Ref to data would have.
func Digest(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }

var digestForm = regexp.MustCompile(`^sha256:([0-9a-f]{2})([0-9a-f]{62})$`)

// ArtifactName returns the name of the object that has the content with that digest.
func ArtifactName(digest string) (string, error) {
	m := digestForm.FindStringSubmatch(digest)
	if m == nil {
		return "", fmt.Errorf("%q is not a SHA-256 digest: %w", digest, fs.ErrInvalid)
	}
	return "artifacts/" + m[1] + "/" + m[1] + m[2], nil
}

// Put stores data as an artifact. Storing the same bytes again changes nothing, except that it mends a small artifact that is damaged.
func Put(ctx context.Context, s Store, kind string, data []byte) (Ref, error) {
	ref := Ref{Digest: Digest(data), Size: int64(len(data)), Kind: kind}
	return ref, put(ctx, s, ref, bytes.NewReader(data))
}

// PutFile is Put for content too large to hold in memory. It fails if f changes meanwhile.
func PutFile(ctx context.Context, s Store, kind string, f io.ReadSeeker) (Ref, error) {
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return Ref{}, err
	}
	h := sha256.New()
	size, err := io.Copy(h, f)
	if err != nil {
		return Ref{}, err
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return Ref{}, err
	}
	ref := Ref{Digest: fmt.Sprintf("sha256:%x", h.Sum(nil)), Size: size, Kind: kind}
	return ref, put(ctx, s, ref, &verifiedFile{verify(f, ref, fmt.Errorf("the file being stored has changed: %w", ErrDamaged)), f})
}

// PutPath is PutFile for a file on disk.
func PutPath(ctx context.Context, s Store, kind, path string) (Ref, error) {
	f, err := os.Open(path)
	if err != nil {
		return Ref{}, err
	}
	defer f.Close()
	return PutFile(ctx, s, kind, f)
}

func put(ctx context.Context, s Store, ref Ref, r io.Reader) error {
	name, err := ArtifactName(ref.Digest)
	if err != nil {
		return err
	}
	exists, err := s.renew(ctx, name)
	if err != nil {
		return err
	}
	// Reading a small artifact costs little. Some, such as the decision layer, are shared by many runs, which would all fail on it.
	const small = 256 << 10 // bytes
	if ref.Size <= small {
		ctx = Verifying(ctx)
	}
	if exists && failsVerifying(ctx, s, ref) {
		return s.replace(ctx, name, r, ref.Size)
	}
	if exists {
		return nil
	}
	if err := s.Create(ctx, name, r, ref.Size); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Exists reports whether the store has the artifact, without reading it unless ctx is Verifying. Since the caller is about to
// rely on it, it counts as new again, which keeps a prune from it.
func Exists(ctx context.Context, s Store, ref Ref) (bool, error) {
	name, err := ArtifactName(ref.Digest)
	if err != nil {
		return false, err
	}
	exists, err := s.renew(ctx, name)
	return exists && !failsVerifying(ctx, s, ref), err
}

// Get returns an artifact's content, or ErrDamaged.
func Get(ctx context.Context, s Store, ref Ref) ([]byte, error) {
	r, err := Read(ctx, s, ref)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return data, nil
}

// Find is Get for one who knows only the digest.
func Find(ctx context.Context, s Store, digest string) ([]byte, error) {
	return Get(ctx, s, Ref{Digest: digest, Size: math.MaxInt64})
}

// Read streams an artifact. A damaged one ends in ErrDamaged, before its last bytes are handed over.
func Read(ctx context.Context, s Store, ref Ref) (io.ReadCloser, error) {
	name, err := ArtifactName(ref.Digest)
	if err != nil {
		return nil, err
	}
	r, err := s.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{verify(r, ref, Damaged(s, name)), r}, nil
}

type verifier struct {
	r   io.Reader
	ref Ref
	// mismatch is the error for content that is not the Ref's.
	mismatch error
	hash     hash.Hash
	read     int64
}

func verify(r io.Reader, ref Ref, mismatch error) *verifier {
	return &verifier{r: r, ref: ref, mismatch: mismatch, hash: sha256.New()}
}

func (v *verifier) Read(p []byte) (int, error) {
	n, err := v.r.Read(p)
	v.hash.Write(p[:n])
	v.read += int64(n)
	if ended := v.read >= v.ref.Size || err == io.EOF; ended && fmt.Sprintf("sha256:%x", v.hash.Sum(nil)) != v.ref.Digest {
		return 0, v.mismatch
	}
	return n, err
}

// verifiedFile is a verifier that can start again, for a write that has to be repeated.
type verifiedFile struct {
	*verifier
	file io.Seeker
}

// Seek goes only to the start.
func (v *verifiedFile) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekStart {
		return 0, errors.ErrUnsupported
	}
	v.hash.Reset()
	v.read = 0
	return v.file.Seek(0, io.SeekStart)
}
