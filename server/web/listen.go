package web

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"factflow/internal/fact"
)

// Listener is a port that is not served yet.
type Listener struct {
	net.Listener
	tls *tls.Config
}

// Listen takes an address, which is on loopback if it is only a port. With the files of a certificate and its
// key, it speaks TLS.
func Listen(address, certificate, key string) (*Listener, error) {
	l := &Listener{}
	if (certificate == "") != (key == "") {
		return nil, fact.BadInput("TLS needs both --tls-cert and --tls-key")
	}
	if certificate != "" {
		pair, err := tls.LoadX509KeyPair(certificate, key)
		if err != nil {
			return nil, fact.BadInput("read the TLS certificate and key: %w", err)
		}
		l.tls = &tls.Config{Certificates: []tls.Certificate{pair}}
	}
	if _, err := strconv.Atoi(address); err == nil {
		address = "127.0.0.1:" + address
	}
	if _, _, err := net.SplitHostPort(address); err != nil || strings.Contains(address, "/") {
		return nil, fact.BadInput("the address to listen on is a port or HOST:PORT, such as 8080 or 0.0.0.0:8080, unlike %q", address)
	}
	var err error
	l.Listener, err = net.Listen("tcp", address)
	return l, err
}

// Loopback reports whether only this machine can connect.
func (l *Listener) Loopback() bool { return l.Addr().(*net.TCPAddr).IP.IsLoopback() }

// URL returns where this machine reaches it.
func (l *Listener) URL() string {
	address := *l.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if l.tls != nil {
		return "https://" + address.String()
	}
	return "http://" + address.String()
}

// Serve answers requests in the background. stop lets those under way finish, for a while.
func (l *Listener) Serve(handler http.Handler, log *slog.Logger) (stop func()) {
	server := &http.Server{
		Handler: handler, TLSConfig: l.tls, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		// There is no limit on writing, since a bundle may be large and a line slow.
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 5 * time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	go func() {
		serve := server.Serve
		if l.tls != nil {
			serve = func(l net.Listener) error { return server.ServeTLS(l, "", "") }
		}
		if err := serve(l.Listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("no more requests are taken", "error", err)
		}
	}()
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			_ = server.Close() // there is nothing else to try
		}
	}
}
