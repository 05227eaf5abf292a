package app

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
	"google.golang.org/grpc"

	"factflow/activities"
	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/host/credentials"
	"factflow/internal/host/lease"
	"factflow/server/upgrade"
	"factflow/workflows"
)

// Cluster is a connection to Temporal: the user's own cluster, or the embedded server.
type Cluster struct {
	client.Client
	Namespace, Address string
	// TLS has the home's credentials if the server is the embedded one.
	TLS *tls.Config
}

// Embedded reports whether Temporal is the server built into the program.
func (e *Env) Embedded() bool { return e.Config.Temporal == "" }

// EmbeddedFolder returns where the embedded server keeps its data.
func (e *Env) EmbeddedFolder() string { return EmbeddedFolder(e.Config) }

// EmbeddedFolder is the method of that name, for one who has only the settings.
func EmbeddedFolder(cfg config.Config) string { return filepath.Join(cfg.Home, "temporal") }

// Connect returns the process's one connection, and starts the embedded server if need be.
func (e *Env) Connect(ctx context.Context) (*Cluster, error) {
	e.connecting.Lock()
	defer e.connecting.Unlock()
	if e.cluster != nil {
		return e.cluster, nil
	}
	options, err := e.clientOptions(ctx)
	if err != nil {
		return nil, err
	}
	options.Logger = log.NewStructuredLogger(e.opts.Logger)
	options.Interceptors = e.opts.Interceptors
	options.ConnectionOptions.DialOptions = append(options.ConnectionOptions.DialOptions,
		grpc.WithChainUnaryInterceptor(activities.PatientHeartbeats, retryBusySchedules()))

	dialing, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	c, err := client.DialContext(dialing, options)
	// A server that has just started may need a moment to listen.
	for err != nil && e.Embedded() && dialing.Err() == nil {
		time.Sleep(50 * time.Millisecond)
		c, err = client.DialContext(dialing, options)
	}
	if err != nil {
		return nil, fmt.Errorf("connect to Temporal at %s: %w", options.HostPort, err)
	}
	e.atClose(c.Close)
	e.cluster = &Cluster{Client: c, Namespace: cmp.Or(options.Namespace, client.DefaultNamespace), Address: options.HostPort}
	e.cluster.TLS = options.ConnectionOptions.TLS
	return e.cluster, nil
}

func (e *Env) clientOptions(ctx context.Context) (client.Options, error) {
	if !e.Embedded() {
		// The SDK reads the namespace, the API key and the TLS settings from its own variables.
		options, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{DisableFile: true})
		if err != nil {
			return options, fact.BadInput("read the TEMPORAL_ variables: %w", err)
		}
		options.HostPort = e.Config.Temporal
		return options, nil
	}
	if e.opts.ServerCommand == nil {
		return client.Options{}, errors.New("this program has no embedded Temporal server; set TEMPORAL_ADDRESS")
	}
	dir := e.EmbeddedFolder()
	address, release, err := lease.Server(dir).Use(ctx, func() *exec.Cmd { return e.opts.ServerCommand(dir) })
	if err != nil {
		return client.Options{}, fmt.Errorf("start the embedded Temporal server: %w", err)
	}
	e.atClose(release)
	if err := e.takeHandovers(ctx); err != nil {
		return client.Options{}, fmt.Errorf("take over from the embedded Temporal server's old database: %w", err)
	}
	home, err := credentials.Load(dir)
	if err != nil {
		return client.Options{}, fmt.Errorf("read the embedded Temporal server's credentials: %w; "+
			"stop every Factflow process of this home and wait a few seconds, and the next one makes new ones", err)
	}
	return client.Options{HostPort: address, ConnectionOptions: client.ConnectionOptions{TLS: home}}, nil
}

// restarter returns what takes up the workflows that an older version left running.
func (c *Cluster) restarter(caller Caller) upgrade.Restarter {
	return upgrade.Restarter{Client: c.Client, Namespace: c.Namespace, Notify: caller.Notify}
}

// Ping asks the cluster about the namespace.
func (c *Cluster) Ping(ctx context.Context) error {
	_, err := c.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: c.Namespace})
	return err
}

// Polled reports whether a worker has lately asked the queue for activities.
func (c *Cluster) Polled(ctx context.Context, queue string) bool {
	const pollerLife = 75 * time.Second // a poll lasts a minute
	answer, _ := c.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_ACTIVITY)
	return slices.ContainsFunc(answer.GetPollers(), func(p *taskqueue.PollerInfo) bool {
		return time.Since(p.GetLastAccessTime().AsTime()) < pollerLife
	})
}

// Searchable reports whether the cluster knows the runs' search attributes. It adds them if it may:
// Temporal Cloud leaves that to its own tools.
func (c *Cluster) Searchable(ctx context.Context) bool {
	names := workflows.SearchAttributeNames()
	query := strings.Join(names, " = '-' AND ") + " = '-'"
	known := func() bool {
		_, err := c.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{Query: query})
		return err == nil
	}
	if known() {
		return true
	}
	request := &operatorservice.AddSearchAttributesRequest{Namespace: c.Namespace, SearchAttributes: map[string]enums.IndexedValueType{}}
	for _, name := range names {
		request.SearchAttributes[name] = enums.INDEXED_VALUE_TYPE_KEYWORD
	}
	if _, err := c.OperatorService().AddSearchAttributes(ctx, request); err != nil {
		return false
	}
	const cacheLife = 15 * time.Second // of the cluster's copy of a namespace
	waiting, cancel := context.WithTimeout(ctx, cacheLife)
	defer cancel()
	return until(waiting, func() (bool, error) { return known(), nil }) == nil
}

// until asks done again and again, while it has no error and ctx lasts.
func until(ctx context.Context, done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}
