package llm

import (
	"context"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	// mostTries is how often a request is sent to a busy server. After a timeout it is sent only once more.
	mostTries = 4
	// firstBackoff doubles with each try, unless the server says how long to wait. Beyond longestWait, the request is given up.
	firstBackoff, longestWait = 500 * time.Millisecond, 2 * time.Minute
	// mostOutages is how many requests in a row may be given up before a run stops asking.
	mostOutages = 3
)

// Client is a process's way to the server. It is safe for concurrent use.
type Client struct {
	Server
	// slots has an entry for each request that is under way or waiting to be tried again.
	slots    chan struct{}
	sessions *lru.Cache[string, *Session]
	backoff  time.Duration

	lock sync.Mutex
	// notBefore is when the server's last Retry-After ends. It holds for all requests.
	notBefore time.Time
}

// NewClient sends nothing yet.
func NewClient(server Server) *Client {
	sessions, _ := lru.New[string, *Session](1024) // it fails only for a size under one
	return &Client{Server: server, slots: make(chan struct{}, max(1, server.Concurrency)), sessions: sessions, backoff: firstBackoff}
}

// Session has the requests of one run. It is safe for concurrent use.
type Session struct {
	client *Client
	model  string

	lock    sync.Mutex
	dialect dialect
	sent    int
	// outages counts the requests in a row that were given up, and lastOutage is why the last one was.
	outages    int
	lastOutage error
}

// Session returns the one of a run, which asks the model of that name.
func (c *Client) Session(run, model string) *Session {
	fresh := &Session{client: c, model: model}
	known, found, _ := c.sessions.PeekOrAdd(run, fresh)
	if found {
		return known
	}
	return fresh
}

// chat returns the model's answer to two messages, and all the requests that it took.
func (s *Session) chat(ctx context.Context, system, user string) (content string, exchanges []Exchange, err error) {
	select {
	case s.client.slots <- struct{}{}:
		defer func() { <-s.client.slots }()
	case <-ctx.Done():
		return "", nil, ctx.Err()
	}
	for tries := 0; ; {
		d, err := s.admit(ctx)
		if err != nil {
			return "", exchanges, err
		}
		outcome := s.client.send(ctx, d.request(s.model, system, user), d)
		exchanges = append(exchanges, outcome.Exchange)
		if s.simplify(d, outcome.err) {
			continue
		}
		tries++
		again := is(outcome.err, busy) && tries < mostTries || is(outcome.err, timedOut) && tries == 1
		if !again || outcome.retryAfter > longestWait {
			s.note(outcome.err)
			return outcome.content, exchanges, outcome.err
		}
		if outcome.retryAfter > 0 {
			s.client.holdFor(outcome.retryAfter)
		} else {
			sleep(ctx, s.client.backoff<<(tries-1))
		}
	}
}

// admit waits until a request may be sent and counts it, or says why none will be.
func (s *Session) admit(ctx context.Context) (dialect, error) {
	sleep(ctx, s.client.held())
	s.lock.Lock()
	defer s.lock.Unlock()
	switch {
	case ctx.Err() != nil:
		return s.dialect, ctx.Err()
	case s.client.URL == "" || s.model == "":
		return s.dialect, fail(unusable, "the cpu worker lacks FACTFLOW_LLM_URL or FACTFLOW_LLM_MODEL")
	case s.outages >= mostOutages:
		return s.dialect, s.lastOutage
	case s.sent >= s.client.MaxRequests:
		return s.dialect, fail(unusable, "the run has reached its limit of %d requests", s.client.MaxRequests)
	}
	s.sent++
	return s.dialect, nil
}

// simplify drops from the run's requests what the server refused in one of the dialect tried. It reports whether there was any.
func (s *Session) simplify(tried dialect, err error) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	switch {
	case is(err, noFormat) && tried.format < anyText:
		s.dialect.format = max(s.dialect.format, tried.format+1)
	case is(err, noTemperature) && !tried.ownTemperature:
		s.dialect.ownTemperature = true
	default:
		return false
	}
	return true
}

// note keeps count of the outages, given how a request ended.
func (s *Session) note(err error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if is(err, busy) || is(err, timedOut) || is(err, unusable) {
		s.outages++
		s.lastOutage = err
		return
	}
	s.outages = 0
}

func (c *Client) holdFor(wait time.Duration) {
	c.lock.Lock()
	defer c.lock.Unlock()
	until := time.Now().Add(wait)
	if until.After(c.notBefore) {
		c.notBefore = until
	}
}

func (c *Client) held() time.Duration {
	c.lock.Lock()
	defer c.lock.Unlock()
	return time.Until(c.notBefore)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
