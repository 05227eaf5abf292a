// Package fetch gets pages politely: it says who it is, obeys robots.txt, keeps one pace for a host
// across all runs and workers, and tries again only what can pass. It stores each response as served.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"factflow/internal/host/guard"
	"factflow/internal/source/page"
	"factflow/storage"
)

// BodyKind is the kind of an artifact that holds a source's bytes as they were served or saved.
const BodyKind = "snapshot/1"

const (
	agentName     = "Factflow"
	mostRedirects = 10
	attempts      = 3
	// mostRefusals in a row from one host, and it is left alone for as long as the Client lives.
	mostRefusals = 5
)

var errMalformed = errors.New("it is not an http or https URL")

// Options are the settings of one source's requests.
type Options struct {
	// Contact tells a site's operators whom to write to.
	Contact string
	// Delay, if set, replaces the delay between requests that robots.txt asks for.
	Delay *time.Duration
	// API says that the source is a service made for programs, to which robots.txt does not speak.
	API bool
	// Mirrors are tried in order.
	Mirrors     []Mirror
	Credentials Address
	// Getenv gives the variables that hold the credentials.
	Getenv func(string) string
	// Guard, if set, makes every connection but those to the mirrors, which are the operator's own.
	Guard *guard.Guard
}

// Response is the record of one answer.
type Response struct {
	// URL is the page that answered, after redirects. ServedFrom is set if a mirror stood in for it.
	URL        string `json:"url"`
	ServedFrom string `json:"served_from,omitempty"`

	At           time.Time   `json:"at"`
	Status       int         `json:"status"`
	ContentType  string      `json:"content_type,omitempty"`
	ETag         string      `json:"etag,omitempty"`
	LastModified string      `json:"last_modified,omitempty"`
	Expires      time.Time   `json:"expires,omitzero"`
	Body         storage.Ref `json:"body,omitzero"`

	location   string
	retryAfter time.Duration
}

// Fault is why a page could not be had. Any other error from a Client is Factflow's own, such as a
// store that is down.
type Fault struct{ error }

func (f Fault) Unwrap() error { return f.error }

// IsFault reports whether err is or wraps a Fault.
func IsFault(err error) bool {
	_, is := errors.AsType[Fault](err)
	return is
}

func faultf(format string, args ...any) error { return Fault{fmt.Errorf(format, args...)} }

// Client is not for concurrent use.
type Client struct {
	opts  Options
	store storage.Store
	http  *http.Client
	hosts map[string]*host
	// secret is set if the credentials are a stand-in.
	secret *secretURL
}

// host is what a Client has learnt of one site.
type host struct {
	pace     pace
	robots   *rules
	refusals int
	// down is the fault that all further requests get without being sent.
	down error
}

// New returns a Client that keeps its responses, and its turns at each host, in the store.
func New(store storage.Store, opts Options) *Client {
	transport := http.DefaultTransport
	if opts.Guard != nil {
		transport = guarded{opts.Mirrors, opts.Guard.Transport()}
	}
	return &Client{opts: opts, store: store, hosts: map[string]*host{}, secret: secretOf(opts), http: &http.Client{
		Transport: transport, Timeout: requestLimit,
		// Each hop has to pass robots.txt and wait for its turn.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Get asks for a page, on the condition that it differs from known, which may be zero. Unless the status
// is 200 or 304, the error is a Fault.
func (c *Client) Get(ctx context.Context, address string, known Response) (Response, error) {
	if c.secret != nil {
		return c.getSecret(ctx, address, known)
	}
	return c.get(ctx, address, known)
}

func (c *Client) get(ctx context.Context, address string, known Response) (Response, error) {
	resp, err := c.follow(ctx, address, known, !c.opts.API)
	switch {
	case err != nil:
		return resp, err
	case resp.Status == http.StatusOK, resp.Status == http.StatusNotModified && known.Body.Digest != "":
		if isHomePage(resp.URL) && !isHomePage(address) && parsed(resp.URL).Host == parsed(address).Host {
			return resp, faultf("it redirects to the site's home page, so it is probably gone")
		}
		return resp, nil
	}
	return resp, statusFault(resp.Status)
}

func statusFault(status int) error {
	return faultf("the server answered %d %s", status, http.StatusText(status))
}

// Locate returns the URL that a request for address goes to, which is a mirror's if there is one.
func (c *Client) Locate(address string) string {
	for _, m := range c.opts.Mirrors {
		if moved, ok := rebase(address, m.Origin, m.base()); ok {
			return moved
		}
	}
	return address
}

// canonical is the reverse of Locate.
func (c *Client) canonical(address string) string {
	for _, m := range c.opts.Mirrors {
		if moved, ok := rebase(address, m.base(), m.Origin); ok {
			return moved
		}
	}
	return address
}

func (c *Client) follow(ctx context.Context, address string, known Response, obeyRobots bool) (Response, error) {
	for hop := range mostRedirects + 1 {
		u, err := url.Parse(c.Locate(address))
		if err != nil || !page.IsWeb(u) {
			return Response{}, Fault{errMalformed}
		}
		if obeyRobots {
			if err := c.mayFetch(ctx, u); err != nil {
				return Response{}, err
			}
		}
		validators := known
		if known.URL != Public(address) {
			validators = Response{} // they belong to the page at the end of the redirects
		}
		resp, err := c.requestWithRetries(ctx, u, validators)
		resp.URL = Public(address)
		if u.String() != address {
			resp.ServedFrom = Public(u.String())
		}
		if err != nil || resp.location == "" {
			return resp, err
		}
		next, err := u.Parse(resp.location)
		if err != nil {
			return resp, faultf("redirect %d leads to a malformed URL", hop+1)
		}
		next.Fragment = ""
		address = next.String()
		if resp.ServedFrom != "" {
			address = c.canonical(address)
		}
	}
	return Response{}, faultf("it redirects more than %d times", mostRedirects)
}

// requestWithRetries makes a request in its turn, and again after a failure that can pass.
func (c *Client) requestWithRetries(ctx context.Context, u *url.URL, known Response) (Response, error) {
	h := c.host(u)
	if h.down != nil {
		return Response{}, h.down
	}
	for attempt := 1; ; attempt++ {
		if err := h.pace.wait(ctx, c.Delay(u.String())); err != nil {
			return Response{}, err
		}
		resp, err := c.request(ctx, u, known)
		if err != nil && !IsFault(err) {
			return resp, err
		}
		again := isTransient(resp.Status, err)
		if again && (attempt < attempts || resp.retryAfter > 0) {
			if err := h.pace.holdFor(ctx, max(resp.retryAfter, time.Duration(attempt)*backOff)); err != nil {
				return resp, err
			}
		}
		if again && attempt < attempts {
			continue
		}

		h.refusals++
		if !again && resp.Status != http.StatusForbidden {
			h.refusals = 0
		} else if h.refusals == mostRefusals {
			h.down = faultf("not asked, since %s failed or refused %d requests in a row", u.Host, mostRefusals)
		}
		return resp, err
	}
}

func (c *Client) host(u *url.URL) *host {
	site := u.Scheme + "://" + u.Host
	if c.hosts[site] == nil {
		c.hosts[site] = &host{pace: pace{store: c.store, host: u.Host}}
	}
	return c.hosts[site]
}

func isHomePage(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.RawQuery == "" && (u.Path == "" || u.Path == "/" || u.Path == "/index.html")
}
