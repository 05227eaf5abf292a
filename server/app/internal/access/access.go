// Package access has the Caller of the use cases. It is internal so that only the package admin, which the web does not
// import, can hand out an unrestricted one.
package access

import (
	"os"
	"os/user"

	"factflow/internal/run"
)

// Caller is whoever asks for a use case. The zero Caller is restricted: it can name no file, folder, variable or model
// of the server's, its URLs are kept from private addresses, and its runs go to the shared queues.
type Caller struct {
	// Name is a token's. An empty one stands for the user who runs this process.
	Name string
	// OnNotice is told what the caller should know while waiting, such as that no worker is there.
	// Both callbacks may be nil, and may be called from any goroutine.
	OnNotice   func(message string)
	OnProgress func(run.Progress)

	unrestricted bool
}

// Unrestricted returns a caller who may name all that this process can reach.
func Unrestricted() Caller { return Caller{unrestricted: true} }

// Restricted reports whether the caller is kept from what is the server's own.
func (c Caller) Restricted() bool { return !c.unrestricted }

// Notify tells the caller something, if they listen.
func (c Caller) Notify(message string) {
	if c.OnNotice != nil {
		c.OnNotice(message)
	}
}

// Actor names the caller in records: by a token's name, or else as user@host.
func (c Caller) Actor() string {
	if c.Name != "" {
		return c.Name
	}
	name := "unknown"
	if u, err := user.Current(); err == nil {
		name = u.Username
	}
	host, _ := os.Hostname()
	return name + "@" + host
}
