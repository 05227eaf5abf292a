package notify

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/host/version"
)

// attemptTimeout is how long one attempt may take.
const attemptTimeout = 15 * time.Second

// post sends a message's JSON with the headers of the Standard Webhooks specification.
func post(ctx context.Context, address string, m Message, secret string, g *guard.Guard) error {
	now := strconv.FormatInt(time.Now().Unix(), 10)
	header := http.Header{"Content-Type": {"application/json"}, "Webhook-Id": {m.ID}, "Webhook-Timestamp": {now}}
	if secret != "" {
		key, err := signingKey(secret)
		if err != nil {
			return err
		}
		mac := hmac.New(sha256.New, key)
		fmt.Fprintf(mac, "%s.%s.%s", m.ID, now, m.JSON)
		header.Set("Webhook-Signature", "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	}
	return request(ctx, http.MethodPost, address, header, m.JSON, g)
}

// signingKey returns the bytes of a secret, or those that it holds in base64 after whsec_.
func signingKey(secret string) ([]byte, error) {
	encoded, ok := strings.CutPrefix(secret, "whsec_")
	if !ok {
		return []byte(secret), nil
	}
	key, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return nil, fact.BadInput("after whsec_, a signing secret must be in base64")
	}
	return key, nil
}

// CheckSigning is the check of a signing secret, for Vault.Keep.
func CheckSigning(secret string) (string, error) {
	_, err := signingKey(secret)
	return "a typed secret", err
}

// Beat sends a heartbeat, which is a GET, to a monitor. g, if not nil, guards the address.
func Beat(ctx context.Context, address string, g *guard.Guard) error {
	return redact(request(ctx, http.MethodGet, address, http.Header{}, nil, g), address)
}

func request(ctx context.Context, method, address string, header http.Header, body []byte, g *guard.Guard) error {
	r, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return errors.New("its URL is malformed")
	}
	r.Header = header
	r.Header.Set("User-Agent", "Factflow/"+version.String())
	// A redirect would turn the POST into a GET, whose success would lose the alert.
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := http.Client{Timeout: attemptTimeout, CheckRedirect: noRedirect}
	if g != nil {
		client.Transport = g.Transport()
	}
	resp, err := client.Do(r)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err // without the URL
	} else if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return fmt.Errorf("it answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	}
	return nil
}
