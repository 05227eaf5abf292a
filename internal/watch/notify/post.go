package notify

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
)

// postAlert sends a message's JSON with the headers of the Standard Webhooks specification.
func (c client) postAlert(ctx context.Context, u *url.URL, m Message, secret string) (err error) {
	body, refuses := m.JSON, isGone
	if workflowPath.MatchString(u.Path) {
		refuses = isClientError
		body, err = withCard(m)
		if err != nil {
			return err
		}
	}
	now := strconv.FormatInt(time.Now().Unix(), 10)
	header := http.Header{"Content-Type": {"application/json"}, "Webhook-Id": {m.ID}, "Webhook-Timestamp": {now}}
	if secret != "" {
		key, err := signingKey(secret)
		if err != nil {
			return err
		}
		mac := hmac.New(sha256.New, key)
		fmt.Fprintf(mac, "%s.%s.%s", m.ID, now, body)
		header.Set("Webhook-Signature", "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	}
	_, err = c.do(ctx, request{http.MethodPost, u.String(), header, body}, refuses)
	return err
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
	u, err := parse(address)
	if err != nil {
		return err
	}
	_, err = newClient(g).do(ctx, request{method: http.MethodGet, address: u.String()}, isGone)
	return redact(err, u.String())
}
