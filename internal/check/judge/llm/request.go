package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"
)

// Exchange is one request and what came of it. It has neither the server's address nor any header.
type Exchange struct {
	// Request and Response are the bodies. Status is 0 if no response came.
	Request  json.RawMessage `json:"request"`
	Status   int             `json:"status,omitempty"`
	Response string          `json:"response,omitempty"`
	// The tokens are as the server counted them.
	PromptTokens     int `json:"prompt_tokens,omitempty"`
	CompletionTokens int `json:"completion_tokens,omitempty"`
}

// format is how the answer's form is enforced, from the strictest way to none. The instructions describe it in any case.
type format int

const (
	bySchema format = iota
	anyJSON
	anyText
)

// dialect is as much of the API as a server takes.
type dialect struct {
	format format
	// ownTemperature is for the reasoning models that refuse any other.
	ownTemperature bool
}

// request sets no limit on the answer's tokens. Servers disagree on the name of that, and a reasoning model needs many.
func (d dialect) request(model, system, user string) openai.ChatCompletionRequest {
	r := openai.ChatCompletionRequest{Model: model, Messages: []openai.ChatCompletionMessage{
		{Role: openai.ChatMessageRoleSystem, Content: system},
		{Role: openai.ChatMessageRoleUser, Content: user},
	}}
	switch d.format {
	case bySchema:
		r.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reading", Schema: json.RawMessage(schema), Strict: true},
		}
	case anyJSON:
		r.ResponseFormat = &openai.ChatCompletionResponseFormat{Type: openai.ChatCompletionResponseFormatTypeJSONObject}
	}
	return r
}

// outcome is an exchange with the model's words, or else a failure.
type outcome struct {
	Exchange
	content    string
	err        error
	retryAfter time.Duration
}

// send makes one attempt.
func (c *Client) send(ctx context.Context, request openai.ChatCompletionRequest, d dialect) outcome {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	wire := &recorder{key: c.Key(), ownTemperature: d.ownTemperature}
	config := openai.DefaultConfig(wire.key)
	config.BaseURL, config.HTTPClient = strings.TrimRight(c.URL, "/"), wire
	response, err := openai.NewClientWithConfig(config).CreateChatCompletion(ctx, request)

	o := outcome{Exchange: wire.Exchange, retryAfter: wire.retryAfter}
	o.PromptTokens, o.CompletionTokens = response.Usage.PromptTokens, response.Usage.CompletionTokens
	// The network's own errors name the address, which a caller on the web is not to learn.
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		o.err = fail(timedOut, "it did not answer within %s", c.Timeout)
	case errors.Is(err, openai.ErrChatCompletionInvalidModel):
		o.err = fail(unusable, "it is no chat model")
	case o.Status == 0:
		o.err = fail(busy, "its server cannot be reached")
	case o.Status != http.StatusOK:
		o.err = statusFailure(o.Status, o.Response, err)
	case err != nil:
		o.err = fail(garbled, "its server's response is no chat completion")
	default:
		o.content, o.err = contentOf(response, len(request.Messages[0].Content)+len(request.Messages[1].Content))
	}
	return o
}

// longestResponse is in bytes.
const longestResponse = 1 << 20

// recorder carries one request for the API's client, and keeps the bodies.
type recorder struct {
	Exchange
	retryAfter     time.Duration
	key            string
	ownTemperature bool
}

// Do implements openai.HTTPDoer.
func (r *recorder) Do(request *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	// The client leaves out a temperature of 0, and servers then sample at their own.
	if !r.ownTemperature {
		body = append([]byte(`{"temperature":0,`), body[1:]...)
	}
	r.Request = body
	request.Body, request.ContentLength, request.GetBody = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil

	// The passages go to the configured address and to no other.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, longestResponse))
	if err != nil {
		return nil, err
	}
	r.Status, r.Response, r.retryAfter = response.StatusCode, r.withoutKey(response.StatusCode, string(body)), retryAfter(response.Header)
	response.Body = io.NopCloser(strings.NewReader(r.Response))
	return response, nil
}

// withoutKey keeps the key out of the store, though the server repeats it. A refusal of the key may quote a part, so none is kept.
func (r *recorder) withoutKey(status int, body string) string {
	const shortest = 8 // a shorter one is a placeholder such as "none", which an answer may have as a word
	if status == http.StatusUnauthorized || status == http.StatusForbidden {
		return ""
	}
	if r.key == "" || len(r.key) < shortest && status == http.StatusOK {
		return body
	}
	// Any of its characters may be escaped, as in JSON or in a URL.
	var pattern string
	for _, c := range r.key {
		pattern += fmt.Sprintf(`(?:\\*%s|(?i:\\+u%04x|%%%02x))`, regexp.QuoteMeta(string(c)), c, c)
	}
	if len(r.key) < shortest {
		pattern = `\b` + pattern + `\b`
	}
	return regexp.MustCompile(pattern).ReplaceAllString(body, "[key]")
}
