package testenv

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"factflow/internal/host/guard"
)

// Network is a made-up one for a guard. It asks no DNS server, and whatever address is dialled, the
// connection goes to Site.
type Network struct {
	Site *Site
	// Names has each host's addresses, with spaces between them.
	Names map[string]string

	lock    sync.Mutex
	dialled []string
}

// Wire returns g on this network.
func (n *Network) Wire(g guard.Guard) *guard.Guard {
	g.Resolve = func(_ context.Context, _, host string) (ips []netip.Addr, err error) {
		if ip, err := netip.ParseAddr(host); err == nil {
			return []netip.Addr{ip}, nil
		}
		for address := range strings.FieldsSeq(n.Names[host]) {
			ips = append(ips, netip.MustParseAddr(address))
		}
		if ips == nil {
			err = fmt.Errorf("there is no host %s", host)
		}
		return ips, err
	}
	g.Connect = func(ctx context.Context, network, address string) (net.Conn, error) {
		n.lock.Lock()
		n.dialled = append(n.dialled, address)
		n.lock.Unlock()
		return new(net.Dialer).DialContext(ctx, network, strings.TrimPrefix(n.Site.URL, "http://"))
	}
	return &g
}

// Dialled returns the different addresses that the guard has let through.
func (n *Network) Dialled() []string {
	n.lock.Lock()
	defer n.lock.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(n.dialled)))
}
