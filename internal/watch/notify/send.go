package notify

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/nicholas-fedor/shoutrrr/pkg/router"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/discord"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/slack"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/telegram"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/email/smtp"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/incident/pagerduty"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/push/pushover"
	"github.com/nicholas-fedor/shoutrrr/pkg/types"

	"factflow/internal/host/guard"
)

// Send makes one attempt to deliver m to one of a receiver's Recipients. secret, if not empty, signs what goes to a
// plain URL. g, if not nil, guards the address. No error repeats a secret.
func Send(ctx context.Context, address string, m Message, secret string, g *guard.Guard) error {
	u, err := parse(address)
	if err != nil {
		return err
	}
	if g != nil {
		if err := Screen(address, *g); err != nil {
			return err
		}
	}
	if isHTTP(u) {
		return redact(newClient(g).postAlert(ctx, u, m, secret), u.String())
	}
	return redact(newClient(nil).sendToService(ctx, u, m), u.String())
}

// sendToService lets shoutrrr read every service's URL. Where it would lose a part of the message or of the answer, as
// it takes a dead line to Telegram for a success, the sending is done here.
func (c client) sendToService(ctx context.Context, u *url.URL, m Message) error {
	service, err := new(router.ServiceRouter).Locate(u.String())
	if err != nil {
		return err
	}
	switch s := service.(type) {
	case *smtp.Service:
		return sendMail(ctx, s.Config, m)
	case *slack.Service:
		return c.postToSlack(ctx, s.Config, m)
	case *discord.Service:
		return c.postToDiscord(ctx, s.Config, m)
	case *telegram.Service:
		return c.postToTelegram(ctx, s.Config, m)
	case *pushover.Service:
		return c.postToPushover(ctx, s.Config, m)
	case *pagerduty.Service:
		return c.postToPagerDuty(ctx, s.Config, m)
	}
	return sendByShoutrrr(ctx, service, u, m)
}

var (
	markupOption = regexp.MustCompile(`(?i)html|markdown`)
	// showsTitle has the services that show the option "title". The others drop it, or refuse it.
	showsTitle = []string{"bark", "generic", "gotify", "ifttt", "join", "lark", "ntfy", "opsgenie", "pushbullet"}
)

func sendByShoutrrr(ctx context.Context, service types.Service, u *url.URL, m Message) error {
	room := 4000 // several take 4,096 bytes
	if service.GetID() == "wecom" {
		room = 2048
	}
	escape := otherMarkup.Replace
	if service.GetID() == "ntfy" && !markupOption.MatchString(u.RawQuery) {
		escape = verbatim
	}
	text, options := m.titledText(room, escape), types.Params{}
	if slices.Contains(showsTitle, service.GetID()) {
		text, options = m.text(room, escape), types.Params{"title": m.Title}
	}

	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	answer := make(chan error, 1)
	go func() { answer <- service.Send(text, &options) }()
	select {
	case <-ctx.Done():
		return errors.New("it did not answer in time")
	case err := <-answer:
		if err != nil && strings.Contains(err.Error(), "410 "+http.StatusText(http.StatusGone)) { // shoutrrr keeps only a status's text
			return &Failure{Reason: err.Error(), Permanent: true}
		}
		return err
	}
}
