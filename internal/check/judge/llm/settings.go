package llm

import (
	"cmp"
	"net/url"
	"time"

	"factflow/internal/fact"
)

// KeyVariable names the secret that holds the server's key. Only the worker that sends a request looks it up.
const KeyVariable = "FACTFLOW_LLM_KEY"

// Server is where a worker sends its requests, and within which limits. It is never part of a run.
type Server struct {
	// URL ends in /v1 or the like. It is empty if no server is set up.
	URL string
	// Key returns "" if the server needs none.
	Key func() string
	// Timeout is for one request.
	Timeout time.Duration
	// Concurrency is how many requests the process has under way at once, and MaxRequests how many it sends for one run.
	Concurrency, MaxRequests int
}

// CheckURL refuses an address that is none, or that has a place for a secret. The error does not repeat it.
func CheckURL(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fact.BadInput("the language model's address must be like http://localhost:11434/v1")
	}
	if u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return fact.BadInput("the language model's address can have no password or query; put the key into %s", KeyVariable)
	}
	return nil
}

// Choice is what a run records of the language model that it asks.
type Choice struct {
	Model string `json:"model"`
	// Below is the built-in verifier's confidence under which the model is asked, if it is not asked always.
	Below float64 `json:"below,omitempty"`
}

// String is for people.
func (c Choice) String() string { return cmp.Or(c.Model, "none") }
