// Package audit proves afterwards what a run saw and answered: it seals histories, tells a run's story,
// and writes and checks bundles.
package audit

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"factflow/internal/fact"
)

// LoadKey returns the installation's key from a PEM file, which it makes if there is none.
func LoadKey(path string) (ed25519.PrivateKey, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err := createKey(path); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(data); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(ed25519.PrivateKey); ok {
			return key, nil
		}
	}
	return nil, fact.BadInput("%s is not an Ed25519 private key in PEM form; `openssl genpkey -algorithm ed25519` makes one", path)
}

// createKey links a finished file into place, so that of two commands that race, both get the same key.
func createKey(path string) error {
	_, key, _ := ed25519.GenerateKey(nil)      // the system's source cannot fail
	der, _ := x509.MarshalPKCS8PrivateKey(key) // it knows this kind of key
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".key")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(pem.Encode(draft, &pem.Block{Type: "PRIVATE KEY", Bytes: der}), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Link(draft.Name(), path)
}

// Public returns the half of a key that checks its signatures.
func Public(key ed25519.PrivateKey) ed25519.PublicKey { return key.Public().(ed25519.PublicKey) }

// PublicKey is what an auditor needs of the installation's key.
type PublicKey struct {
	Fingerprint string `json:"fingerprint"`
	PEM         string `json:"pem"`
}

// PublicPEM writes a public key as OpenSSL does.
func PublicPEM(key ed25519.PublicKey) string {
	der, _ := x509.MarshalPKIXPublicKey(key) // it knows this kind of key
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}

// Fingerprint returns "SHA256:" and the hash of a public key in base64.
func Fingerprint(key ed25519.PublicKey) string {
	sum := sha256.Sum256(key)
	return "SHA256:" + base64.RawStdEncoding.EncodeToString(sum[:])
}

// ParsePin returns the fingerprint that a user means: one that is typed, or that of a public key's file.
func ParsePin(given string) (string, error) {
	data, err := os.ReadFile(given)
	if err != nil {
		data = []byte(given)
	}
	if block, _ := pem.Decode(data); block != nil {
		parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
		if key, ok := parsed.(ed25519.PublicKey); ok {
			return Fingerprint(key), nil
		}
	}
	data = bytes.TrimRight(bytes.TrimSpace(data), "=")
	encoded := data[bytes.IndexByte(data, ':')+1:]
	if sum, err := base64.RawStdEncoding.DecodeString(string(encoded)); err == nil && len(sum) == sha256.Size {
		return "SHA256:" + string(encoded), nil
	}
	if err != nil && !bytes.Contains(data, []byte(":")) {
		return "", fact.BadInput("--key is no fingerprint, and no file that can be read: %w", err)
	}
	return "", fact.BadInput("--key takes a fingerprint, SHA256:…, or a file with the public key; `factflow audit key` prints both")
}

// signedBy is ed25519.Verify, which would panic on a key of the wrong length.
func signedBy(key ed25519.PublicKey, message, signature []byte) bool {
	return len(key) == ed25519.PublicKeySize && ed25519.Verify(key, message, signature)
}
