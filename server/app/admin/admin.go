// Package admin holds the use cases that only the command line has: tokens, the upkeep of the store, the doctor, and
// all that writes a file of the user's choosing. The web does not import it.
package admin

import (
	"context"
	"io"

	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/workflow/v1"
	"google.golang.org/protobuf/proto"

	"factflow/internal/config"
	"factflow/internal/host/auth"
	"factflow/internal/upkeep"
	"factflow/internal/upkeep/backup"
	"factflow/server/app"
	"factflow/server/app/internal/access"
	"factflow/server/archive"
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

// Tokens lists all that were ever made, oldest first.
func (s Service) Tokens(ctx context.Context) ([]auth.Token, error) { return auth.All(ctx, s.env.Store) }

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

// CheckStore verifies all that the store holds.
func (s Service) CheckStore(ctx context.Context) (upkeep.Health, error) {
	return upkeep.Check(ctx, s.env.Store)
}

// Prune frees what the policy allows and no running workflow needs.
func (s Service) Prune(ctx context.Context, p upkeep.Policy) (upkeep.Freed, error) {
	cluster, err := s.env.Connect(ctx)
	if err != nil {
		return upkeep.Freed{}, err
	}
	err = archive.List(ctx, cluster, archive.Ours+" AND ExecutionStatus = 'Running'", 0, func(info *workflow.WorkflowExecutionInfo) error {
		events, err := archive.Events(ctx, cluster, info.GetExecution().GetWorkflowId(), info.GetExecution().GetRunId())
		if err != nil {
			return err
		}
		data, err := proto.Marshal(&history.History{Events: events}) // which leaves the payloads as they are
		p.Running = append(p.Running, data)
		p.Open = append(p.Open, archive.RunOf(info))
		return err
	})
	if err != nil {
		return upkeep.Freed{}, err
	}
	return upkeep.Prune(ctx, s.env.Store, p)
}

// Backup writes all that cannot be made again, while runs and watches go on.
func (s Service) Backup(ctx context.Context, w io.Writer) (backup.Tally, error) {
	return backup.Installation{Store: s.env.Store, Home: s.env.Config.Home, Key: s.env.Config.AuditKey}.Write(ctx, w)
}

// Restore puts a backup into the home and store that cfg names. It comes before app.Open, which would give a new
// store an id of its own.
func Restore(ctx context.Context, cfg config.Config, file string) (backup.Tally, error) {
	store, err := cfg.OpenStore(ctx)
	if err != nil {
		return backup.Tally{}, err
	}
	return backup.Installation{Store: store, Home: cfg.Home, Key: cfg.AuditKey}.Restore(ctx, file)
}
