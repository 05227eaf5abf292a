// Package admin holds the use cases that only the command line has: tokens, the upkeep of the store, the doctor, and
// all that writes a file of the user's choosing. The web does not import it.
package admin

import (
	"context"

	"factflow/internal/host/auth"
	"factflow/server/app"
	"factflow/server/app/internal/access"
)

// Caller returns the user of the command line, who may name this machine's files, variables and models.
// There is no other way to an unrestricted caller.
func Caller() app.Caller { return access.Unrestricted() }

// Service administers one installation, as the user of the command line.
type Service struct{ env *app.Env }

// New returns the administration of an environment.
func New(env *app.Env) Service { return Service{env} }

// CreateToken returns a new token, and its secret, which cannot be had again.
func (s Service) CreateToken(ctx context.Context, name string, role auth.Role) (auth.Token, string, error) {
	return auth.Issue(ctx, s.env.Store, auth.Token{Name: name, Role: role, CreatedBy: Caller().Actor()})
}

// Tokens lists all that were ever made, oldest first. skipped has the error of each whose record is damaged.
func (s Service) Tokens(ctx context.Context) (tokens []auth.Token, skipped []error, err error) {
	return auth.Survey(ctx, s.env.Store)
}

// RevokeToken ends a token and its sessions, from their next request on.
func (s Service) RevokeToken(ctx context.Context, name string) (auth.Token, error) {
	return auth.Revoke(ctx, s.env.Store, name, Caller().Actor())
}

// Authenticator returns what checks the tokens and sessions of callers on the web. It can issue no token.
func (s Service) Authenticator() (auth.Authenticator, error) {
	key, err := s.env.Key()
	if err != nil {
		return auth.Authenticator{}, err
	}
	return auth.NewAuthenticator(s.env.Store, key.Seed())
}
