package notify

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"factflow/internal/testenv"
)

// standIn answers in place of any service, and opens no connection.
type standIn struct {
	status  int
	answer  string
	address string
	body    []byte
}

func (s *standIn) RoundTrip(r *http.Request) (_ *http.Response, err error) {
	if s.status == 0 {
		return nil, errors.New("the line is dead")
	}
	s.address = r.URL.String()
	s.body, err = io.ReadAll(r.Body)
	w := httptest.NewRecorder()
	w.Header().Set("Retry-After", "7")
	w.WriteHeader(s.status)
	fmt.Fprint(w, s.answer)
	return w.Result(), err
}

func (s *standIn) send(t *testing.T, address string, m Message) error {
	t.Helper()
	u, err := parse(address)
	if err != nil {
		t.Fatal(err)
	}
	if isHTTP(u) {
		return client{s}.postAlert(t.Context(), u, m, "")
	}
	return client{s}.sendToService(t.Context(), u, m)
}

// at returns the value at a path of keys and indexes in the last body.
func (s *standIn) at(t *testing.T, path ...any) any {
	t.Helper()
	var value any
	if err := json.Unmarshal(s.body, &value); err != nil {
		t.Fatal(err)
	}
	for _, step := range path {
		if index, ok := step.(int); ok {
			value = value.([]any)[index]
		} else {
			value = value.(object)[step.(string)]
		}
	}
	return value
}

const (
	slackHook     = "https://hooks.slack.com/services/T00000000/B00000000/xxxxxxxxxxxxxxxxxxxxxxxx"
	slackBot      = "slack://xoxb:123456789012-1234567890123-xxxxxxxxxxxxxxxxxxxxxxxx@C001"
	discordURL    = "https://discord.com/api/webhooks/42/abc-DEF?thread_id=7"
	telegramURL   = "telegram://123:abc@telegram?chats=-100:5"
	pushoverURL   = "pushover://shoutrrr:apptoken@userkey/"
	pagerDutyURL  = "pagerduty:///0123456789abcdef0123456789abcdef"
	teamsWorkflow = "https://county.environment.api.powerplatform.com:443/powerautomate/automations/direct/workflows/1a" +
		"/triggers/manual/paths/invoke?api-version=1&sig=abc"
)

// longMessage has more events than any chat has room for, in characters of one to four bytes.
func longMessage() Message {
	m := message
	m.Events = nil
	for i := range 300 {
		m.Events = append(m.Events, []string{fmt.Sprintf("“Shelter %d <is> open” is now refuted.", i+1), strings.Repeat("é&🌊 ", 200)})
	}
	return m
}

func TestEachServiceGetsOneMessageOfItsSize(t *testing.T) {
	for address, c := range map[string]struct {
		endpoint string
		room     int
		text     []any
	}{
		discordURL:   {"https://discord.com/api/webhooks/42/abc-DEF?thread_id=7&wait=true", 4096, []any{"embeds", 0, "description"}},
		telegramURL:  {"https://api.telegram.org/bot123:abc/sendMessage", 4096, []any{"text"}},
		pagerDutyURL: {"https://events.pagerduty.com:443/v2/enqueue", 1024, []any{"payload", "summary"}},
		pushoverURL:  {"https://api.pushover.net/1/messages.json", 1024, nil},
	} {
		service := &standIn{status: http.StatusOK}
		if err := service.send(t, address, longMessage()); err != nil {
			t.Fatal(err)
		}
		if service.address != c.endpoint {
			t.Errorf("%s went to %s", address, service.address)
		}
		form, _ := url.ParseQuery(string(service.body)) // only Pushover's is one
		text := form.Get("message")
		if c.text != nil {
			text = service.at(t, c.text...).(string)
		}
		if size := utf8.RuneCountInString(text); size > c.room {
			t.Errorf("%s gets %d characters", address, size)
		}
		testenv.Holds(t, text, "“Shelter 1 ", " more")
	}
}

func TestPagerDutyGetsAnEventThatARepeatJoins(t *testing.T) {
	service := &standIn{status: http.StatusAccepted}
	if err := service.send(t, pagerDutyURL+"?severity=warning", message); err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, string(service.body), `"dedup_key":"alert-1"`, `"event_action":"trigger"`, `"severity":"warning"`, `"source":"Watch"`,
		`"routing_key":"0123456789abcdef0123456789abcdef"`)
}

func TestATeamsWorkflowGetsAnAdaptiveCard(t *testing.T) {
	for _, address := range []string{teamsWorkflow, strings.Replace(teamsWorkflow, "https", "teams", 1)} {
		service := &standIn{status: http.StatusAccepted}
		if err := service.send(t, address, longMessage()); err != nil {
			t.Fatal(err)
		}
		if service.address != teamsWorkflow {
			t.Errorf("it went to %s", service.address)
		}
		if len(service.body) > 14_000 {
			t.Errorf("the card has %d bytes", len(service.body))
		}
		for want, path := range map[string][]any{
			"alert-1": {"id"}, "message": {"type"},
			"application/vnd.microsoft.card.adaptive": {"attachments", 0, "contentType"},
			"AdaptiveCard": {"attachments", 0, "content", "type"},
			"“Shelter 1 <is> open” is now refuted.": {"attachments", 0, "content", "body", 1, "inlines", 0, "text"},
		} {
			if got := service.at(t, path...); got != want {
				t.Errorf("%v is %q, want %q", path, got, want)
			}
		}
	}
}

func TestChatsGetNoMarkup(t *testing.T) {
	for address, path := range map[string][]any{
		slackHook: {"attachments", 0, "text"}, discordURL: {"embeds", 0, "description"}, telegramURL: {"text"},
	} {
		service := &standIn{status: http.StatusOK}
		if err := service.send(t, address, message); err != nil {
			t.Fatal(err)
		}
		text := service.at(t, path...).(string)
		if strings.Contains(text, "<!") || strings.Contains(text, "@here") || address != slackHook && strings.Contains(text, "](") {
			t.Errorf("%s gets %q", address, text)
		}
	}
}

func TestAServicesRefusalIsPermanentAndItsOutageIsNot(t *testing.T) {
	for _, address := range []string{slackHook, slackBot, discordURL, telegramURL, pushoverURL, pagerDutyURL, teamsWorkflow} {
		if (&standIn{}).send(t, address, message) == nil {
			t.Errorf("a dead line to %s counts as a delivery", address)
		}
		for status, want := range map[int]Failure{
			400: {Permanent: true}, 404: {Permanent: true}, 410: {Permanent: true}, 429: {RetryAfter: 7 * time.Second}, 502: {},
		} {
			got, ok := errors.AsType[*Failure](redact((&standIn{status: status}).send(t, address, message), address))
			if !ok || got.Permanent != want.Permanent || got.RetryAfter != want.RetryAfter {
				t.Errorf("%d from %s gave %#v", status, address, got)
			}
		}
	}
}

func TestSlacksAPIRefusesWithStatus200(t *testing.T) {
	err := (&standIn{status: http.StatusOK, answer: `{"ok":false,"error":"channel_not_found"}`}).send(t, slackBot, message)
	if failure, ok := errors.AsType[*Failure](err); !ok || !failure.Permanent {
		t.Errorf("got %#v", err)
	}
}

func TestAServiceWithoutATitleGetsItInTheText(t *testing.T) {
	bodies := make(chan string, 1)
	site := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- string(body)
		fmt.Fprint(w, "{}")
	}))
	address := strings.Replace(site.URL, "http", "signal", 1) + "/+15555550100/+15555550101?disabletls=yes"
	if err := Send(t.Context(), address, message, "", nil); err != nil {
		t.Fatal(err)
	}
	testenv.Holds(t, <-bodies, `"Watch\n`)
}
