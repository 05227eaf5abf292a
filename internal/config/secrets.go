package config

import (
	"os"
	"sync"
)

// Secrets has the variables that a source or a receiver names in place of its credentials: those of the
// environment, and those that were typed to this process. It is safe for concurrent use.
type Secrets struct{ typed sync.Map }

// Get returns a variable's value, or "" if it has none.
func (s *Secrets) Get(name string) string {
	if value, ok := s.typed.Load(name); ok {
		return value.(string)
	}
	return os.Getenv(name)
}

// Set gives a variable a value for this process's own workers.
func (s *Secrets) Set(name, value string) { s.typed.Store(name, value) }
