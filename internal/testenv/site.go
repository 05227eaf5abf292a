package testenv

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"factflow/internal/host/guard"
)

// Request is what a Site was asked.
type Request struct {
	// Address is the path and query.
	Address string
	Header  http.Header
	At      time.Time
}

// Site is a server on loopback that remembers its requests.
type Site struct {
	URL string

	lock     sync.Mutex
	requests []Request
}

// Serve runs a Site until the test ends.
func Serve(t testing.TB, handler http.Handler) *Site {
	t.Helper()
	s := &Site{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.lock.Lock()
		s.requests = append(s.requests, Request{r.URL.RequestURI(), r.Header.Clone(), time.Now()})
		s.lock.Unlock()
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests returns the requests so far.
func (s *Site) Requests() []Request {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Clone(s.requests)
}

// Asked returns the addresses of the requests since the last call.
func (s *Site) Asked() []string {
	s.lock.Lock()
	defer s.lock.Unlock()
	var addresses []string
	for _, r := range s.requests {
		addresses = append(addresses, r.Address)
	}
	s.requests = nil
	return addresses
}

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
