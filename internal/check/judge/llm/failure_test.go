package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"factflow/internal/check/premise"
	"factflow/internal/testenv"
	"factflow/internal/testenv/chatserver"
)

const key = "sk-0123456789abcdef"

var honest = chatserver.Script{"The shelter is open.": {Refutes: []string{"has closed"}}}

// shelterQuestion has twelve passages, of which the first decides.
func shelterQuestion() Question {
	q := Question{Claim: "The shelter is open.", Passages: []Passage{{Number: 1, Excerpt: premise.Excerpt{Text: "The shelter has closed."}}}}
	for number := 2; number <= mostPassages; number++ {
		q.Passages = append(q.Passages, Passage{Number: number, Excerpt: premise.Excerpt{Text: fmt.Sprintf("Road %d is icy.", number)}})
	}
	return q
}

func clientOf(url string) *Client {
	c := NewClient(Server{URL: url, Key: func() string { return key }, Timeout: time.Minute, Concurrency: 2, MaxRequests: 1000})
	c.backoff = time.Microsecond
	return c
}

func consult(t *testing.T, c *Client, q Question) Consultation {
	t.Helper()
	consultation, err := c.Session("run", "model").Consult(t.Context(), q)
	if err != nil {
		t.Error(err)
	}
	return consultation
}

func status(code int, body string) chatserver.Handler {
	return func(w http.ResponseWriter, _ chatserver.Request) {
		w.WriteHeader(code)
		fmt.Fprint(w, body)
	}
}

func says(content, finishReason string) chatserver.Handler {
	return func(w http.ResponseWriter, _ chatserver.Request) { chatserver.Complete(w, content, finishReason) }
}

// when fails the requests that meet a condition, and answers the others honestly.
func when(meets func(chatserver.Request) bool, failure chatserver.Handler) chatserver.Handler {
	return func(w http.ResponseWriter, r chatserver.Request) {
		if meets(r) {
			failure(w, r)
			return
		}
		honest.Answer(w, r)
	}
}

func once() func(chatserver.Request) bool {
	var done atomic.Bool
	return func(r chatserver.Request) bool { return !r.IsControl() && !done.Swap(true) }
}

func first(n int32) func(chatserver.Request) bool {
	var seen atomic.Int32
	return func(chatserver.Request) bool { return seen.Add(1) <= n }
}

func has(text string) func(chatserver.Request) bool {
	return func(r chatserver.Request) bool { return strings.Contains(r.Body, text) }
}

func long(r chatserver.Request) bool { return len(r.Passages) > 11 }

func notControl(r chatserver.Request) bool { return !r.IsControl() }

const (
	llamaTooLong  = `{"error":{"code":500,"message":"the request exceeds the available context size","type":"exceed_context_size_error"}}`
	openAITooLong = `{"error":{"message":"Please reduce the length of the messages.","code":"context_length_exceeded"}}`
	vLLMTooLong   = `{"object":"error","message":"This model's maximum context length is 2048 tokens.","type":"BadRequestError","code":400}`
	noSchemas     = `{"error":{"message":"'response_format' of type 'json_schema' is not supported with this model."}}`
)

func TestTheJudgeRecovers(t *testing.T) {
	wrapped := func(w http.ResponseWriter, r chatserver.Request) {
		chatserver.Complete(w, "<think>Is it {open}?</think>Here:\n```json\n"+honest.Content(r)+"\n```", "stop")
	}
	for name, c := range map[string]struct {
		server   chatserver.Handler
		requests int
	}{
		"from nothing":                     {honest.Answer, 2},
		"from a rate limit":                {when(once(), status(429, `{"error":{"message":"Slow down"}}`)), 3},
		"from a model that is loading":     {when(once(), status(503, `{"error":{"code":503,"message":"Loading model"}}`)), 3},
		"from llama.cpp's small context":   {when(long, status(500, llamaTooLong)), 3},
		"from OpenAI's small context":      {when(long, status(400, openAITooLong)), 3},
		"from vLLM's small context":        {when(long, status(400, vLLMTooLong)), 3},
		"from an answer that is cut off":   {when(long, says(`{"reason":"The sh`, "length")), 3},
		"from a malformed answer":          {when(once(), says("It is closed.", "stop")), 3},
		"from a server without schemas":    {when(has("json_schema"), status(400, noSchemas)), 3},
		"from a server without any format": {when(has("response_format"), status(400, noSchemas)), 4},
		"from a schema refused in silence": {when(has("json_schema"), status(422, "")), 3},
		"from two slips in the control":    {when(first(2), says("Pardon?", "stop")), 2 + 1 + mostPassages + 2},
		"from a fixed temperature":         {when(has(`"temperature"`), status(400, `{"error":{"message":"Unsupported: 'temperature'"}}`)), 3},
		"from a schema that is ignored":    {wrapped, 2},
	} {
		t.Run(name, func(t *testing.T) {
			got := consult(t, clientOf(chatserver.Start(t, c.server).URL), shelterQuestion())
			if got.Fault != "" || got.reading(0).Odds.Refutes != 1 {
				t.Errorf("got the fault %q and the reply %+v", got.Fault, got.Reply)
			}
			if len(got.Exchanges) != c.requests {
				t.Errorf("got %d requests, want %d", len(got.Exchanges), c.requests)
			}
			if len(got.Shown) != mostPassages {
				t.Errorf("it accounts for %d passages", len(got.Shown))
			}
		})
	}
}

func TestTheJudgeSaysWhyItHasNothingUsable(t *testing.T) {
	refusal := `{"choices":[{"message":{"content":null,"refusal":"I cannot help."},"finish_reason":"stop"}]}`
	redirect := func(w http.ResponseWriter, _ chatserver.Request) {
		w.Header().Set("Location", "/v1/chat/completions")
		w.WriteHeader(http.StatusTemporaryRedirect)
	}
	for name, c := range map[string]struct {
		server   chatserver.Handler
		fault    string
		requests int
	}{
		"a wrong key":          {status(401, `{"error":{"message":"Incorrect key `+key[:12]+`***"}}`), "did not accept the key", 1},
		"an echo of the key":   {status(400, `{"error":{"message":"Bad header `+key+`"}}`), "Bad header [key]", 3},
		"an unknown model":     {status(404, `{"error":{"message":"model \"x\" not found"}}`), `model "x" not found`, 1},
		"a spent quota":        {status(429, `{"error":{"message":"Pay","code":"insufficient_quota"}}`), "quota is spent", 1},
		"a lasting rate limit": {status(429, ""), "limits the rate", mostTries},
		"a broken server":      {status(502, "<html>"), "502 Bad Gateway", mostTries},
		"a redirect":           {redirect, "307", 1},
		"a tiny context":       {status(400, vLLMTooLong), "context is too small", 2},
		"a refusal":            {when(notControl, status(200, refusal)), "refused", 2},
		"a filtered passage":   {when(has("Road 7"), says("", "content_filter")), "refused", 1},
		"a content filter":     {when(notControl, says("", "content_filter")), "refused", 2},
		"a lasting cut-off":    {says(`{"supports":[1],"refutes":[]}`, "length"), "cut off", 2},
		"prose":                {when(notControl, says("I cannot help with that.", "stop")), "no JSON object", 3},
		"a page of HTML":       {when(notControl, status(200, "<html>")), "no chat completion", 3},
		"no choices":           {when(notControl, status(200, `{"choices":[]}`)), "no answer in it", 3},
		"another object":       {when(notControl, says(`{"verdict":"supported"}`, "stop")), "lacks the list", 3},
		"words for numbers":    {when(notControl, says(`{"supports":["one"],"refutes":[]}`, "stop")), "does not follow the schema", 3},
		"an invented passage":  {when(notControl, says(`{"supports":[13],"refutes":[]}`, "stop")), "passage 13, which it was not given", 3},
		"passage zero":         {when(notControl, says(`{"supports":[0],"refutes":[]}`, "stop")), "passage 0, which it was not given", 3},
		"both sides":           {when(notControl, says(`{"supports":[1],"refutes":[1]}`, "stop")), "for both sides", 3},
	} {
		t.Run(name, func(t *testing.T) {
			got := consult(t, clientOf(chatserver.Start(t, c.server).URL), shelterQuestion())
			testenv.Holds(t, got.Fault, c.fault)
			if len(got.Exchanges) != c.requests {
				t.Errorf("got %d requests, want %d", len(got.Exchanges), c.requests)
			}
			if strings.Contains(oneLine(got), key[:12]) {
				t.Error("the record has the key")
			}
		})
	}
}

func TestAPromptThatOllamaCutsInSilenceIsShortened(t *testing.T) {
	q := shelterQuestion()
	for i := range q.Passages {
		q.Passages[i].Before = strings.Repeat("Crews are out. ", 40)
	}
	cut := `{"choices":[{"message":{"content":"{\"supports\":[],\"refutes\":[]}"},"finish_reason":"stop"}],"usage":{"prompt_tokens":2048}}`
	got := consult(t, clientOf(chatserver.Start(t, when(has("Crews are out"), status(200, cut))).URL), q)
	if got.Fault != "" || got.reading(0).Odds.Refutes != 1 {
		t.Errorf("got the fault %q and the reply %+v", got.Fault, got.Reply)
	}
	if !got.reading(mostPassages - 1).Unread {
		t.Error("a passage that was left out counts as read")
	}
}

func TestARequestThatTimesOutIsTriedOnceMore(t *testing.T) {
	server := chatserver.Start(t, func(http.ResponseWriter, chatserver.Request) { <-t.Context().Done() })
	client := clientOf(server.URL)
	client.Timeout = 10 * time.Millisecond
	got := consult(t, client, shelterQuestion())
	testenv.Holds(t, got.Fault, "did not answer within 10ms")
	if len(got.Exchanges) != 2 {
		t.Errorf("got %d requests", len(got.Exchanges))
	}
}

func TestRetryAfterIsHeeded(t *testing.T) {
	limited := func(value string) *chatserver.Server {
		return chatserver.Start(t, when(once(), func(w http.ResponseWriter, _ chatserver.Request) {
			w.Header().Set("Retry-After", value)
			w.WriteHeader(http.StatusTooManyRequests)
		}))
	}
	start := time.Now()
	if got := consult(t, clientOf(limited("1").URL), shelterQuestion()); got.Fault != "" {
		t.Error(got.Fault)
	}
	if waited := time.Since(start); waited < time.Second {
		t.Errorf("it waited only %s", waited)
	}
	for _, tooLate := range []string{"3600", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)} {
		client := clientOf(limited(tooLate).URL)
		testenv.Holds(t, consult(t, client, shelterQuestion()).Fault, "limits the rate")
		if next := consult(t, client, shelterQuestion()); len(next.Exchanges) > 0 || !next.Outage {
			t.Errorf("the next statement sent %d requests", len(next.Exchanges))
		}
	}
}

func TestARunStopsAskingAServerThatIsDown(t *testing.T) {
	address := testenv.FreeAddress(t)
	client := clientOf("http://" + address + "/v1")
	var requests []int
	for range mostOutages + 1 {
		got := consult(t, client, shelterQuestion())
		if got.Fault != "its server cannot be reached" {
			t.Errorf("got the fault %q", got.Fault)
		}
		requests = append(requests, len(got.Exchanges))
	}
	if !slices.Equal(requests, []int{mostTries, mostTries, mostTries, 0}) {
		t.Errorf("got %v requests", requests)
	}
	client.Session("run", "model").pausedUntil = time.Now()
	if later := consult(t, client, shelterQuestion()); len(later.Exchanges) == 0 {
		t.Error("the run did not try after the pause")
	}
	next, err := client.Session("the next run", "model").Consult(t.Context(), shelterQuestion())
	if err != nil || len(next.Exchanges) == 0 {
		t.Errorf("the next run did not try: %v", err)
	}
}

func TestOutagesThatOverlapAreOne(t *testing.T) {
	client := clientOf(chatserver.Start(t, honest.Answer).URL)
	started := time.Now().Add(-time.Second)
	for range 2 * mostOutages {
		client.Session("run", "model").note(started, outcome{err: fail(busy, "it is loading")})
	}
	if got := consult(t, client, shelterQuestion()); got.Fault != "" {
		t.Error(got.Fault)
	}
}

func TestTheKeyIsRemovedInAnyFormAndNothingElseIs(t *testing.T) {
	for _, c := range []struct{ key, echo, want string }{
		{"c2Vj/cmV0+a2V5=", `c2Vj\/cmV0\u002Ba2V5\u003d`, "Not Found: [key]"},
		{"c2Vj/cmV0+a2V5=", `c2Vj%2FcmV0%2ba2V5%3D`, "Not Found: [key]"},
		{"x", "context size", "context is too small"},
	} {
		client := clientOf(chatserver.Start(t, status(404, `{"error":{"message":"`+c.echo+`"}}`)).URL)
		client.Key = func() string { return c.key }
		got := consult(t, client, shelterQuestion())
		testenv.Holds(t, got.Fault, c.want)
		if strings.Contains(oneLine(got), "cmV0") {
			t.Errorf("the record has %s", c.echo)
		}
	}
}

func TestRequestsAreLimitedInNumberAndConcurrency(t *testing.T) {
	var underWay atomic.Int32
	server := chatserver.Start(t, func(w http.ResponseWriter, r chatserver.Request) {
		if n := underWay.Add(1); n > 2 {
			t.Errorf("%d requests are under way", n)
		}
		time.Sleep(time.Millisecond)
		underWay.Add(-1)
		honest.Answer(w, r)
	})
	client := clientOf(server.URL)
	client.MaxRequests = 15
	var all sync.WaitGroup
	for range 10 {
		all.Go(func() { consult(t, client, shelterQuestion()) })
	}
	all.Wait()
	testenv.Holds(t, consult(t, client, shelterQuestion()).Fault, "limit of 15 requests")
	if n := len(server.Requests()); n != 15 {
		t.Errorf("the server got %d requests", n)
	}
}

func TestACancelledConsultationIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := chatserver.Start(t, func(http.ResponseWriter, chatserver.Request) { cancel() })
	_, err := clientOf(server.URL).Session("run", "model").Consult(ctx, shelterQuestion())
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestARequestIsAlwaysTheSameAndTakesNothingFromTheEnvironment(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "another")
	t.Setenv("OPENAI_ORG_ID", "another")
	server := chatserver.Start(t, honest.Answer)
	consult(t, clientOf(server.URL), shelterQuestion())
	consult(t, clientOf(server.URL+"/"), shelterQuestion())
	first, second := server.Requests()[1], server.Requests()[3]
	if first.Body != second.Body {
		t.Errorf("got two bodies:\n%s\n%s", first.Body, second.Body)
	}
	testenv.Holds(t, first.Body, `"temperature":0,`, `"strict":true`)
	testenv.Holds(t, first.Header.Get("Authorization"), "Bearer "+key)
	if strings.Contains(fmt.Sprint(first.Header), "another") {
		t.Errorf("got the header %v", first.Header)
	}
}

func TestTryTellsAModelThatCannotRead(t *testing.T) {
	try := func(h chatserver.Handler) error {
		return clientOf(chatserver.Start(t, h).URL).Session("doctor", "model").Try(t.Context())
	}
	if err := try(honest.Answer); err != nil {
		t.Error(err)
	}
	testenv.Holds(t, fmt.Sprint(try(says(`{"supports":[1,2],"refutes":[]}`, "stop"))), "misreads")
}
