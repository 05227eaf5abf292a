// Package identity carries who is asking from the gate to the handlers.
package identity

import (
	"context"

	"factflow/internal/host/auth"
	"factflow/server/app"
)

// User is someone whom the gate has let in. The zero User has not logged in.
type User struct {
	// Name is a token's. It is empty on a server that has none, where the user is the one who runs it.
	Name string
	Role auth.Role
}

// MayWrite reports whether the user may change anything.
func (u User) MayWrite() bool { return u.Role == auth.Operator }

// Caller returns the user as the use cases know them: restricted, whatever their role.
func (u User) Caller() app.Caller { return app.Caller{Name: u.Name} }

type key struct{}

// With returns a context that has u.
func With(ctx context.Context, u User) context.Context { return context.WithValue(ctx, key{}, u) }

// Of returns the user that ctx has.
func Of(ctx context.Context) User {
	u, _ := ctx.Value(key{}).(User)
	return u
}
