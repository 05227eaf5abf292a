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
	// After mostOutages requests were given up, one after the other, a run asks nothing for the time of a pause.
	mostOutages, pause = 3, 30 * time.Second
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
	// unswayed has the model's Reply to each control alone.
	unswayed sync.Map

	lock    sync.Mutex
	dialect dialect
	// taken has the dialects in which the server has answered.
	taken map[dialect]bool
	sent  int
	// outages counts the requests in a row that were given up. lastOutage is why the last one was, and lastOutageAt when.
	outages                   int
	lastOutage                error
	lastOutageAt, pausedUntil time.Time
}

// Session returns the one of a run, which asks the model of that name.
func (c *Client) Session(run, model string) *Session {
	fresh := &Session{client: c, model: model, taken: map[dialect]bool{}}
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
	started := time.Now()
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
		if outcome.retryAfter <= longestWait {
			s.client.holdFor(outcome.retryAfter)
		}
		again := is(outcome.err, busy) && tries < mostTries || is(outcome.err, timedOut) && tries == 1
		if !again || outcome.retryAfter > longestWait {
			s.note(started, outcome)
			return outcome.content, exchanges, outcome.err
		}
		if outcome.retryAfter <= 0 {
			sleep(ctx, s.client.backoff<<(tries-1))
		}
	}
}

// admit waits until a request may be sent and counts it, or says why none will be.
func (s *Session) admit(ctx context.Context) (dialect, error) {
	for s.client.held() > 0 && ctx.Err() == nil {
		sleep(ctx, s.client.held())
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	switch {
	case ctx.Err() != nil:
		return s.dialect, ctx.Err()
	case s.client.URL == "" || s.model == "":
		return s.dialect, fail(unusable, "the cpu worker lacks FACTFLOW_LLM_URL or FACTFLOW_LLM_MODEL")
	case time.Now().Before(s.pausedUntil):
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
	s.taken[tried] = s.taken[tried] || err == nil
	// Not every server says that it is the format which it refuses.
	badFormat := is(err, noFormat) || is(err, rejected) && !s.taken[tried]
	switch {
	case badFormat && tried.format < anyText:
		s.dialect.format = max(s.dialect.format, tried.format+1)
	case is(err, noTemperature) && !tried.ownTemperature:
		s.dialect.ownTemperature = true
	default:
		return false
	}
	return true
}

// note keeps count of the outages, given when a request began and how it ended. Those that overlap are one.
func (s *Session) note(started time.Time, o outcome) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !isOutage(o.err) {
		s.outages = 0
		return
	}
	if !started.Before(s.lastOutageAt) {
		s.outages++
	}
	s.lastOutage, s.lastOutageAt = o.err, time.Now()
	if s.outages >= mostOutages || o.retryAfter > longestWait {
		s.pausedUntil = s.lastOutageAt.Add(max(pause, o.retryAfter))
	}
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
