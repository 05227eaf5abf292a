package web

import (
	"net"
	"net/http"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"factflow/server/web/internal/identity"
	"factflow/server/web/internal/problem"
)

// The limits that docs/api.md states.
const (
	// perSecond and burst are for each token, and for each address of those who show none.
	perSecond, burst = 100, 500
	// smallBody is all that someone without a token may send, and what needs no share of largeBodies.
	smallBody   = 1 << 20
	largeBodies = 2 * problem.MaxBody
)

type limits struct {
	rates  *lru.Cache[string, *rate.Limiter]
	bodies *semaphore.Weighted
}

func newLimits() *limits {
	rates, _ := lru.New[string, *rate.Limiter](10_000) // only a size below one fails
	return &limits{rates, semaphore.NewWeighted(largeBodies)}
}

func (l *limits) rate(r *http.Request, who identity.User) error {
	key := "token " + who.Name
	if who.Role == "" {
		key, _, _ = net.SplitHostPort(r.RemoteAddr)
	}
	limiter, known := l.rates.Get(key)
	if !known {
		limiter = rate.NewLimiter(perSecond, burst)
		l.rates.Add(key, limiter)
	}
	if !limiter.Allow() {
		return problem.New(http.StatusTooManyRequests, "Too many requests: the limit is %d a second. Try again in a moment.", perSecond)
	}
	return nil
}

// body bounds what the request can send, and the memory that all requests take together. One of unknown
// length counts as large.
func (l *limits) body(w http.ResponseWriter, r *http.Request, who identity.User) (release func(), err error) {
	most, share := int64(problem.MaxBody), r.ContentLength
	switch {
	case share > most:
		return nil, problem.TooLarge()
	case who.Role == "":
		most, share = smallBody, 0
	case share < 0:
		share = most / 4
	case share <= smallBody:
		share = 0
	}
	r.Body = http.MaxBytesReader(w, r.Body, most)
	if share == 0 {
		return func() {}, nil
	}
	if !l.bodies.TryAcquire(share) {
		return nil, problem.New(http.StatusTooManyRequests, "Too many large uploads are under way. Try again in a moment.")
	}
	return func() { l.bodies.Release(share) }, nil
}
