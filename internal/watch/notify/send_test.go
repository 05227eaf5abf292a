package notify

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"io"
	"net/http"
	"strings"
	"testing"

	"factflow/internal/testenv"
)

var message = Message{
	ID: "alert-1", Title: "Watch", JSON: []byte(`{"id":"alert-1"}`), Events: [][]string{{"<!channel> @here\n[a](b)", "Now"}},
	More: "see the watch.", Footer: "alert-1",
}

func TestAPostIsSignedAsStandardWebhooksSays(t *testing.T) {
	site := testenv.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	if err := Send(t.Context(), site.URL, message, "whsec_"+base64.StdEncoding.EncodeToString([]byte("key")), nil); err != nil {
		t.Fatal(err)
	}
	header, mac := site.Requests()[0].Header, hmac.New(sha256.New, []byte("key"))
	mac.Write([]byte(header.Get("webhook-id") + "." + header.Get("webhook-timestamp") + `.{"id":"alert-1"}`))
	if header.Get("webhook-id") != "alert-1" || header.Get("webhook-signature") != "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)) {
		t.Errorf("got %v", header)
	}
}

func TestARedirectIsNoDelivery(t *testing.T) {
	site := testenv.Serve(t, http.RedirectHandler("/login", http.StatusFound))
	if err := Send(t.Context(), site.URL, message, "", nil); err == nil || len(site.Requests()) != 1 {
		t.Errorf("got %v after %v", err, site.Asked())
	}
}

func TestShoutrrrReachesNtfy(t *testing.T) {
	bodies := make(chan string, 1)
	site := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- r.URL.Path + " " + r.Header.Get("Title") + " " + string(body)
		_, _ = w.Write([]byte("{}"))
	}))
	if err := Send(t.Context(), strings.Replace(site.URL, "http", "ntfy", 1)+"/floods?scheme=http", message, "", nil); err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, <-bodies, "/floods Watch <!channel> @here [a](b)\nNow")
}

func TestNoLabelOrErrorRepeatsASecret(t *testing.T) {
	const secret = "s3cretT0ken"
	dead := testenv.FreeAddress(t)
	for _, address := range []string{
		"http://ann:" + secret + "@" + dead + "/" + secret + "?k=" + secret, "ntfy://" + dead + "/" + secret + "?scheme=http",
		"smtp://ann:" + secret + "@" + dead + "/?from=a@example.org&to=b@example.org", "unknown://" + secret, "http://%zz/" + secret,
	} {
		label, err := CheckReceiver(address)
		if err == nil {
			err = Send(t.Context(), address, message, "", nil)
		}
		if err == nil || strings.Contains(strings.ToLower(label+err.Error()), strings.ToLower(secret)) {
			t.Errorf("%s gave %q and %v", address, label, err)
		}
	}
}

func TestASlackWebhookIsTakenAsSlackGivesItOut(t *testing.T) {
	if label, err := CheckReceiver("https://hooks.slack.com/services/T00000000/B00000000/" + strings.Repeat("x", 24)); label != "slack://…" || err != nil {
		t.Errorf("got %q, %v", label, err)
	}
}
