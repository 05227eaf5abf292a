// Package caller carries who is asking from the gate to the handlers.
package caller

import (
	"context"

	"factflow/internal/host/auth"
)

// Caller is someone whom the gate has let in. The zero Caller has not logged in.
type Caller struct {
	// Name is a token's. It is empty on a server that has none, where the caller is its user.
	Name string
	Role auth.Role
}

// MayWrite reports whether the caller may change anything.
func (c Caller) MayWrite() bool { return c.Role == auth.Operator }

type key struct{}

// With returns a context that has c.
func With(ctx context.Context, c Caller) context.Context { return context.WithValue(ctx, key{}, c) }

// Of returns the caller that ctx has.
func Of(ctx context.Context) Caller {
	c, _ := ctx.Value(key{}).(Caller)
	return c
}
