package notify

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/nicholas-fedor/shoutrrr/pkg/router"
	"github.com/nicholas-fedor/shoutrrr/pkg/types"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
)

// Message is one alert, as JSON for a program and as plain lines for people.
type Message struct {
	ID, Title string
	JSON      []byte
	Lines     []string
}

// parse reads a receiver's URL. A Slack webhook as Slack gives it out becomes shoutrrr's form of it.
func parse(address string) (*url.URL, error) {
	if hook, ok := strings.CutPrefix(address, "https://hooks.slack.com/services/"); ok {
		address = "slack://hook:" + strings.ReplaceAll(hook, "/", "-") + "@webhook"
	}
	u, err := url.Parse(address)
	if err != nil || !strings.Contains(address, "://") || (isHTTP(u) && u.Hostname() == "") {
		return nil, fact.BadInput("a receiver is a URL such as https://example.org/hook, slack://…, teams://…, smtp://… or ntfy://…, " +
			"or env:NAME for a variable that holds one")
	}
	return u, nil
}

func isHTTP(u *url.URL) bool { return u.Scheme == "http" || u.Scheme == "https" }

// CheckReceiver is the check of a receiver's URL, for Vault.Keep.
func CheckReceiver(address string) (string, error) {
	u, err := parse(address)
	if err != nil {
		return "", err
	}
	if isHTTP(u) {
		return u.Scheme + "://" + u.Host + "/…", nil
	}
	if _, err := router.New(nil, u.String()); err != nil {
		return "", fact.BadInput("the %s receiver's URL cannot be used: %w", u.Scheme, redact(err, u.String()))
	}
	return u.Scheme + "://…", nil // some services have a token where the host would be
}

// CheckHeartbeat is the check of a heartbeat's URL, for Vault.Keep.
func CheckHeartbeat(address string) (string, error) {
	if u, err := parse(address); err != nil || !isHTTP(u) {
		return "", fact.BadInput("a heartbeat is an http or https URL, or env:NAME for a variable that holds one")
	}
	return CheckReceiver(address)
}

// Send makes one attempt to deliver m. secret, if not empty, signs what goes to a plain URL. g, if not nil,
// guards the address. No error repeats a secret.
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
		return redact(post(ctx, address, m, secret, g), address)
	}
	services, err := router.New(nil, u.String())
	if err != nil {
		return redact(err, u.String())
	}
	services.Timeout = attemptTimeout
	failures := services.Send(escapeMarkup(u, m.Lines), &types.Params{"title": m.Title})
	return redact(errors.Join(failures...), u.String())
}

var (
	slackMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@\u200b")
	// otherMarkup breaks the links, tags and mentions of Markdown and HTML with a space of no width.
	otherMarkup = strings.NewReplacer("](", "]\u200b(", "<", "<\u200b", "@", "@\u200b")
)

// escapeMarkup keeps the text of claims and sources from mentioning anyone or hiding a link.
func escapeMarkup(u *url.URL, lines []string) string {
	lines = slices.Clone(lines)
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	text := strings.Join(lines, "\n")
	switch {
	case u.Scheme == "slack":
		return slackMarkup.Replace(text)
	case (u.Scheme == "smtp" || u.Scheme == "ntfy") && !markupOption.MatchString(u.RawQuery):
		return text
	}
	return otherMarkup.Replace(text)
}

var (
	markupOption = regexp.MustCompile(`(?i)html|markdown`)
	secretPart   = regexp.MustCompile(`[\pL\pN]{4,}`)
)

// redact blanks, in an error, whatever it shares with the address that could be a secret.
func redact(err error, address string) error {
	if err == nil {
		return nil
	}
	_, secret, _ := strings.Cut(address, "://")
	if u, err := url.Parse(address); err == nil && isHTTP(u) {
		secret = strings.Replace(secret, u.Host, "", 1)
	}
	decoded, _ := url.QueryUnescape(secret)
	parts := secretPart.FindAllString(strings.ToLower(secret+" "+decoded), -1)
	return errors.New(secretPart.ReplaceAllStringFunc(err.Error(), func(word string) string {
		if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(strings.ToLower(word), part) }) {
			return "…"
		}
		return word
	}))
}

// Screen refuses a receiver or heartbeat from the web that is plainly private, or whose connections the
// guard cannot check. Services other than plain HTTP do their own dialling, so they must have a fixed public
// host, or one that the operator has listed.
func Screen(address string, g guard.Guard) error {
	u, err := parse(address)
	if err != nil {
		return err
	}
	fixedHost := slices.Contains([]string{"slack", "teams", "discord", "telegram", "pushover"}, u.Scheme) ||
		u.Scheme == "ntfy" && u.Host == "ntfy.sh"
	switch {
	case isHTTP(u) && g.Screen(u.Hostname()) != nil:
		return fact.BadInput("%s cannot get alerts: %w", u.Hostname(), guard.ErrPrivate)
	case isHTTP(u), fixedHost, g.Lists(u.Hostname()) && !overridesHost(u):
		return nil
	}
	return fact.BadInput("the host of this %s receiver has to be listed in %s by the operator; "+
		"https, slack, teams, discord, telegram, pushover and ntfy.sh need no listing", u.Scheme, guard.Variable)
}

// overridesHost reports whether an option replaces the URL's own host, as Signal's can.
func overridesHost(u *url.URL) bool {
	for option := range u.Query() {
		if strings.EqualFold(option, "host") {
			return true
		}
	}
	return false
}
