package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// All of a URL that a variable holds is secret, since nothing tells which part lets its holder in. A crawl knows such a page by
// a stand-in, which has the URL's shape so that relative links can be followed. With FEED=https://example.org/k3y/a.csv?code=1
// that is https://FEED.env.invalid/~0~/~env_FEED.csv. Only the request itself has the URL, and people are shown env:FEED.

const standInDomain = ".env.invalid"

var (
	standInSite = regexp.MustCompile(`https://(\w+)` + regexp.QuoteMeta(standInDomain))
	// standInPage matches the stand-in of the URL itself, up to what follows it. Its groups are the variable and that rest.
	standInPage = regexp.MustCompile(standInSite.String() + `(?:/~\d+~)*/~env_\w+(?:\.\w+)*([^\w.?/~]|$)`)
)

// StandIn returns the address that a crawl uses for the URL in a variable. It keeps the URL's extension if that is one of
// those given, which tell how to read a page.
func StandIn(variable, whole string, extensions []string) Address {
	segments := segmentsOf(parsed(strings.TrimSpace(whole)))
	address := "https://" + variable + standInDomain
	for i := range len(segments) - 1 {
		address += "/" + placeholder(i)
	}
	name, gzipped := strings.CutSuffix(strings.ToLower(segments[len(segments)-1]), ".gz")
	address += "/" + ownName(variable)
	if slices.Contains(extensions, path.Ext(name)) {
		address += path.Ext(name)
	}
	if gzipped {
		address += ".gz"
	}
	return Address{URL: address, Secret: variable}
}

// Shown returns a text with its stand-ins as people see them: env:FEED, and env:FEED/item for another page of that site.
func Shown(text string) string {
	if !strings.Contains(text, standInDomain) {
		return text
	}
	return standInSite.ReplaceAllString(standInPage.ReplaceAllString(text, "env:${1}${2}"), "env:$1")
}

func placeholder(part int) string { return fmt.Sprintf("~%d~", part) }

// ownName stands for the last segment of the URL's path.
func ownName(variable string) string { return "~env_" + variable }

func segmentsOf(u *url.URL) []string {
	return strings.Split(strings.TrimPrefix(u.EscapedPath(), "/"), "/")
}

// part is a piece of a URL that may be its secret, as the URL spells it. Only a query's value has a name.
type part struct{ name, value string }

// partsOf returns the segments of the path, and then the query's values and the password.
func partsOf(u *url.URL) (parts []part) {
	for _, segment := range segmentsOf(u) {
		parts = append(parts, part{value: segment})
	}
	for parameter := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, isNamed := strings.Cut(parameter, "=")
		if !isNamed {
			name, value = "", parameter
		}
		parts = append(parts, part{name, value})
	}
	password, _ := u.User.Password()
	return append(parts, part{value: url.QueryEscape(password)})
}

// spellings returns the ways in which a page may write the part.
func (p part) spellings() []string {
	plain, err := url.PathUnescape(p.value)
	if err != nil {
		return []string{p.value}
	}
	return []string{p.value, plain, url.QueryEscape(plain)}
}

// secretURL is the URL in a variable, as the worker has it.
type secretURL struct {
	Address
	// whole is nil if the worker lacks the variable.
	whole *url.URL
	// inLinks and anywhere put placeholders for the URL's parts, and reveal puts the parts back.
	inLinks, anywhere, reveal *strings.Replacer
	// link matches one to the URL's site, whole or from its root, with what stands before it as the first group.
	link *regexp.Regexp
}

// secretOf returns nil unless the credentials are a stand-in.
func secretOf(opts Options) *secretURL {
	if opts.Credentials.Secret == "" || !standInSite.MatchString(opts.Credentials.URL) {
		return nil
	}
	s := &secretURL{Address: opts.Credentials}
	value := strings.TrimSpace(opts.Getenv(s.Secret))
	if _, err := ParseAddress(value, ""); err != nil {
		return s
	}
	s.whole = parsed(value)
	s.whole.Fragment = ""

	const shortestSecret = 6 // a shorter part, such as "en" or "1", is in too many links by chance
	var inLinks, anywhere [][]string
	var back []string
	for i, part := range partsOf(s.whole) {
		back = append(back, placeholder(i), part.value)
		if len(part.value) < shortestSecret {
			continue
		}
		for _, spelling := range part.spellings() {
			inLinks = append(inLinks, []string{spelling, placeholder(i)})
			if looksRandom(part.value) {
				anywhere = append(anywhere, []string{spelling, placeholder(i)})
			} else if part.name != "" {
				anywhere = append(anywhere, []string{part.name + "=" + spelling, part.name + "=" + placeholder(i)})
			}
		}
	}
	s.inLinks, s.anywhere, s.reveal = longestFirst(inLinks), longestFirst(anywhere), strings.NewReplacer(back...)
	site := `(?:(?i:https?):)?\\?/\\?/(?:[^\s"'<>/@]*@)?(?i:` + regexp.QuoteMeta(s.whole.Host) + `)`
	s.link = regexp.MustCompile(`(` + site + `|["'>])\\?[/?][^\s"'<>]*`)
	return s
}

// looksRandom reports whether a part is like a key, and so unlike any word, name or date in a source's text.
func looksRandom(part string) bool {
	const shortestKey = 12
	letters := strings.ToLower(part) != strings.ToUpper(part)
	plain, _ := url.QueryUnescape(part) // what cannot be unescaped has no space
	return len(part) >= shortestKey && letters && strings.ContainsAny(part, "0123456789") && !strings.ContainsAny(plain, " :")
}

// longestFirst returns a replacer of the pairs, in which no text is cut short by another that it starts with.
func longestFirst(pairs [][]string) *strings.Replacer {
	slices.SortStableFunc(pairs, func(a, b []string) int { return len(b[0]) - len(a[0]) })
	return strings.NewReplacer(slices.Concat(pairs...)...)
}

func (s *secretURL) standInOrigin() string { return "https://" + s.Secret + standInDomain }

// locate returns the URL that an address stands for, without a user or password. Parts are put back only on the URL's own site.
func (s *secretURL) locate(address string) string {
	rest, isStandIn := strings.CutPrefix(address, s.standInOrigin())
	if !isStandIn || !strings.HasPrefix(rest, "/") && !strings.HasPrefix(rest, "?") {
		return address
	}
	origin := s.whole.Scheme + "://" + s.whole.Host
	if address == s.URL {
		return origin + s.whole.RequestURI()
	}
	if query, isSamePage := strings.CutPrefix(address, s.URL+"?"); isSamePage {
		rest = s.whole.EscapedPath() + "?" + query
	}
	return origin + s.reveal.Replace(rest)
}

// authorize gives u the URL's user and password if it is on the same site.
func (s *secretURL) authorize(u *url.URL) {
	if u.Scheme == s.whole.Scheme && u.Host == s.whole.Host {
		u.User = s.whole.User
	}
}

// hide takes the URL out of a text that repeats it, as a feed's link to itself does. A link that has none of its parts stays.
func (s *secretURL) hide(text string) string {
	text = s.link.ReplaceAllStringFunc(text, func(link string) string {
		start := s.link.FindStringSubmatch(link)[1]
		rest := link[len(start):]
		hidden := s.inLinks.Replace(rest)
		switch {
		case len(start) == 1: // a quotation mark or the end of a tag
			return start + hidden
		case hidden != rest, strings.Contains(start, "@"):
			return s.standInOrigin() + hidden
		}
		return link
	})
	return s.anywhere.Replace(text)
}

// body returns what is stored of an answer. That of a failure is not needed, and often repeats the URL. Bytes that are no
// text, such as a PDF's, would break if they were changed.
func (s *secretURL) body(status int, served []byte) []byte {
	switch {
	case status != http.StatusOK:
		return nil
	case strings.HasPrefix(http.DetectContentType(served), "text/"):
		return []byte(s.hide(string(served)))
	}
	return served
}

// getSecret is Get for a source whose URL is secret. The answer bears the address that was asked for, since a redirect may lead
// to a URL that is as secret.
func (c *Client) getSecret(ctx context.Context, address string, known Response) (Response, error) {
	s := c.secret
	if s.whole == nil {
		return Response{}, faultf("its URL is not at hand: the worker's variable %s must hold it", s.Secret)
	}
	located := s.locate(address)
	known.URL = Public(located)
	resp, err := c.get(ctx, located, known)
	if resp.URL != known.URL {
		resp.ETag, resp.LastModified = "", "" // they belong to the page at the end of the redirects
	}
	resp.URL, resp.ServedFrom = Public(address), ""
	if located != address {
		resp.URL = address
	}
	if IsFault(err) {
		noHost := strings.NewReplacer(s.whole.Host, "its host", s.whole.Hostname(), "its host")
		err = Fault{errors.New(noHost.Replace(s.hide(err.Error())))}
	}
	return resp, err
}
