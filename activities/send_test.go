package activities

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/temporal"

	"factflow/internal/testenv"
	"factflow/internal/testenv/mailserver"
	"factflow/internal/watch"
	"factflow/internal/watch/notify"
	"factflow/storage"
)

// postOffice is a watch whose one receiver is a variable.
type postOffice struct {
	t       *testing.T
	watcher *Watcher
	watch   watch.Watch
	address string
	alerts  int
}

func newPostOffice(t *testing.T, address string) *postOffice {
	p := &postOffice{t: t, address: address}
	p.watcher = &Watcher{Store: testenv.Store(t), Vault: notify.Vault{Getenv: func(string) string { return p.address }}}
	w := watch.Watch{Name: "floods", ID: "W1", Receivers: []notify.Secret{{Name: "env:TO", Label: "env:TO"}}}
	p.watch = must[watch.Watch](t)(watch.Save(t.Context(), p.watcher.Store, w, "tester"))
	return p
}

func (p *postOffice) newAlert() Delivery {
	p.alerts++
	alert := watch.TestAlert(p.watch, watch.Head{}, time.UnixMilli(int64(p.alerts)))
	return must[[]Delivery](p.t)(Deliveries(p.t.Context(), p.watcher.Store, Task{}, p.watch, alert))[0]
}

// attempt holds an attempt to its outcome, which is delivered, retried or stopped, and returns its error's text.
func (p *postOffice) attempt(d Delivery, want string) string {
	p.t.Helper()
	_, err := p.watcher.Send(p.t.Context(), d)
	got, text := "delivered", ""
	if err != nil {
		got, text = "retried", err.Error()
	}
	if failure, ok := errors.AsType[*temporal.ApplicationError](classify(err)); ok && failure.NonRetryable() {
		got = "stopped"
	}
	if got != want {
		p.t.Fatalf("the alert is %s, not %s: %s", got, want, text)
	}
	return text
}

func (p *postOffice) refusals(want int) []watch.Delivery {
	p.t.Helper()
	refused := must[[]watch.Delivery](p.t)(watch.Refusals(p.t.Context(), p.watcher.Store, p.watch))
	if len(refused) != want {
		p.t.Fatalf("the refusals are %+v, want %d", refused, want)
	}
	return refused
}

func mailTo(server *mailserver.Server, recipients string) string {
	return "smtp://" + server.Address + "/?starttls=no&from=factflow@county.test&to=" + recipients
}

func TestEachRecipientGetsAnAlertOnce(t *testing.T) {
	server := mailserver.Start(t)
	server.Reply("gone@county.test", 550)
	server.Reply("busy@county.test", 451)
	p := newPostOffice(t, mailTo(server, "gone@county.test,desk@county.test,busy@county.test"))
	d := p.newAlert()
	p.attempt(d, "retried")
	testenv.Holds(t, p.attempt(d, "retried"), "recipient 3 of 3", "451")
	server.Reply("busy@county.test", 0)
	last := p.attempt(d, "stopped")
	testenv.Holds(t, last, "recipient 1 of 3", "550")
	if strings.Contains(last, "gone@") {
		t.Errorf("an address would reach the history: %s", last)
	}
	for recipient, want := range map[string]int{"gone@county.test": 1, "desk@county.test": 1, "busy@county.test": 3} {
		if got := server.Asked(recipient); got != want {
			t.Errorf("%s was tried %d times, want %d", recipient, got, want)
		}
	}
	refused := p.refusals(1)[0]
	testenv.Holds(t, refused.Recipient+" "+refused.Error, "gone@county.test env:TO: it answered 550")
}

func TestARefusalShowsUntilItIsMended(t *testing.T) {
	for name, mend := range map[string]func(*postOffice, *mailserver.Server){
		"the recipient takes an alert": func(p *postOffice, server *mailserver.Server) {
			server.Reply("gone@county.test", 0)
			p.attempt(p.newAlert(), "delivered")
		},
		"the recipient is struck from the list": func(p *postOffice, server *mailserver.Server) {
			p.address = mailTo(server, "desk@county.test")
			p.attempt(p.newAlert(), "delivered")
		},
		"the receiver is removed": func(p *postOffice, _ *mailserver.Server) { p.watch.Receivers = nil },
	} {
		t.Run(name, func(t *testing.T) {
			server := mailserver.Start(t)
			server.Reply("gone@county.test", 550)
			p := newPostOffice(t, mailTo(server, "gone@county.test,desk@county.test"))
			p.attempt(p.newAlert(), "stopped")
			p.attempt(p.newAlert(), "stopped")
			p.refusals(2)
			mend(p, server)
			p.refusals(0)
		})
	}
}

func TestOnlyGoneStopsAPlainWebhook(t *testing.T) {
	for status, want := range map[int]string{200: "delivered", 404: "retried", 429: "retried", 503: "retried", 410: "stopped"} {
		site := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
		p := newPostOffice(t, site.URL)
		p.attempt(p.newAlert(), want)
	}
}

func TestAStoredTeamsConnectorIsShownAsRetired(t *testing.T) {
	p := newPostOffice(t, "teams://group@tenant/id/owner/extra?host=county.test")
	p.attempt(p.newAlert(), "stopped")
	testenv.Holds(t, p.refusals(1)[0].Error, "retired", "Workflows")
}

func TestAnAlertWaitsWhileTheRevisionWithItsReceiverIsDamaged(t *testing.T) {
	p := newPostOffice(t, "")
	p.watch.Receivers = []notify.Secret{{Name: "env:NEW", Label: "env:NEW"}}
	p.watch = must[watch.Watch](t)(watch.Save(t.Context(), p.watcher.Store, p.watch, "tester"))
	d := p.newAlert()
	if err := storage.Replace(t.Context(), p.watcher.Store, watch.RevisionName("floods", 2), strings.NewReader("{"), 1); err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, p.attempt(d, "retried"), "damaged")
}
