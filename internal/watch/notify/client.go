package notify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"factflow/internal/host/guard"
	"factflow/internal/host/version"
)

// attemptTimeout is how long one request may take.
const attemptTimeout = 15 * time.Second

// client makes the requests to receivers, and tells a refusal from a passing fault.
type client struct{ transport http.RoundTripper }

// newClient returns one that g, if not nil, guards.
func newClient(g *guard.Guard) client {
	if g == nil {
		return client{http.DefaultTransport}
	}
	return client{g.Transport()}
}

type request struct {
	method, address string
	header          http.Header
	body            []byte
}

// isGone is the one permanent refusal of a plain URL. A 404 or 403 is as likely to come from a proxy while the receiver restarts.
func isGone(status int) bool { return status == http.StatusGone }

// isClientError is the permanent refusal of a service, all of which ask that such a request be not repeated.
func isClientError(status int) bool {
	return status/100 == 4 && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests
}

// do returns the start of the answer's body, also with the Failure for a status that is no success.
func (c client) do(ctx context.Context, r request, refuses func(status int) bool) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, r.method, r.address, bytes.NewReader(r.body))
	if err != nil {
		return nil, errors.New("its URL is malformed")
	}
	maps.Copy(req.Header, r.header)
	req.Header.Set("User-Agent", "Factflow/"+version.String())
	// A redirect would turn the POST into a GET, whose success would lose the alert.
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	resp, err := (&http.Client{Transport: c.transport, Timeout: attemptTimeout, CheckRedirect: noRedirect}).Do(req)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, failure.Err // without the URL
	} else if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	const longestAnswer = 64 << 10
	body, _ := io.ReadAll(io.LimitReader(resp.Body, longestAnswer)) // the status holds even if the body breaks off
	if resp.StatusCode/100 == 2 {
		return body, nil
	}
	reason := fmt.Sprintf("it answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	return body, &Failure{Reason: reason, Permanent: refuses(resp.StatusCode), RetryAfter: retryAfter(resp)}
}

// retryAfter returns the wait that a 429 asks for, as far as an alert can bear it.
func retryAfter(resp *http.Response) time.Duration {
	const mostSeconds = 300
	seconds, err := strconv.ParseFloat(resp.Header.Get("Retry-After"), 64)
	if resp.StatusCode != http.StatusTooManyRequests || err != nil || !(seconds > 0) {
		return 0
	}
	return time.Duration(min(seconds, mostSeconds) * float64(time.Second))
}
