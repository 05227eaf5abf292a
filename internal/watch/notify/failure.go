package notify

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Failure is why an attempt failed. Its reason repeats no secret.
type Failure struct {
	Reason string
	// Permanent says that the receiver would refuse the same message again.
	Permanent bool
	// RetryAfter is how long the receiver has asked to be left alone, if it has.
	RetryAfter time.Duration
}

func (f *Failure) Error() string { return f.Reason }

// secretPart leaves out the three digits of a status.
var secretPart = regexp.MustCompile(`[\pL\pN]{4,}`)

// redact turns an error into a Failure, and blanks whatever it shares with the address that could be a secret.
func redact(err error, address string) error {
	if err == nil {
		return nil
	}
	_, secret, _ := strings.Cut(address, "://")
	if u, err := url.Parse(address); err == nil && isHTTP(u) {
		secret = strings.Replace(secret, u.Host, "", 1)
	}
	decoded, _ := url.QueryUnescape(secret)
	parts := secretPart.FindAllString(strings.ToLower(secret+" "+decoded), -1)

	var failure Failure
	if known, ok := errors.AsType[*Failure](err); ok {
		failure = *known
	}
	failure.Reason = secretPart.ReplaceAllStringFunc(err.Error(), func(word string) string {
		if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(strings.ToLower(word), part) }) {
			return "…"
		}
		return word
	})
	return &failure
}
