package fetch

import (
	"bytes"
	"context"
	"net"
	"net/url"
	"strings"
	"time"

	"factflow/internal/store"
	"factflow/storage"
)

const (
	// robotsLife is how long a robots.txt is trusted, and robotsSize how much of it is read, both after
	// RFC 9309.
	robotsLife = 24 * time.Hour
	robotsSize = 512 << 10
	// defaultDelay is kept between the requests to a host that names none.
	defaultDelay = time.Second
)

const robotsPath = "/robots.txt"

const robotsLog store.Log[Response] = "robots/1"

// mayFetch returns a Fault if the site's robots.txt forbids u, or cannot be had.
func (c *Client) mayFetch(ctx context.Context, u *url.URL) error {
	h := c.host(u)
	if h.robots == nil && h.down == nil {
		var err error
		h.robots, err = c.loadRobots(ctx, u.Scheme+"://"+u.Host+robotsPath)
		if IsFault(err) {
			h.down = err
		} else if err != nil {
			return err
		}
	}
	if h.robots == nil {
		return h.down
	}
	if !h.robots.allows(u) {
		return faultf("the site's robots.txt forbids it")
	}
	return nil
}

// loadRobots returns a site's rules. After a server's error or no answer, nothing may be fetched, and the error is a Fault.
func (c *Client) loadRobots(ctx context.Context, address string) (*rules, error) {
	resp, found, err := robotsLog.Last(ctx, c.store, c.LogKey(address))
	if err != nil {
		return nil, err
	}
	if !found || time.Since(resp.At) > robotsLife {
		resp, err = c.follow(ctx, address, Response{}, false)
		if err != nil {
			return nil, err
		}
		if resp.Status/100 == 5 {
			return nil, faultf("robots.txt, which has to be read first, cannot be: %w", statusFault(resp.Status))
		}
		if isTransient(resp.Status, nil) {
			return &rules{}, nil // not remembered, so that the next crawl asks again
		}
		if err := robotsLog.Append(ctx, c.store, c.LogKey(address), resp); err != nil {
			return nil, err
		}
	}
	if resp.Status/100 != 2 {
		return &rules{}, nil // a site without the file has no rules
	}
	body, err := storage.Get(ctx, c.store, resp.Body)
	if err != nil {
		return nil, err
	}
	if len(body) > robotsSize {
		body = body[:bytes.LastIndexAny(body[:robotsSize], "\r\n")+1] // half a pattern would match more than the whole
	}
	return parseRules(string(body)), nil
}

// Delay returns the time to keep between requests to the host of address, as far as it is known yet.
func (c *Client) Delay(address string) time.Duration {
	if c.secret != nil && c.secret.whole != nil {
		address = c.secret.locate(address)
	}
	u, err := url.Parse(c.Locate(address))
	if err != nil {
		return 0
	}
	delay := defaultDelay
	if name := u.Hostname(); name == "localhost" || net.ParseIP(name).IsLoopback() {
		delay = 0
	}
	if robots := c.host(u).robots; robots != nil && robots.crawlDelay > 0 {
		delay = robots.crawlDelay
	}
	switch {
	case c.opts.Delay == nil:
		return delay
	case strings.HasSuffix(strings.ToLower(u.Hostname()), ".gov"):
		return max(delay, *c.opts.Delay) // an agency's own site is nobody's mirror
	}
	return *c.opts.Delay
}
