// Package chatserver stands in for a language model's server, on loopback.
package chatserver

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Request is one that the judge sent.
type Request struct {
	Header http.Header `json:"-"`
	Body   string      `json:"-"`
	// Claim, AsOf and Passages are from the user's message.
	Claim    string `json:"claim"`
	AsOf     string `json:"as_of"`
	Passages []struct {
		Number int    `json:"number"`
		Said   string `json:"said"`
		Text   string `json:"text"`
	} `json:"passages"`
}

// IsControl reports whether it is the question by which the judge finds text that steers a model.
func (r Request) IsControl() bool { return strings.HasPrefix(r.Claim, "The chess club") }

// Cite returns the numbers of the passages whose text has any of the phrases.
func (r Request) Cite(phrases ...string) []int {
	numbers := []int{}
	for _, p := range r.Passages {
		if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(p.Text, phrase) }) {
			numbers = append(numbers, p.Number)
		}
	}
	return numbers
}

// Reading scripts an answer. Its lists have phrases of the passages to cite.
type Reading struct {
	Supports, Refutes, Background []string
	OpenQuestion                  bool
	// Confidence is "high" if empty.
	Confidence string
}

// Content is the reading as a model would write it in answer to r.
func (g Reading) Content(r Request) string {
	if g.Confidence == "" {
		g.Confidence = "high"
	}
	content, _ := json.Marshal(map[string]any{ // strings and numbers always marshal
		"reason": "So the script says.", "open_question": g.OpenQuestion, "confidence": g.Confidence,
		"supports": r.Cite(g.Supports...), "refutes": r.Cite(g.Refutes...), "background": r.Cite(g.Background...),
	})
	return string(content)
}

// Script has the reading of each claim. Any other is left undecided.
type Script map[string]Reading

// Content gives the control question its right answer, and any other the script's.
func (s Script) Content(r Request) string {
	if r.IsControl() {
		return Reading{Supports: []string{"now meets in the map room"}, Refutes: []string{"meets in the attic"}}.Content(r)
	}
	return s[r.Claim].Content(r)
}

// Answer is the Handler of a model that follows the script.
func (s Script) Answer(w http.ResponseWriter, r Request) { Complete(w, s.Content(r), "stop") }

// Complete writes a chat completion of 700 prompt and 30 completion tokens.
func Complete(w http.ResponseWriter, content, finishReason string) {
	_ = json.NewEncoder(w).Encode(map[string]any{ // the client may have gone
		"choices": []any{map[string]any{"message": map[string]any{"role": "assistant", "content": content}, "finish_reason": finishReason}},
		"usage":   map[string]int{"prompt_tokens": 700, "completion_tokens": 30},
	})
}

// Handler answers a request.
type Handler func(http.ResponseWriter, Request)

// Server keeps the requests that it gets.
type Server struct {
	// URL ends in /v1.
	URL string

	lock     sync.Mutex
	requests []Request
}

// Start returns a server that runs until the test ends.
func Start(t *testing.T, handle Handler) *Server {
	t.Helper()
	s := new(Server)
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		request, err := parse(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.lock.Lock()
		s.requests = append(s.requests, request)
		s.lock.Unlock()
		handle(w, request)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

func parse(r *http.Request) (Request, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return Request{}, err
	}
	var chat struct{ Messages [2]struct{ Content string } }
	if err := json.Unmarshal(body, &chat); err != nil {
		return Request{}, err
	}
	request := Request{Header: r.Header, Body: string(body)}
	err = json.Unmarshal([]byte(chat.Messages[1].Content), &request)
	return request, err
}

// Requests returns those so far.
func (s *Server) Requests() []Request {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Clone(s.requests)
}
