package llm

import (
	"errors"
	"fmt"
	"math/bits"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/sashabaranov/go-openai"

	"factflow/internal/host/terminal"
)

// cause tells what to do about a failure.
type cause int

const (
	// busy and timedOut are worth another try, and unusable is not: the key, the model's name or the quota is at fault.
	busy cause = iota
	timedOut
	unusable
	// noFormat and noTemperature say that the server does not take that part of the request.
	noFormat
	noTemperature
	// garbled is a response that has nothing of the model's in it.
	garbled
	// The others are about one request, and say nothing of the next.
	tooLong
	refused
	malformed
	rejected
)

// failure is what went wrong with a request. Its message goes into results, and calls the model "it".
type failure struct {
	cause   cause
	message string
}

func (f failure) Error() string { return f.message }

func fail(c cause, format string, args ...any) error { return failure{c, fmt.Sprintf(format, args...)} }

func is(err error, c cause) bool {
	f, ok := errors.AsType[failure](err)
	return ok && f.cause == c
}

// isOutage reports whether other requests are likely to fail in the same way.
func isOutage(err error) bool { return is(err, busy) || is(err, timedOut) || is(err, unusable) }

// Servers agree neither on the status nor on the code of these errors, so their words are read. For a context that is too
// small, OpenAI has 400 and context_length_exceeded, llama.cpp 400 or 500 and exceed_context_size_error, and vLLM 400 and
// "maximum context length".
var (
	saysTooLong     = regexp.MustCompile(`(?i)context[ _](?:length|size|window)|maximum model length|prompt is too long`)
	saysFormat      = regexp.MustCompile(`(?i)response[ _]format|json[ _](?:schema|object|mode)|structured output|grammar|schema`)
	saysTemperature = regexp.MustCompile(`(?i)temperature`)
	saysFiltered    = regexp.MustCompile(`(?i)content[ _](?:filter|policy)`)
	saysNoQuota     = regexp.MustCompile(`insufficient_quota`)
)

// statusFailure reads an answer whose status is not 200. err is the client's reading of its body.
func statusFailure(status int, body string, err error) error {
	detail := fmt.Sprintf("%d %s", status, http.StatusText(status))
	if apiErr, ok := errors.AsType[*openai.APIError](err); ok {
		detail += ": " + terminal.Shorten(terminal.Line(apiErr.Message), 200)
	}
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return fail(unusable, "its server did not accept the key (%d)", status)
	case saysNoQuota.MatchString(body):
		return fail(unusable, "its quota is spent (%s)", detail)
	case status == http.StatusTooManyRequests:
		return fail(busy, "its server limits the rate of requests (%s)", detail)
	case status == http.StatusRequestEntityTooLarge || saysTooLong.MatchString(body):
		return fail(tooLong, "its context is too small (%s)", detail)
	case saysFiltered.MatchString(body):
		return fail(refused, "its server's content filter stopped the request")
	case saysFormat.MatchString(body):
		return fail(noFormat, "its server answered %s", detail)
	case status >= http.StatusInternalServerError || status == http.StatusRequestTimeout || status == http.StatusConflict:
		return fail(busy, "its server answered %s", detail)
	case saysTemperature.MatchString(body):
		return fail(noTemperature, "its server answered %s", detail)
	case status == http.StatusBadRequest || status == http.StatusUnprocessableEntity:
		return fail(rejected, "its server answered %s", detail)
	}
	return fail(unusable, "its server answered %s", detail)
}

// contentOf returns what the model wrote in answer to a prompt of some bytes, if it read all of that and finished.
func contentOf(response openai.ChatCompletionResponse, promptBytes int) (string, error) {
	if len(response.Choices) == 0 {
		return "", fail(garbled, "its server's response has no answer in it")
	}
	choice := response.Choices[0]
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == openai.FinishReasonContentFilter:
		return "", fail(refused, "it refused to answer")
	case choice.FinishReason == openai.FinishReasonLength: // requests set no limit of their own, so the context is full
		return "", fail(tooLong, "its answer was cut off")
	case truncated(response.Usage.PromptTokens, promptBytes):
		return "", fail(tooLong, "its context is too small (the server read only %d tokens of the request)", response.Usage.PromptTokens)
	}
	return choice.Message.Content, nil
}

// truncated reports whether the server seems to have cut the prompt to its context, as Ollama does without an error. The count of
// tokens is then all but a power of two, and low for the prompt's size.
func truncated(tokens, promptBytes int) bool {
	const smallestContext, slack, bytesInToken = 1024, 4, 4
	if tokens < smallestContext-slack {
		return false
	}
	powerOfTwo := 1 << (bits.Len(uint(tokens+slack)) - 1)
	return tokens <= powerOfTwo+slack && promptBytes > bytesInToken*tokens
}

// retryAfter reads the header of that name, which has seconds or a date. It gives 0 if there is none.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	seconds, err := strconv.ParseFloat(value, 64)
	if err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	date, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	return time.Until(date)
}
