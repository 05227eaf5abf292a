package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"

	"factflow/internal/fact"
	"factflow/internal/host/lease"
)

// outsideCluster returns the address of the user's own Temporal, or "" for the embedded server.
func outsideCluster() string { return os.Getenv("TEMPORAL_ADDRESS") }

func (a *App) embeddedServer() lease.Server {
	return lease.Server(filepath.Join(a.opts.Config.Home, "temporal"))
}

// Cluster connects, and returns the namespace, and the embedded server's address unless the cluster is the user's own.
func (a *App) Cluster(ctx context.Context) (namespace, embedded string, err error) {
	if err = a.connect(ctx); outsideCluster() == "" {
		embedded = a.address
	}
	return a.namespace, embedded, err
}

// connect makes a.client ready.
func (a *App) connect(ctx context.Context) error {
	if a.client != nil {
		return nil
	}
	options, err := a.clientOptions(ctx)
	if err != nil {
		return err
	}
	options.Logger, options.Interceptors = log.NewStructuredLogger(a.opts.Logger), a.opts.Interceptors
	if options.Namespace == "" {
		options.Namespace = client.DefaultNamespace
	}

	dialing, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	c, err := client.DialContext(dialing, options)
	// A server that has just started may need a moment to listen.
	for err != nil && outsideCluster() == "" && dialing.Err() == nil {
		time.Sleep(50 * time.Millisecond)
		c, err = client.DialContext(dialing, options)
	}
	if err != nil {
		return fmt.Errorf("connect to Temporal at %s: %w", options.HostPort, err)
	}
	a.client, a.namespace, a.address, a.closers = c, options.Namespace, options.HostPort, append(a.closers, c.Close)
	return nil
}

func (a *App) clientOptions(ctx context.Context) (client.Options, error) {
	if outsideCluster() != "" {
		options, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{DisableFile: true})
		if err != nil {
			return options, fact.BadInput("read the TEMPORAL_ variables: %w", err)
		}
		return options, nil
	}
	if a.opts.ServerCommand == nil {
		return client.Options{}, errors.New("this program has no embedded Temporal server; set TEMPORAL_ADDRESS")
	}
	server := a.embeddedServer()
	address, release, err := server.Use(ctx, func() *exec.Cmd { return a.opts.ServerCommand(string(server)) })
	if err != nil {
		return client.Options{}, fmt.Errorf("start the embedded Temporal server: %w", err)
	}
	a.closers = append(a.closers, release)
	return client.Options{HostPort: address}, nil
}
