package embedded

import (
	"crypto/tls"
	"time"

	"go.temporal.io/server/common/rpc/encryption"
)

// homeTLS gives every port of the server, and every connection between its services, the home's credentials.
type homeTLS struct{ config *tls.Config }

func (h homeTLS) GetInternodeServerConfig() (*tls.Config, error) { return h.config.Clone(), nil }
func (h homeTLS) GetInternodeClientConfig() (*tls.Config, error) { return h.config.Clone(), nil }
func (h homeTLS) GetFrontendServerConfig() (*tls.Config, error)  { return h.config.Clone(), nil }
func (h homeTLS) GetFrontendClientConfig() (*tls.Config, error)  { return h.config.Clone(), nil }

func (h homeTLS) GetRemoteClusterClientConfig(string) (*tls.Config, error) {
	return h.config.Clone(), nil
}

func (homeTLS) GetExpiringCerts(time.Duration) (expiring, expired encryption.CertExpirationMap, err error) {
	return nil, nil, nil
}
