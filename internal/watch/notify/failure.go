package notify

import (
	"errors"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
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

var (
	alphanumeric = regexp.MustCompile(`[\pL\pN]+`)
	// plainOption matches the short names and values of options that are also an error's own words, as in "no route to host".
	plainOption = regexp.MustCompile(`(?i)[?&]\w{1,3}=|=(?:yes|no|on|off)\b`)
)

// redact turns an error into a Failure, and blanks whatever it shares with the address that could be a secret.
func redact(err error, address string) error {
	if err == nil {
		return nil
	}
	var failure Failure
	if known, ok := errors.AsType[*Failure](err); ok {
		failure = *known
	}
	parts := secretParts(address)
	failure.Reason = alphanumeric.ReplaceAllStringFunc(err.Error(), func(word string) string {
		if slices.ContainsFunc(parts, func(part string) bool { return repeats(strings.ToLower(word), part) }) {
			return "…"
		}
		return word
	})
	return &failure
}

// secretParts returns an address's runs of letters and digits in lower case, both as written and decoded. They include a
// service's host, since some services have a token there.
func secretParts(address string) []string {
	_, secret, _ := strings.Cut(address, "://")
	u, err := url.Parse(address)
	switch {
	case err != nil:
	case isHTTP(u):
		secret = strings.Replace(secret, u.Host, "", 1)
	case net.ParseIP(u.Hostname()) != nil:
		secret = strings.Replace(secret, u.Hostname(), "", 1)
	}
	secret = plainOption.ReplaceAllString(secret, " ")
	decoded, _ := url.QueryUnescape(secret)
	return alphanumeric.FindAllString(strings.ToLower(secret+" "+decoded), -1)
}

// repeats reports whether a word has a part of a secret. A short part counts only as the whole word, since many have it by chance.
func repeats(word, part string) bool {
	const short = 3
	return word == part || utf8.RuneCountInString(part) > short && strings.Contains(word, part)
}
