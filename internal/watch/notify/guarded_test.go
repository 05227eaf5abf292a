package notify

import (
	"net/http"
	"strings"
	"testing"

	"factflow/internal/host/guard"
	"factflow/internal/testenv"
)

func TestAGuardedAlertReachesNoPrivateAddress(t *testing.T) {
	site := testenv.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	g := (&testenv.Network{Site: site, Names: map[string]string{"public.test": "11.0.0.1", "inner.test": "10.0.0.1"}}).Wire(guard.Guard{})
	for _, address := range []string{"http://inner.test/hook", site.URL, strings.Replace(site.URL, "http", "ntfy", 1) + "/floods?scheme=http"} {
		if err := Send(t.Context(), address, message, "", g); err == nil || !strings.Contains(err.Error(), guard.Variable) {
			t.Errorf("an alert to %s gave %v", address, err)
		}
	}
	if err := Beat(t.Context(), "http://inner.test/beat", g); err == nil || len(site.Requests()) > 0 {
		t.Fatalf("got %v after %v", err, site.Asked())
	}
	if err := Send(t.Context(), "http://public.test/hook", message, "", g); err != nil || len(site.Requests()) != 1 {
		t.Errorf("got %v after %v", err, site.Asked())
	}
}

func TestAServiceThatDialsByItselfHasToBeListed(t *testing.T) {
	g, _ := guard.New("mail.test")
	for address, want := range map[string]bool{
		"https://hooks.test/a": true, "ntfy://ntfy.sh/floods": true, "smtp://mail.test/?from=a@b.test&to=c@d.test": true,
		"http://10.0.0.1/a": false, "http://[::1]/a": false, "smtp://other.test/?from=a@b.test&to=c@d.test": false,
		"generic://other.test/a": false, "signal://mail.test/+1/+2?Host=other.test": false,
	} {
		if err := Screen(address, g); (err == nil) != want {
			t.Errorf("%s: got %v", address, err)
		}
	}
}
