// Package credentials lets the processes of one home know each other. They share one key in a file that only the home's
// owner can read, and both ends of a connection must prove with TLS that they hold it.
package credentials

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"factflow/internal/host/atomicfile"
)

const (
	fileName = "credentials.pem"
	// holder is the name in the certificate. It is no host's, since the key alone tells who is at the other end.
	holder = "factflow"
)

// Load returns the TLS settings, for a client or a server, of the credentials in the folder dir.
func Load(dir string) (*tls.Config, error) {
	path := filepath.Join(dir, fileName)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(data, data)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	trusted := x509.NewCertPool()
	trusted.AddCert(pair.Leaf)
	return &tls.Config{
		MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{pair},
		RootCAs: trusted, ServerName: holder,
		ClientCAs: trusted, ClientAuth: tls.RequireAndVerifyClientCert,
	}, nil
}

// Ensure is Load, and first makes new credentials if those in dir are missing or damaged. Only the server calls it, before
// it listens. Good ones stay, so that the clients of a server that died are let in by its successor.
func Ensure(dir string) (*tls.Config, error) {
	config, err := Load(dir)
	if err == nil {
		return config, nil
	}
	if err := atomicfile.ReplacePrivate(filepath.Join(dir, fileName), create); err != nil {
		return nil, err
	}
	return Load(dir)
}

// create writes a new key with its certificate, which holds whatever the clock says.
func create(w io.Writer) error {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: holder}, DNSNames: []string{holder},
		NotBefore: time.Unix(0, 0), NotAfter: time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		return err
	}
	key, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		return err
	}
	return errors.Join(
		pem.Encode(w, &pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.Encode(w, &pem.Block{Type: "PRIVATE KEY", Bytes: key}),
	)
}
