package app

import (
	"context"

	"factflow/internal/access"
)

// CreateToken returns a new token, and its secret, which cannot be had again.
func (a *App) CreateToken(ctx context.Context, name string, role access.Role) (access.Token, string, error) {
	return access.Issue(ctx, a.store, access.Token{Name: name, Role: role, CreatedBy: a.actor()})
}

// Tokens lists all that were ever made, oldest first.
func (a *App) Tokens(ctx context.Context) ([]access.Token, error) { return access.All(ctx, a.store) }

// RevokeToken ends a token and its sessions, from their next request on.
func (a *App) RevokeToken(ctx context.Context, name string) (access.Token, error) {
	return access.Revoke(ctx, a.store, name, a.actor())
}

// Door returns what tells the callers on the web apart.
func (a *App) Door() (access.Door, error) {
	key, err := a.Key()
	if err != nil {
		return access.Door{}, err
	}
	return access.NewDoor(a.store, key.Seed())
}
