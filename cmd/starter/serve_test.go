package main

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"factflow/internal/testenv"
)

func TestServingTLSToATokenUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	lender := httptest.NewTLSServer(nil) // of a certificate, and a client that trusts it
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	dir := testenv.Folder(t, map[string]string{
		"cert.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})),
		"key.pem":  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	})
	u := newUser(t)
	u.run(exitUsage, "serve", "--listen", "0.0.0.0:0").says("token create")

	token := u.token("inspector", "auditor")
	serve := u.start("", "serve", "--listen", "0", "--tls-cert", filepath.Join(dir, "cert.pem"), "--tls-key", filepath.Join(dir, "key.pem"))
	c := serve.caller(token)
	if c.client = lender.Client(); !strings.HasPrefix(c.url, "https://") {
		t.Fatalf("it is at %s", c.url)
	}
	c.ask(200, "GET /readyz", nil)
	c.ask(200, "GET /api/v1/runs", nil)
	u.run(0, "token", "revoke", "inspector")
	c.ask(401, "GET /api/v1/runs", nil)
	if err := serve.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	serve.exits(0)
}
