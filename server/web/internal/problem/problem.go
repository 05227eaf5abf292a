// Package problem gives every refusal and failure one shape, that of RFC 9457.
package problem

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"

	"factflow/internal/fact"
	"factflow/server/app"
	"factflow/storage"
)

// Problem is an answer that is no success.
type Problem = huma.ErrorModel

// MaxBody is the largest request.
const MaxBody = 64 << 20

// New words a problem.
func New(status int, format string, args ...any) *Problem {
	return &Problem{Status: status, Title: http.StatusText(status), Detail: fmt.Sprintf(format, args...)}
}

// Of says what a caller should know of err. What is not their doing is only logged, since it may tell of
// the server's insides.
func Of(err error, log *slog.Logger) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		return New(http.StatusRequestEntityTooLarge, "The request is larger than %d MiB, the limit. "+
			"Split it, or ask the operator to offer the documents as a source.", MaxBody>>20)
	case errors.Is(err, app.ErrBusy):
		return New(http.StatusTooManyRequests, "%s", sentence(err))
	case errors.Is(err, fact.ErrNotFound):
		return New(http.StatusNotFound, "%s", sentence(err))
	case errors.Is(err, fact.ErrConflict):
		return New(http.StatusConflict, "%s", sentence(err))
	case fact.IsBadInput(err):
		return New(http.StatusUnprocessableEntity, "%s", sentence(err))
	case !errors.Is(err, context.Canceled):
		log.Error("a request failed", "error", err)
	}
	if errors.Is(err, storage.ErrDamaged) {
		return New(http.StatusInternalServerError, "Something in the store is damaged or missing. For the operator: %s.", app.Remedy)
	}
	return New(http.StatusServiceUnavailable, "The request failed, most likely since Temporal or the store does not answer. "+
		"Try again; the server's log has the cause.")
}

var (
	commandHint = regexp.MustCompile("; [^;]*`factflow [^;]*")
	flag        = regexp.MustCompile(`(^|[ (])--([a-z]+)-?([a-z]*)`)
)

// sentence words an error for someone who has no command line: without its commands, and with its flags as
// the fields that they stand for.
func sentence(err error) string {
	text := flag.ReplaceAllStringFunc(commandHint.ReplaceAllString(err.Error(), ""), func(match string) string {
		m := flag.FindStringSubmatch(match)
		return m[1] + "“" + strings.TrimSpace(m[2]+" "+m[3]) + "”"
	})
	// A name, such as a host's or a file's, keeps its case.
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, ".:_") {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return strings.TrimSuffix(text, ".") + "."
}

// Headers returns those that go with a status.
func Headers(status int) http.Header {
	switch status {
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {`Bearer realm="Factflow"`}}
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return http.Header{"Retry-After": {"5"}}
	}
	return http.Header{}
}

// Write answers with p as JSON.
func Write(w http.ResponseWriter, p *Problem) {
	maps.Copy(w.Header(), Headers(p.Status))
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // the caller may have gone
}
