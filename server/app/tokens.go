package app

import (
	"context"

	"factflow/internal/host/auth"
)

// CreateToken returns a new token, and its secret, which cannot be had again.
func (a *App) CreateToken(ctx context.Context, name string, role auth.Role) (auth.Token, string, error) {
	return auth.Issue(ctx, a.store, auth.Token{Name: name, Role: role, CreatedBy: a.actor()})
}

// Tokens lists all that were ever made, oldest first.
func (a *App) Tokens(ctx context.Context) ([]auth.Token, error) { return auth.All(ctx, a.store) }

// RevokeToken ends a token and its sessions, from their next request on.
func (a *App) RevokeToken(ctx context.Context, name string) (auth.Token, error) {
	return auth.Revoke(ctx, a.store, name, a.actor())
}

// Door returns what tells the callers on the web apart.
func (a *App) Door() (auth.Door, error) {
	key, err := a.Key()
	if err != nil {
		return auth.Door{}, err
	}
	return auth.NewDoor(a.store, key.Seed())
}
