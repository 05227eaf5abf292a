// Package embedded is the Temporal server built into the program: all four services in one process, on
// SQLite, listening on loopback only, for those who hold the home's credentials. It is the only importer of
// go.temporal.io/server, which is slow to compile.
package embedded

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/server/common/authorization"
	"go.temporal.io/server/common/cluster"
	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/dynamicconfig"
	"go.temporal.io/server/common/log"
	"go.temporal.io/server/common/membership/static"
	"go.temporal.io/server/common/metrics"
	persistence "go.temporal.io/server/common/persistence/sql"
	"go.temporal.io/server/common/persistence/sql/sqlplugin"
	sqliteplugin "go.temporal.io/server/common/persistence/sql/sqlplugin/sqlite"
	"go.temporal.io/server/common/primitives"
	"go.temporal.io/server/common/resolver"
	"go.temporal.io/server/schema/sqlite"
	"go.temporal.io/server/temporal"
	"google.golang.org/protobuf/types/known/durationpb"

	"factflow/internal/host/credentials"
	"factflow/internal/host/lease"
	"factflow/workflows"
)

const (
	loopback    = "127.0.0.1"
	clusterName = "active"
	// stopLimit bounds a graceful stop. The database is safe without one.
	stopLimit = 5 * time.Second
)

// Run serves from the folder dir until ctx ends or no command has used the server for a few seconds.
func Run(ctx context.Context, dir string) error {
	return lease.Server(dir).Host(ctx, func(former string) (string, func(), error) { return startChecked(ctx, dir, former) })
}

func start(dir, former string) (address string, stop func(), err error) {
	database, err := openDatabase(dir)
	if err != nil {
		return "", nil, fmt.Errorf("open the database in %s: %w", dir, err)
	}
	home, err := credentials.Ensure(dir)
	if err != nil {
		return "", nil, fmt.Errorf("make the credentials in %s: %w", dir, err)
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
		temporal.WithTLSConfigFactory(homeTLS{home}),
		temporal.WithAuthorizer(authorization.NewNoopAuthorizer()), // whoever gets through TLS is the home's owner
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

// schemaVersion is that of the database's two schemas, executions and visibility. It names the folder.
const schemaVersion = sqlite.Version + "-" + sqlite.VisibilityVersion

// retention is how long the history of a closed workflow is kept. Manifests and results are in the store.
const retention = 30 * 24 * time.Hour

// openDatabase returns the settings of the database in dir, creating it if there is none that this server can use.
func openDatabase(dir string) (*config.SQL, error) {
	if err := setAsideForeign(dir); err != nil {
		return nil, err
	}
	folder := DatabaseFolder(dir)
	_, err := os.Stat(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = createDatabase(folder)
	}
	// Without a write-ahead log, each activity costs ten times as much.
	return settings(folder, map[string]string{"mode": "rw", "journal_mode": "wal", "busy_timeout": "10000"}), err
}

// createDatabase works in a folder of another name, so that a crash leaves no half-made schema.
func createDatabase(folder string) error {
	draft := filepath.Join(filepath.Dir(folder), "draft")
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := os.Mkdir(draft, 0o700); err != nil {
		return err
	}
	if err := writeEmptyDatabase(filepath.Join(draft, databaseFile)); err != nil {
		return err
	}
	return robustio.Rename(draft, folder)
}

// writeEmptyDatabase builds the schema and the namespace in memory, and then saves them. Temporal never closes a file
// that it has opened, and Windows renames no folder that has an open file in it.
func writeEmptyDatabase(file string) error {
	// In this mode the plugin sets up the schema itself.
	inMemory := map[string]string{"mode": "memory"}
	database := &config.SQL{PluginName: sqliteplugin.PluginName, DatabaseName: "empty", ConnectAttributes: inMemory}
	attributes := map[string]enums.IndexedValueType{}
	for _, name := range workflows.SearchAttributeNames() {
		attributes[name] = enums.INDEXED_VALUE_TYPE_KEYWORD
	}
	namespace, err := sqlite.NewNamespaceConfig(clusterName, client.DefaultNamespace, false, attributes)
	if err != nil {
		return err
	}
	namespace.Detail.Config.Retention = durationpb.New(retention)
	if err := sqlite.CreateNamespaces(database, namespace); err != nil {
		return err
	}
	db, err := persistence.NewSQLAdminDB(sqlplugin.DbKindUnknown, database,
		resolver.NewNoopResolver(), log.NewNoopLogger(), metrics.NoopMetricsHandler)
	if err != nil {
		return err
	}
	return errors.Join(db.Exec("VACUUM INTO ?", file), db.Close())
}

func settings(folder string, attributes map[string]string) *config.SQL {
	// The plugin puts the name into a file: URI as it is.
	path := url.URL{Path: filepath.ToSlash(filepath.Join(folder, databaseFile))}
	return &config.SQL{PluginName: sqliteplugin.PluginName, DatabaseName: path.EscapedPath(), ConnectAttributes: attributes}
}
