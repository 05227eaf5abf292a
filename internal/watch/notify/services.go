package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/discord"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/slack"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/telegram"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/incident/pagerduty"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/push/pushover"
)

// The most text that each service takes in one message.
const (
	slackRoom     = 4000
	discordRoom   = 4096
	telegramRoom  = 4096
	pushoverRoom  = 1024
	pagerDutyRoom = 1024
)

func (c client) postToSlack(ctx context.Context, config *slack.Config, m Message) error {
	config.Title = m.Title
	payload := slack.CreateJSONPayload(config, m.text(slackRoom, slackMarkup.Replace))
	if !config.Token.IsAPIToken() {
		_, err := c.callJSON(ctx, config.Token.WebhookURL(), "", payload)
		return err
	}
	body, err := c.callJSON(ctx, "https://slack.com/api/chat.postMessage", config.Token.Authorization(), payload)
	if err != nil {
		return err
	}
	var answer slack.APIResponse // which has the status 200 for a refusal too
	if err := json.Unmarshal(body, &answer); err != nil {
		return fmt.Errorf("its answer cannot be read: %w", err)
	}
	if answer.Ok {
		return nil
	}
	passing := []string{"", "ratelimited", "rate_limited", "internal_error", "fatal_error", "service_unavailable", "request_timeout"}
	return &Failure{Reason: "it answered " + answer.Error, Permanent: !slices.Contains(passing, answer.Error)}
}

func (c client) postToDiscord(ctx context.Context, config *discord.Config, m Message) error {
	query := url.Values{"wait": {"true"}} // without which a message that is not saved gives no error
	if config.ThreadID != "" {
		query.Set("thread_id", config.ThreadID)
	}
	text := m.text(discordRoom, func(line string) string { return otherMarkup.Replace(discordMarkup.Replace(line)) })
	payload := object{
		"embeds":           []object{{"title": m.Title, "description": text, "color": config.Color}},
		"allowed_mentions": object{"parse": []string{}},
	}
	setGiven(payload, map[string]string{"username": config.Username, "avatar_url": config.Avatar})
	_, err := c.callJSON(ctx, fmt.Sprintf("%s/%s/%s?%s", discord.HooksBaseURL, config.WebhookID, config.Token, query.Encode()), "", payload)
	return err
}

// postToTelegram names no parse mode, so the text is shown as it is.
func (c client) postToTelegram(ctx context.Context, config *telegram.Config, m Message) error {
	chat, topic, _ := strings.Cut(config.Chats[0], ":")
	payload := object{
		"chat_id": chat, "text": m.titledText(telegramRoom, otherMarkup.Replace),
		"disable_notification": !config.Notification, "link_preview_options": object{"is_disabled": !config.Preview},
	}
	if thread, err := strconv.Atoi(topic); err == nil {
		payload["message_thread_id"] = thread
	}
	_, err := c.callJSON(ctx, "https://api.telegram.org/bot"+config.Token+"/sendMessage", "", payload)
	return err
}

func (c client) postToPushover(ctx context.Context, config *pushover.Config, m Message) error {
	form := url.Values{"token": {config.Token}, "user": {config.User}, "title": {m.Title}, "message": {m.text(pushoverRoom, verbatim)}}
	if len(config.Devices) > 0 {
		form.Set("device", strings.Join(config.Devices, ","))
	}
	form.Set("priority", strconv.Itoa(int(max(-2, min(config.Priority, 1))))) // 2 would need settings that the URL has no place for
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	_, err := c.call(ctx, request{http.MethodPost, "https://api.pushover.net/1/messages.json", header, []byte(form.Encode())})
	return err
}

// postToPagerDuty makes the alert's id the key by which a repeat joins the first incident.
func (c client) postToPagerDuty(ctx context.Context, config *pagerduty.Config, m Message) error {
	const detailsRoom = 64 << 10
	summary := m.Title + ": " + oneLine(m.Events[0][0])
	if len(m.Events) > 1 {
		summary += fmt.Sprintf(" (and %d more)", len(m.Events)-1)
	}
	source := config.Source
	if source == "default" {
		source = m.Title
	}
	event := object{
		"routing_key": config.IntegrationKey, "event_action": config.Action, "dedup_key": cmp.Or(config.DedupKey, m.ID),
		"payload": object{
			"summary": clip(summary, pagerDutyRoom), "source": source, "severity": config.Severity,
			"custom_details": object{"alert": m.text(detailsRoom, verbatim)},
		},
	}
	setGiven(event, map[string]string{"client": config.Client, "client_url": config.ClientURL})
	host := net.JoinHostPort(cmp.Or(config.Host, "events.pagerduty.com"), strconv.Itoa(cmp.Or(int(config.Port), 443)))
	_, err := c.callJSON(ctx, "https://"+host+"/v2/enqueue", "", event)
	return err
}

// setGiven sets those of the fields that are not empty.
func setGiven(payload object, fields map[string]string) {
	for name, value := range fields {
		if value != "" {
			payload[name] = value
		}
	}
}

// callJSON is call with a POST of payload. authorization may be empty.
func (c client) callJSON(ctx context.Context, address, authorization string, payload any) ([]byte, error) {
	body, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	header := http.Header{"Content-Type": {"application/json"}}
	if authorization != "" {
		header.Set("Authorization", authorization)
	}
	return c.call(ctx, request{http.MethodPost, address, header, body})
}

// call makes a request to a service, and adds to a failure what the service says of it.
func (c client) call(ctx context.Context, r request) ([]byte, error) {
	const longestExplanation = 400 // a longer one is an error page
	body, err := c.do(ctx, r, isClientError)
	if err != nil && len(body) > 0 && len(body) <= longestExplanation {
		return nil, fmt.Errorf("%w: %s", err, oneLine(string(body)))
	}
	return body, err
}
