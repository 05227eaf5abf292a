package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"factflow/internal/host/guard"
	"factflow/internal/host/version"
	"factflow/storage"
)

const (
	// MaxBody is the largest response, after decompression.
	MaxBody = 64 << 20
	// requestLimit covers a whole request, from connecting to the body's last byte.
	requestLimit = 2 * time.Minute
	backOff      = 500 * time.Millisecond
)

// permanent marks a Fault that another attempt would only repeat.
type permanent struct{ error }

// request makes one request and stores its body.
func (c *Client) request(ctx context.Context, u *url.URL, known Response) (Response, error) {
	req, err := c.newRequest(ctx, *u, known)
	if err != nil {
		return Response{}, Fault{permanent{err}}
	}
	answer, err := c.http.Do(req)
	if err != nil {
		return Response{}, networkFault(ctx, "cannot be reached", err)
	}
	defer answer.Body.Close()

	header := answer.Header
	resp := Response{
		At: time.Now().UTC(), Status: answer.StatusCode, ContentType: header.Get("Content-Type"),
		ETag: header.Get("ETag"), LastModified: header.Get("Last-Modified"), retryAfter: retryAfter(header.Get("Retry-After")),
	}
	resp.Expires, _ = http.ParseTime(header.Get("Expires")) // one that cannot be read has passed
	if resp.Status == http.StatusNotModified {
		return resp, nil
	}
	if resp.Status/100 == 3 {
		resp.location = header.Get("Location")
	}

	tooLarge := Fault{permanent{fmt.Errorf("it is larger than %d MiB", MaxBody>>20)}}
	if answer.ContentLength > MaxBody {
		return resp, tooLarge
	}
	body, err := io.ReadAll(io.LimitReader(answer.Body, MaxBody+1))
	if err != nil {
		return resp, networkFault(ctx, "broke off", err)
	}
	if len(body) > MaxBody {
		return resp, tooLarge
	}
	if c.secret != nil && u.Path != robotsPath {
		body = c.secret.body(resp.Status, body)
	}
	resp.Body, err = storage.Put(ctx, c.store, BodyKind, body)
	return resp, err
}

func (c *Client) newRequest(ctx context.Context, u url.URL, known Response) (*http.Request, error) {
	if c.secret != nil {
		c.secret.authorize(&u)
	}
	if err := c.opts.Credentials.authorize(&u, c.opts.Getenv); err != nil {
		return nil, err
	}
	for _, m := range c.opts.Mirrors {
		if err := m.authorize(&u, c.opts.Getenv); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, errMalformed
	}
	about := "checks claims against official sources"
	if c.opts.Contact != "" {
		about += "; " + c.opts.Contact
	}
	req.Header.Set("User-Agent", fmt.Sprintf("%s/%s (%s)", agentName, version.String(), about))
	if known.ETag != "" {
		req.Header.Set("If-None-Match", known.ETag)
	}
	if known.LastModified != "" {
		req.Header.Set("If-Modified-Since", known.LastModified)
	}
	return req, nil
}

// networkFault words err without the URL in it, which may hold credentials.
func networkFault(ctx context.Context, what string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if ue, ok := errors.AsType[*url.Error](err); ok {
		err = ue.Err
	}
	dns, _ := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if untrusted || errors.Is(err, guard.ErrPrivate) || (dns != nil && dns.IsNotFound) {
		err = permanent{err}
	}
	return faultf("it %s: %w", what, err)
}

// isTransient reports whether the same request might do better in a moment.
func isTransient(status int, err error) bool {
	if err != nil {
		_, final := errors.AsType[permanent](err)
		return !final
	}
	return slices.Contains([]int{
		http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusInternalServerError,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
	}, status)
}

// retryAfter reads the header's two forms: seconds, and a date.
func retryAfter(value string) time.Duration {
	const longest = 24 * time.Hour
	if seconds, err := strconv.Atoi(value); err == nil {
		return time.Duration(min(seconds, int(longest.Seconds()))) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return min(time.Until(at), longest)
	}
	return 0
}

// guarded sends what is not for a mirror through the guard.
type guarded struct {
	mirrors []Mirror
	guard   http.RoundTripper
}

func (g guarded) RoundTrip(r *http.Request) (*http.Response, error) {
	if slices.ContainsFunc(g.mirrors, func(m Mirror) bool { return m.serves(r.URL) }) {
		return http.DefaultTransport.RoundTrip(r)
	}
	return g.guard.RoundTrip(r)
}

// serves reports whether u is one of the mirror's pages or its robots.txt, and not something else on its host.
func (m Mirror) serves(u *url.URL) bool {
	base, err := url.Parse(m.base())
	return err == nil && base.Scheme == u.Scheme && base.Host == u.Host &&
		(u.Path == robotsPath || strings.HasPrefix(path.Clean("/"+u.Path)+"/", base.Path+"/"))
}

// LogKey returns the key under which answers from a URL are remembered. Guarded clients have keys of their
// own, so that they are never given what another has fetched from a private address. So has each secret URL, since
// a variable may come to hold another; only the hash of a key is stored.
func (c *Client) LogKey(address string) string {
	if c.secret != nil {
		return fmt.Sprint("secret ", c.secret.Secret, " ", c.secret.whole, " ", address)
	}
	if c.opts.Guard != nil {
		return "guarded " + address
	}
	return address
}
