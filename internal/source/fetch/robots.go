package fetch

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/temoto/robotstxt"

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

const robotsLog store.Log[Response] = "robots/1"

// mayFetch returns a Fault if the site's robots.txt forbids u, or cannot be had.
func (c *Client) mayFetch(ctx context.Context, u *url.URL) error {
	h := c.host(u)
	if h.robots == nil && h.down == nil {
		var err error
		h.robots, err = c.loadRobots(ctx, u.Scheme+"://"+u.Host+"/robots.txt")
		if IsFault(err) {
			h.down = err
		} else if err != nil {
			return err
		}
	}
	if h.robots == nil {
		return h.down
	}
	if !h.robots.Test(u.RequestURI()) {
		return faultf("the site's robots.txt forbids it")
	}
	return nil
}

func (c *Client) loadRobots(ctx context.Context, address string) (*robotstxt.Group, error) {
	resp, found, err := robotsLog.Last(ctx, c.store, c.LogKey(address))
	if err != nil {
		return nil, err
	}
	if !found || time.Since(resp.At) > robotsLife {
		resp, err = c.follow(ctx, address, Response{}, false)
		if err != nil {
			return nil, err
		}
		if isTransient(resp.Status, nil) {
			return nil, faultf("robots.txt, which has to be read first, cannot be: %w", statusFault(resp.Status))
		}
		if err := robotsLog.Append(ctx, c.store, c.LogKey(address), resp); err != nil {
			return nil, err
		}
	}
	if resp.Status != http.StatusOK {
		return &robotstxt.Group{}, nil // a site without the file has no rules
	}
	body, err := storage.Get(ctx, c.store, resp.Body)
	if err != nil {
		return nil, err
	}
	return parseRobots(body[:min(len(body), robotsSize)]), nil
}

// parseRobots gives the library only the lines that it understands, since it drops a whole file for one
// that it does not, and the rules would go unobeyed.
func parseRobots(body []byte) *robotstxt.Group {
	var kept []string
	isBreak := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(string(body), "\uFEFF"), isBreak) {
		isAgent := strings.HasPrefix(strings.ToLower(strings.TrimSpace(line)), "user-agent")
		if _, err := robotstxt.FromString("User-agent: *\n" + line + "\n"); err == nil && (isAgent || len(kept) > 0) {
			kept = append(kept, line)
		}
	}
	data, err := robotstxt.FromString(strings.Join(kept, "\n"))
	if err != nil {
		return &robotstxt.Group{}
	}
	return data.FindGroup(agentName)
}

// Delay returns the time to keep between requests to the host of address, as far as it is known yet.
func (c *Client) Delay(address string) time.Duration {
	u, err := url.Parse(c.Locate(address))
	if err != nil {
		return 0
	}
	delay := defaultDelay
	if name := u.Hostname(); name == "localhost" || net.ParseIP(name).IsLoopback() {
		delay = 0
	}
	if rules := c.host(u).robots; rules != nil && rules.CrawlDelay > 0 {
		delay = rules.CrawlDelay
	}
	switch {
	case c.opts.Delay == nil:
		return delay
	case strings.HasSuffix(strings.ToLower(u.Hostname()), ".gov"):
		return max(delay, *c.opts.Delay) // an agency's own site is nobody's mirror
	}
	return *c.opts.Delay
}
