package notify

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/nicholas-fedor/shoutrrr/pkg/router"

	"factflow/internal/fact"
	"factflow/internal/host/guard"
	"factflow/internal/host/terminal"
)

// nameMark starts the name that a user gives a receiver, at the end of its URL.
const nameMark = "#name="

var (
	discordHook = regexp.MustCompile(`^https://(?:\w+\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d+)/([\w-]+)/?(\?.*)?$`)
	// workflowPath is that of a Teams workflow. Their hosts differ by cloud and by year.
	workflowPath = regexp.MustCompile(`/workflows/[^/]+/triggers/manual/paths/invoke/?$`)
)

// parse reads a receiver's URL. A webhook as Slack or Discord gives it out becomes shoutrrr's form of it.
func parse(address string) (*url.URL, error) {
	address, _, _ = strings.Cut(address, nameMark)
	address = strings.TrimSpace(address)
	if hook, ok := strings.CutPrefix(address, "https://hooks.slack.com/services/"); ok {
		address = "slack://hook:" + strings.ReplaceAll(hook, "/", "-") + "@webhook"
	}
	address = discordHook.ReplaceAllString(address, "discord://${2}@${1}${3}")
	u, err := url.Parse(address)
	if err == nil && u.Scheme == "teams" && workflowPath.MatchString(u.Path) {
		u.Scheme = "https"
	}
	if err != nil || !strings.Contains(address, "://") || (isHTTP(u) && u.Hostname() == "") {
		return nil, fact.BadInput("a receiver is a URL such as https://example.org/hook, a webhook of Slack, Teams or Discord, " +
			"smtp://… or ntfy://…, or env:NAME for a variable that holds one")
	}
	if u.Scheme == "teams" || strings.HasPrefix(u.Scheme, "teams+") || strings.HasSuffix(u.Hostname(), ".webhook.office.com") {
		return nil, fact.BadInput("%w", &Failure{Permanent: true, Reason: "Microsoft retired such connectors in May 2026; " +
			"add a webhook to the channel with the Workflows app, and give the address that it shows"})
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
	label := u.Scheme + "://" + u.Host + "/…"
	if !isHTTP(u) {
		if _, err := router.New(nil, u.String()); err != nil {
			return "", fact.BadInput("the %s receiver's URL cannot be used: %w", u.Scheme, redact(err, u.String()))
		}
		label = u.Scheme + "://…" // some services have a token where the host would be
	}
	_, name, _ := strings.Cut(address, nameMark)
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	if oneLine(name) == "" {
		return label, nil
	}
	const longestName = 60
	return fmt.Sprintf("%s (%s)", terminal.Shorten(oneLine(name), longestName), label), nil
}

// CheckHeartbeat is the check of a heartbeat's URL, for Vault.Keep.
func CheckHeartbeat(address string) (string, error) {
	if u, err := parse(address); err != nil || !isHTTP(u) {
		return "", fact.BadInput("a heartbeat is an http or https URL, or env:NAME for a variable that holds one")
	}
	return CheckReceiver(address)
}

// TellApart returns the receivers with a number on each label that an earlier one has too. Their addresses differ only in what is secret.
func TellApart(receivers []Secret) []Secret {
	receivers = slices.Clone(receivers)
	given := map[string]bool{}
	for _, to := range receivers {
		given[to.Label] = true
	}
	seen := map[string]bool{}
	for i, to := range receivers {
		label := to.Label
		for number := 2; seen[label] || label != to.Label && given[label]; number++ {
			label = fmt.Sprintf("%s #%d", to.Label, number)
		}
		receivers[i].Label = label
		seen[label] = true
	}
	return receivers
}

// Recipient is one of those whom a receiver lists.
type Recipient struct {
	// Name is a mail address or a chat. It is empty if the receiver is of a kind that lists none.
	Name string
	// Address is the receiver's URL with this recipient alone.
	Address string
}

// recipientOptions returns the names of the option that lists a service's recipients.
func recipientOptions(scheme string) []string {
	return map[string][]string{
		"smtp": {"to", "toaddresses"}, "telegram": {"chats", "channels"}, "matrix": {"rooms", "room"}, "ifttt": {"events"},
	}[scheme]
}

// Recipients takes a receiver apart, so that one recipient's refusal is not the others'. It returns at least one.
func Recipients(address string) (recipients []Recipient) {
	whole := []Recipient{{Address: address}}
	u, err := parse(address)
	if err != nil {
		return whole // of which Send says what is wrong
	}
	options, query := recipientOptions(u.Scheme), u.Query()
	var listed []string
	for _, option := range slices.Sorted(maps.Keys(query)) {
		if slices.Contains(options, strings.ToLower(option)) {
			listed = append(listed, query[option]...)
			delete(query, option)
		}
	}
	for name := range strings.SplitSeq(strings.Join(listed, ","), ",") {
		name = plusTag(name)
		if name == "" || slices.ContainsFunc(recipients, func(r Recipient) bool { return r.Name == name }) {
			continue
		}
		query.Set(options[0], name)
		u.RawQuery = query.Encode()
		recipients = append(recipients, Recipient{name, u.String()})
	}
	if len(recipients) == 0 {
		return whole
	}
	return recipients
}

// plusTag gives an address such as desk+floods@example.org its plus sign back, which a URL's query reads as a space.
func plusTag(address string) string { return strings.ReplaceAll(strings.TrimSpace(address), " ", "+") }

// Screen refuses a receiver or heartbeat from the web that is plainly private, or whose connections the
// guard does not check. Only those of plain HTTP go through it, so other services must have a fixed public
// host, or one that the operator has listed.
func Screen(address string, g guard.Guard) error {
	u, err := parse(address)
	if err != nil {
		return err
	}
	fixedHost := slices.Contains([]string{"slack", "discord", "telegram", "pushover"}, u.Scheme) ||
		u.Scheme == "ntfy" && u.Host == "ntfy.sh" ||
		u.Scheme == "pagerduty" && slices.Contains([]string{"", "events.pagerduty.com", "events.eu.pagerduty.com"}, u.Host)
	switch {
	case isHTTP(u) && g.Screen(u.Hostname()) != nil:
		return fact.BadInput("%s cannot get alerts: %w", u.Hostname(), guard.ErrPrivate)
	case isHTTP(u), fixedHost, g.Lists(u.Hostname()) && !overridesHost(u):
		return nil
	}
	return fact.BadInput("the host of this %s receiver has to be listed in %s by the operator; "+
		"https, Slack, Teams, Discord, Telegram, Pushover, PagerDuty and ntfy.sh need no listing", u.Scheme, guard.Variable)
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
