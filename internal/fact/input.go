package fact

import (
	"errors"
	"fmt"
)

// InputError is a fault in what the user gave. Trying again cannot mend it, and its message names
// the cause.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }

// BadInput formats an InputError, as fmt.Errorf does.
func BadInput(format string, args ...any) error {
	return &InputError{Err: fmt.Errorf(format, args...)}
}

// IsBadInput reports whether err is or wraps an InputError.
func IsBadInput(err error) bool {
	_, is := errors.AsType[*InputError](err)
	return is
}

// Two kinds of InputError, for errors.Is.
var (
	ErrNotFound = errors.New("there is no such thing")
	ErrConflict = errors.New("it does not fit how things stand")
)

// NotFound is BadInput for a run, watch or token that does not exist.
func NotFound(format string, args ...any) error {
	return &InputError{Err: ofKind{fmt.Errorf(format, args...), ErrNotFound}}
}

// Conflict is BadInput for what is well formed, but comes too early or too late.
func Conflict(format string, args ...any) error {
	return &InputError{Err: ofKind{fmt.Errorf(format, args...), ErrConflict}}
}

type ofKind struct {
	error
	kind error
}

func (e ofKind) Unwrap() error { return e.kind }

// Failure is a page or file of a source, or a part of one, that could not be read, while the run went on without it.
type Failure struct {
	Source string `json:"source"`
	URL    string `json:"url"`
	Reason string `json:"reason"`
}

// String names the page or file, and the reason.
func (f Failure) String() string { return f.URL + ": " + f.Reason }
