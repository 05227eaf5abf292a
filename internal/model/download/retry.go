package download

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"
)

const (
	attempts = 3
	// limitedAttempts is for a server that limits the rate of requests, which passes more surely than a fault.
	limitedAttempts = 7
	// longestWait is the most that one request waits in all. The hub counts requests in windows of five minutes.
	longestWait = 10 * time.Minute
)

// StatusError is an answer other than the file.
type StatusError struct {
	Code int
	// Wait is how long the server wants to be left alone, if it says.
	Wait time.Duration
}

// windowEnd finds the seconds until the hub's next window in its header RateLimit, such as `"resolvers";r=0;t=55`.
var windowEnd = regexp.MustCompile(`;\s*t=(\d+)`)

// Refusal returns the error for an answer other than the file.
func Refusal(resp *http.Response) StatusError {
	const day = 24 * 60 * 60 // seconds
	refusal := StatusError{Code: resp.StatusCode}
	wait := resp.Header.Get("Retry-After")
	window := windowEnd.FindStringSubmatch(resp.Header.Get("RateLimit"))
	if wait == "" && window != nil && refusal.Code == http.StatusTooManyRequests {
		wait = window[1]
	}
	if seconds, err := strconv.ParseUint(wait, 10, 64); err == nil {
		refusal.Wait = time.Duration(min(seconds, day)) * time.Second
	} else if at, err := http.ParseTime(wait); err == nil {
		refusal.Wait = max(time.Until(at), 0)
	}
	return refusal
}

func (e StatusError) Error() string {
	text := fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code))
	if e.Wait > 0 {
		text += fmt.Sprintf(", and may be asked again in %s", e.Wait.Round(time.Second))
	}
	return text
}

// Retry repeats a request whose failure may pass, and no sooner than the server has asked.
func Retry(ctx context.Context, request func() error) error {
	var waited time.Duration
	for attempt := 1; ; attempt++ {
		err := request()
		if err == nil {
			return nil
		}
		status, refused := errors.AsType[StatusError](err)
		most := attempts
		if status.Code == http.StatusTooManyRequests {
			most = limitedAttempts
		} else if refused && status.Code < http.StatusInternalServerError {
			return err
		}
		wait := max(status.Wait, 250*time.Millisecond<<attempt)
		waited += wait
		if attempt >= most || waited > longestWait {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}
