package fetch

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// secretParameter matches the names under which services take credentials in a query.
var secretParameter = regexp.MustCompile(`(?i)^(?:.*(?:token|secret|password|passwd|signature|credential|` +
	`(?:api|access|app|auth|subscription)[-_]?key)|key|sig|auth|pwd|pass|jwt)$`)

const redacted = "REDACTED"

// Public returns a URL without its credentials: no user or password, and no value for a parameter such
// as token or api_key. Only this form may be logged or recorded.
func Public(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "a malformed URL"
	}
	u.User = nil
	parameters := strings.Split(u.RawQuery, "&")
	for i, parameter := range parameters {
		if name, value, _ := strings.Cut(parameter, "="); value != "" && secretParameter.MatchString(name) {
			parameters[i] = name + "=" + redacted
		}
	}
	u.RawQuery = strings.Join(parameters, "&")
	return u.String()
}

// HasCredentials reports whether a URL has a user or a parameter such as token, even if Public has taken out its value.
func HasCredentials(u *url.URL) bool {
	for name := range u.Query() {
		if secretParameter.MatchString(name) {
			return true
		}
	}
	return u.User != nil
}

// Address is a URL that is safe to record.
type Address struct {
	URL string `json:"url"`
	// Secret names the environment variable that holds, on the worker, the URL with its credentials.
	Secret string `json:"secret,omitempty"`
}

// ParseAddress reads an http or https URL. If it has credentials, they are left to the variable secret.
func ParseAddress(address, secret string) (Address, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Hostname() == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return Address{}, errMalformed // which does not repeat what may be a password
	}
	u.Fragment = ""
	a := Address{URL: Public(u.String())}
	if a.URL != u.String() {
		a.Secret = secret
	}
	return a, nil
}

// authorize gives u the address's credentials if it is on the same site, and leaves it alone otherwise.
func (a Address) authorize(u *url.URL, getenv func(string) string) error {
	public, err := url.Parse(a.URL)
	if err != nil || a.Secret == "" || public.Scheme != u.Scheme || public.Host != u.Host {
		return err
	}
	whole, err := url.Parse(strings.TrimSpace(getenv(a.Secret)))
	// Only credentials that were meant for this very address are ever sent to it.
	if again, _ := ParseAddress(getenv(a.Secret), a.Secret); err != nil || again != a {
		return fmt.Errorf("its credentials are not at hand: the worker's variable %s must hold the whole URL", a.Secret)
	}
	u.User = whole.User
	if u.RawQuery == public.RawQuery && u.Path == public.Path {
		u.RawQuery = whole.RawQuery
	}
	return nil
}

// Mirror serves the pages under Origin in its place.
type Mirror struct {
	Origin string `json:"origin"`
	Address
	// Path follows the mirror's URL.
	Path string `json:"path,omitempty"`
}

// NewMirror returns the mirror of origin at an address. A bare host stands in for origin's whole host, and
// so has the pages at the same paths.
func NewMirror(origin string, at Address) Mirror {
	m := Mirror{Origin: origin, Address: at}
	if strings.Trim(parsed(at.URL).Path, "/") == "" {
		m.Path = parsed(origin).Path
	}
	return m
}

// parsed gives the empty URL for a malformed one.
func parsed(address string) *url.URL {
	u, err := url.Parse(address)
	if err != nil {
		return &url.URL{}
	}
	return u
}

func (m Mirror) base() string { return strings.TrimRight(m.URL, "/") + m.Path }

// rebase moves an address from under one base to under another.
func rebase(address, from, to string) (string, bool) {
	rest, ok := strings.CutPrefix(address, strings.TrimRight(from, "/"))
	if !ok || (rest != "" && rest[0] != '/' && rest[0] != '?') {
		return address, false
	}
	return strings.TrimRight(to, "/") + rest, true
}
