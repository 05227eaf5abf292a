package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// s3 keeps objects in a bucket of a service that honours If-None-Match on writes, as MinIO and
// Amazon S3 do.
type s3 struct {
	client *minio.Client
	bucket string
	prefix string // empty, or ends in a slash
	// probed is the Unix time of the last Probe that succeeded.
	probed atomic.Int64
}

func openS3(ctx context.Context, location, endpoint, region string) (Store, error) {
	location = strings.TrimRight(location, "/")
	if checkName(location) != nil {
		return nil, fmt.Errorf("the store %q is not of the form s3://bucket/prefix", "s3://"+location)
	}
	providers := []credentials.Provider{&credentials.EnvAWS{}, &credentials.FileAWSCredentials{}}
	if endpoint == "" {
		// Only Amazon's own service can be reached with a machine's role.
		endpoint = "https://s3.amazonaws.com"
		providers = append(providers, &credentials.IAM{})
	}
	u, err := url.Parse(endpoint)
	if err != nil || u.Host == "" || u.User != nil || strings.Trim(u.Path, "/") != "" || (u.Scheme != "http" && u.Scheme != "https") {
		return nil, errors.New("the S3 endpoint must be a URL without credentials or a path, such as http://localhost:9000")
	}
	client, err := minio.New(u.Host, &minio.Options{
		Creds: credentials.NewChainCredentials(providers), Secure: u.Scheme == "https", Region: region,
	})
	if err != nil {
		return nil, fmt.Errorf("the S3 endpoint %s: %w", endpoint, err)
	}

	s := &s3{client: client}
	s.bucket, s.prefix, _ = strings.Cut(location+"/", "/")
	exists, err := client.BucketExists(ctx, s.bucket)
	if err == nil && !exists {
		err = client.MakeBucket(ctx, s.bucket, minio.MakeBucketOptions{Region: region})
	}
	if err != nil && minio.ToErrorResponse(err).Code != minio.BucketAlreadyOwnedByYou {
		return nil, fmt.Errorf("open the store %s: %w (check FACTFLOW_S3_ENDPOINT, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY)", s, err)
	}
	return s, nil
}

func (s *s3) Create(ctx context.Context, name string, r io.Reader, size int64) error {
	// One request, so that the condition covers the whole write. It limits an object to 5 GiB.
	opts := minio.PutObjectOptions{DisableMultipart: true}
	opts.SetMatchETagExcept("*")
	return s.write(ctx, name, r, size, opts)
}

func (s *s3) replace(ctx context.Context, name string, r io.Reader, size int64) error {
	return s.write(ctx, name, r, size, minio.PutObjectOptions{DisableMultipart: true})
}

// write tries again after a conflict, if it can read r again. Amazon answers so while another request changes the
// same name, and says nothing of which of the two has won.
func (s *s3) write(ctx context.Context, name string, r io.Reader, size int64, opts minio.PutObjectOptions) error {
	const attempts = 8
	if err := checkName(name); err != nil {
		return err
	}
	r, err := rewindable(r, size)
	if err != nil {
		return s.translate("write", name, err)
	}
	seeker, canRewind := r.(io.Seeker)
	for attempt := 1; ; attempt++ {
		body, err := exactly(r, size)
		if err != nil {
			return s.translate("write", name, err)
		}
		_, err = s.client.PutObject(ctx, s.bucket, s.prefix+name, body, size, opts)
		if minio.ToErrorResponse(err).StatusCode != http.StatusConflict || !canRewind || attempt == attempts {
			return s.translate("write", name, err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(25 * time.Millisecond << attempt)):
		}
		if _, err := seeker.Seek(0, io.SeekStart); err != nil {
			return s.translate("write", name, err)
		}
	}
}

// rewindable reads a stream of a modest size into memory. It returns any other reader as it is.
func rewindable(r io.Reader, size int64) (io.Reader, error) {
	const mostInMemory = 16 << 20 // bytes
	if _, canRewind := r.(io.Seeker); canRewind || size > mostInMemory {
		return r, nil
	}
	data, err := io.ReadAll(io.LimitReader(r, size+1))
	return bytes.NewReader(data), err
}

// Probe writes under a name that no object can have. A success holds for a while, since a bucket may keep every version.
func (s *s3) Probe(ctx context.Context) error {
	const successLife = 30 * time.Second
	if time.Since(time.Unix(s.probed.Load(), 0)) < successLife {
		return nil
	}
	const name, content = ".probe", "Factflow can write here."
	_, err := s.client.PutObject(ctx, s.bucket, s.prefix+name, strings.NewReader(content), int64(len(content)), minio.PutObjectOptions{})
	if err != nil {
		return s.translate("write", name, err)
	}
	s.probed.Store(time.Now().Unix())
	return nil
}

func (s *s3) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	// Core asks at once; the plain client would report a missing object only on the first read.
	body, _, _, err := minio.Core{Client: s.client}.GetObject(ctx, s.bucket, s.prefix+name, minio.GetObjectOptions{})
	return body, s.translate("read", name, err)
}

func (s *s3) Has(ctx context.Context, name string) (bool, error) {
	modified, err := s.modified(ctx, name)
	return !modified.IsZero(), err
}

func (s *s3) List(ctx context.Context, prefix string) ([]string, error) {
	return s.list(ctx, prefix, true)
}

func (s *s3) Children(ctx context.Context, prefix string) ([]string, error) {
	return s.list(ctx, prefix, false)
}

func (s *s3) list(ctx context.Context, prefix string, recursive bool) ([]string, error) {
	if err := checkPrefix(prefix); err != nil {
		return nil, err
	}
	var names []string
	for object := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: s.prefix + prefix, Recursive: recursive}) {
		if object.Err != nil {
			return nil, s.translate("list", prefix, object.Err)
		}
		names = append(names, strings.TrimPrefix(object.Key, s.prefix))
	}
	slices.Sort(names)
	return names, ctx.Err()
}

func (s *s3) String() string {
	return fmt.Sprintf("s3://%s at %s", path.Join(s.bucket, s.prefix), s.client.EndpointURL().Host)
}

func (s *s3) Objects(ctx context.Context) (objects []Object, err error) {
	for object := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: s.prefix, Recursive: true}) {
		if object.Err != nil {
			return nil, s.translate("list", "everything", object.Err)
		}
		if name := strings.TrimPrefix(object.Key, s.prefix); checkName(name) == nil {
			objects = append(objects, Object{name, object.Size, object.LastModified})
		}
	}
	slices.SortFunc(objects, byName)
	return objects, ctx.Err()
}

func (s *s3) Remove(ctx context.Context, o Object) (bool, error) {
	modified, err := s.modified(ctx, o.Name)
	if err != nil || modified.IsZero() || modified.After(o.Modified) {
		return false, err
	}
	err = s.client.RemoveObject(ctx, s.bucket, s.prefix+o.Name, minio.RemoveObjectOptions{})
	return err == nil, s.translate("remove", o.Name, err)
}

// renew copies an object onto itself, which is the one way to give it a new time.
func (s *s3) renew(ctx context.Context, name string) (bool, error) {
	modified, err := s.modified(ctx, name)
	if err == nil && !modified.IsZero() && time.Since(modified) > RenewAfter {
		// A bucket that forbids it leaves a prune's grace to do.
		_, _ = s.client.CopyObject(ctx, minio.CopyDestOptions{Bucket: s.bucket, Object: s.prefix + name, ReplaceMetadata: true},
			minio.CopySrcOptions{Bucket: s.bucket, Object: s.prefix + name})
	}
	return !modified.IsZero(), err
}

// modified is zero for an object that does not exist.
func (s *s3) modified(ctx context.Context, name string) (time.Time, error) {
	if err := checkName(name); err != nil {
		return time.Time{}, err
	}
	info, err := s.client.StatObject(ctx, s.bucket, s.prefix+name, minio.StatObjectOptions{})
	err = s.translate("look for", name, err)
	if errors.Is(err, fs.ErrNotExist) {
		return time.Time{}, nil
	}
	return info.LastModified, err
}

// translate turns the service's answers into the errors that Store promises.
func (s *s3) translate(verb, name string, err error) error {
	if err == nil {
		return nil
	}
	switch minio.ToErrorResponse(err).Code {
	case minio.NoSuchKey:
		err = fs.ErrNotExist
	case minio.PreconditionFailed:
		err = fs.ErrExist
	}
	return fmt.Errorf("%s %s in %s: %w", verb, name, s, err)
}

// exactly returns a reader that fails unless r holds size bytes. Left alone, the S3 client would store
// the first size bytes of a longer stream.
func exactly(r io.Reader, size int64) (io.Reader, error) {
	if size < 0 {
		return nil, fmt.Errorf("the size %d is negative", size)
	}
	// A reader in memory stays as it is, since the client retries only what it can rewind.
	if memory, ok := r.(interface{ Len() int }); ok {
		if n := int64(memory.Len()); n != size {
			return nil, fmt.Errorf("got %d bytes of %d", n, size)
		}
		return r, nil
	}
	e := &exactReader{r: r, size: size}
	if size == 0 {
		return e, e.checkEnd() // the client never reads an empty body
	}
	return e, nil
}

type exactReader struct {
	r          io.Reader
	size, read int64
}

// Read holds the last bytes back until it has seen the end, so that a bad upload is never complete.
func (e *exactReader) Read(p []byte) (int, error) {
	if e.read == e.size {
		return 0, io.EOF
	}
	n, err := e.r.Read(p[:min(int64(len(p)), e.size-e.read)])
	e.read += int64(n)
	switch {
	case err == io.EOF && e.read < e.size:
		return 0, fmt.Errorf("got %d bytes of %d", e.read, e.size)
	case err == nil && e.read == e.size:
		if err := e.checkEnd(); err != nil {
			return 0, err
		}
	}
	return n, err
}

func (e *exactReader) checkEnd() error {
	extra, err := io.Copy(io.Discard, io.LimitReader(e.r, 1))
	if extra > 0 {
		return fmt.Errorf("got more than %d bytes", e.size)
	}
	return err
}
