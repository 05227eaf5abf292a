// Package embedded is the Temporal server built into the program: all four services in one process, on
// SQLite, listening on loopback only. It is the only importer of go.temporal.io/server, which is slow
// to compile.
package embedded

import (
	"context"
	"fmt"
	"net"
	"time"

	"go.temporal.io/server/common/authorization"
	"go.temporal.io/server/common/cluster"
	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/dynamicconfig"
	"go.temporal.io/server/common/log"
	"go.temporal.io/server/common/membership/static"
	"go.temporal.io/server/common/metrics"
	"go.temporal.io/server/common/primitives"
	"go.temporal.io/server/temporal"

	"factflow/internal/host/lease"
)

const (
	loopback    = "127.0.0.1"
	clusterName = "active"
	// stopLimit bounds a graceful stop. The database is safe without one.
	stopLimit = 5 * time.Second
)

// Run serves from the folder dir until ctx ends or no command has used the server for a few seconds.
func Run(ctx context.Context, dir string) error {
	return lease.Server(dir).Host(ctx, func(former string) (string, func(), error) { return start(dir, former) })
}

func start(dir, former string) (address string, stop func(), err error) {
	database, err := openDatabase(dir)
	if err != nil {
		return "", nil, fmt.Errorf("open the database in %s: %w", dir, err)
	}
	services := []primitives.ServiceName{
		primitives.FrontendService, primitives.HistoryService, primitives.MatchingService, primitives.WorkerService,
	}
	addresses, err := freeAddresses(len(services), former)
	if err != nil {
		return "", nil, err
	}
	address = addresses[0].String()

	cfg := configure(database, address)
	hosts := map[primitives.ServiceName]static.Hosts{}
	for i, service := range services {
		cfg.Services[string(service)] = config.Service{RPC: config.RPC{GRPCPort: addresses[i].Port, BindOnIP: loopback}}
		hosts[service] = static.SingleLocalHost(addresses[i].String())
	}
	server, err := temporal.NewServer(
		temporal.WithConfig(cfg),
		temporal.ForServices(temporal.DefaultServices),
		temporal.WithStaticHosts(hosts),
		temporal.WithLogger(log.NewZapLogger(log.BuildZapLogger(log.Config{Level: "error"}))),
		temporal.WithCustomMetricsHandler(metrics.NoopMetricsHandler),
		temporal.WithAuthorizer(authorization.NewNoopAuthorizer()),
		temporal.WithDynamicConfigClient(dynamicconfig.StaticClient{
			dynamicconfig.EnableServerVersionCheck.Key():            false, // it would call home
			dynamicconfig.SchedulerNamespaceStartWorkflowRPS.Key():  100.0, // watches with one interval are due together
			dynamicconfig.HistoryCacheHostLevelMaxSize.Key():        512,   // workflows; closed ticks would fill gigabytes
			dynamicconfig.MatchingNumTaskqueueReadPartitions.Key():  1,
			dynamicconfig.MatchingNumTaskqueueWritePartitions.Key(): 1,
		}),
	)
	if err != nil {
		return "", nil, fmt.Errorf("set up Temporal: %w", err)
	}
	if err := server.Start(); err != nil {
		return "", nil, fmt.Errorf("start Temporal: %w", err)
	}
	return address, func() {
		stopped := make(chan error, 1)
		go func() { stopped <- server.Stop() }()
		select {
		case <-stopped:
		case <-time.After(stopLimit):
		}
	}, nil
}

func configure(database *config.SQL, address string) *config.Config {
	const store = "sqlite"
	return &config.Config{
		Global: config.Global{Membership: config.Membership{BroadcastAddress: loopback}},
		Persistence: config.Persistence{
			DefaultStore: store, VisibilityStore: store, NumHistoryShards: 1,
			DataStores: map[string]config.DataStore{store: {SQL: database}},
		},
		ClusterMetadata: &cluster.Config{
			FailoverVersionIncrement: 10, MasterClusterName: clusterName, CurrentClusterName: clusterName,
			ClusterInformation: map[string]cluster.ClusterInformation{
				clusterName: {Enabled: true, InitialFailoverVersion: 1, RPCAddress: address},
			},
		},
		DCRedirectionPolicy: config.DCRedirectionPolicy{Policy: "noop"},
		PublicClient:        config.PublicClient{HostPort: address},
		Services:            map[string]config.Service{},
	}
}

// freeAddresses returns n loopback addresses. The first is preferred if that is free, so that the
// clients of a server that died find its successor.
func freeAddresses(n int, preferred string) ([]*net.TCPAddr, error) {
	var addresses []*net.TCPAddr
	_, port, _ := net.SplitHostPort(preferred)
	for ; len(addresses) < n; port = "" {
		l, err := net.Listen("tcp", net.JoinHostPort(loopback, port))
		if err != nil && port != "" {
			continue
		} else if err != nil {
			return nil, err
		}
		defer l.Close()
		addresses = append(addresses, l.Addr().(*net.TCPAddr))
	}
	return addresses, nil
}
