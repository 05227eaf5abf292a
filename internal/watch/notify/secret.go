// Package notify delivers messages to receivers, whose addresses are secrets that go by name.
package notify

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"factflow/internal/fact"
)

// Secret names a value that must reach no history, artifact or log.
type Secret struct {
	// Name is env:VARIABLE, or home:FILE for a value that was typed and is kept in a Vault.
	Name string `json:"name"`
	// Label is what may be shown of it.
	Label string `json:"label"`
	// Guarded says that the value is an address from the web, which may not lead to a private one.
	Guarded bool `json:"guarded,omitempty"`
}

// Typed reports whether only the host on which it was typed has the value.
func (s Secret) Typed() bool { return strings.HasPrefix(s.Name, "home:") }

// Vault has the values of a host's secrets.
type Vault struct {
	// Folder holds the typed ones, and only its owner can read it.
	Folder string
	// Getenv gives those that are named as env:VARIABLE.
	Getenv func(string) string
}

var (
	variableName = regexp.MustCompile(`^(?i:env):(\w+)$`)
	fileName     = regexp.MustCompile(`^home:([A-Z2-7]+)$`)
)

// Keep returns the name for what a user gave: env:VARIABLE, or the value itself. check returns a value's
// label, or says what is wrong with it without repeating it. A value that one of have holds keeps that name.
func (v Vault) Keep(given string, check func(value string) (string, error), have ...Secret) (Secret, error) {
	given = strings.TrimSpace(given)
	if given == "" {
		return Secret{}, nil
	}
	if m := variableName.FindStringSubmatch(given); m != nil {
		var err error
		if value := strings.TrimSpace(v.Getenv(m[1])); value != "" { // only the worker has to have it
			_, err = check(value)
		}
		return Secret{Name: "env:" + m[1], Label: "env:" + m[1]}, err
	}
	if strings.HasPrefix(strings.ToLower(given), "env:") {
		return Secret{}, fact.BadInput("after env: comes the name of a variable, such as env:SLACK_URL")
	}
	for _, s := range have {
		if value, _ := v.Open(s); s.Typed() && value == given { // a value that was lost is kept anew
			return s, nil
		}
	}
	label, err := check(given)
	if err != nil {
		return Secret{}, err
	}
	if err := os.MkdirAll(v.Folder, 0o700); err != nil {
		return Secret{}, err
	}
	name := rand.Text()
	return Secret{Name: "home:" + name, Label: label}, os.WriteFile(filepath.Join(v.Folder, name), []byte(given), 0o600)
}

// Open returns a secret's value, which is empty for the zero Secret.
func (v Vault) Open(s Secret) (string, error) {
	if m := fileName.FindStringSubmatch(s.Name); m != nil {
		value, err := os.ReadFile(filepath.Join(v.Folder, m[1]))
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("the secret for %s is missing from the home's folder of secrets; give it to the watch again", s.Label)
		}
		return string(value), err
	}
	variable := strings.TrimPrefix(s.Name, "env:")
	value := strings.TrimSpace(v.Getenv(variable))
	if value == "" && s.Name != "" {
		return "", fmt.Errorf("the variable %s is not set where `factflow serve` runs", variable)
	}
	return value, nil
}

// Has reports whether this host has a secret's value.
func (v Vault) Has(s Secret) bool {
	_, err := v.Open(s)
	return err == nil
}

// Forget removes the values of the typed secrets that are not among kept.
func (v Vault) Forget(secrets, kept []Secret) {
	for _, s := range secrets {
		isKept := slices.ContainsFunc(kept, func(k Secret) bool { return k.Name == s.Name })
		if m := fileName.FindStringSubmatch(s.Name); m != nil && !isKept {
			_ = os.Remove(filepath.Join(v.Folder, m[1])) // it may be on another host
		}
	}
}
