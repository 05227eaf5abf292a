package guard

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// IsPublicName reports whether a host is a public address, or a name under a domain of the internet, unlike "wiki" or "wiki.corp".
// It resolves no name.
func IsPublicName(host string) bool {
	host = fold(host)
	if _, err := netip.ParseAddr(host); err == nil {
		return Guard{}.Screen(host) == nil
	}
	suffix, isICANN := publicsuffix.PublicSuffix(host)
	isListed := isICANN || strings.Contains(suffix, ".") // an unknown domain comes back as its last label
	return isListed && strings.Contains(host, ".") && !strings.HasSuffix(host, ".arpa")
}

// LeadsInside reports whether a name resolves to a private address here, whatever the operator has allowed. A name that does not
// resolve leads nowhere: behind a proxy that is so of public names, and not of the intranet's.
func (g Guard) LeadsInside(ctx context.Context, host string) bool {
	ips, _ := g.Resolve(ctx, "ip", host)
	return slices.ContainsFunc(ips, func(ip netip.Addr) bool { return Guard{}.Screen(ip.String()) != nil })
}
