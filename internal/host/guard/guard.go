// Package guard keeps the URLs that come from the web away from private, loopback and link-local
// addresses. It checks the address that is dialled, so neither a redirect nor a name that changes its
// answer gets round it.
package guard

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"code.dny.dev/ssrf"

	"factflow/internal/fact"
)

// Variable names what the operator allows all the same: networks, addresses and hosts.
const Variable = "FACTFLOW_ALLOW_PRIVATE"

// ErrPrivate is the refusal. It does not tell what a name resolved to.
var ErrPrivate = errors.New("it is a private, loopback or link-local address, which the operator has not allowed with " + Variable)

// Guard dials public addresses, and those that it was told to allow.
type Guard struct {
	// Resolve and Connect are the system's, except in tests.
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Connect func(ctx context.Context, network, address string) (net.Conn, error)

	networks []netip.Prefix
	hosts    []string
}

var hostName = regexp.MustCompile(`^([a-z0-9_-]+\.)*[a-z][a-z0-9_-]*$`)

// New returns a guard that also allows a list of networks, addresses and host names.
func New(allowed string) (Guard, error) {
	g := Guard{Resolve: net.DefaultResolver.LookupNetIP, Connect: (&net.Dialer{Timeout: 15 * time.Second}).DialContext}
	for entry := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(allowed)) {
		if network, err := netip.ParsePrefix(entry); err == nil {
			g.networks = append(g.networks, network)
		} else if ip, err := netip.ParseAddr(entry); err == nil {
			g.networks = append(g.networks, netip.PrefixFrom(ip, ip.BitLen()))
		} else if hostName.MatchString(fold(entry)) {
			g.hosts = append(g.hosts, fold(entry))
		} else {
			const examples = "10.2.0.0/16, 10.2.0.7 or wiki.internal"
			return g, fact.BadInput("%s: %q is no network, address or host name, such as %s", Variable, entry, examples)
		}
	}
	return g, nil
}

func fold(host string) string { return strings.TrimSuffix(strings.ToLower(host), ".") }

// Lists reports whether the operator has allowed a host by its name or as an address.
func (g Guard) Lists(host string) bool {
	ip, _ := netip.ParseAddr(host) // no network holds the zero address
	holds := func(network netip.Prefix) bool { return network.Contains(ip.Unmap()) }
	return slices.Contains(g.hosts, fold(host)) || slices.ContainsFunc(g.networks, holds)
}

// Screen refuses a host that is plainly private, so that its user hears of it at once. It resolves no name.
func (g Guard) Screen(host string) error {
	ip, err := netip.ParseAddr(host)
	if err == nil && !g.Lists(host) && ssrf.New().SafeAddr(ip.Unmap()) != nil {
		return ErrPrivate
	}
	return nil
}

// Dial connects to the first of a host's addresses that is allowed and answers.
func (g Guard) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	ips, err := g.Resolve(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	failure := fmt.Errorf("%s: %w", host, ErrPrivate)
	for _, ip := range ips {
		literal := ip.Unmap().String()
		if !g.Lists(host) && g.Screen(literal) != nil {
			continue
		}
		conn, err := g.Connect(ctx, network, net.JoinHostPort(literal, port))
		if err == nil {
			return conn, nil
		}
		failure = err
	}
	return nil, failure
}

// Transport makes requests through Dial. It uses no proxy, since that would do the connecting unchecked.
func (g Guard) Transport() http.RoundTripper {
	return &http.Transport{DialContext: g.Dial, ForceAttemptHTTP2: true, IdleConnTimeout: 30 * time.Second}
}
