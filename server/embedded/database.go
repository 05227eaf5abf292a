package embedded

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/server/common/config"
	sqliteplugin "go.temporal.io/server/common/persistence/sql/sqlplugin/sqlite"
	"go.temporal.io/server/schema/sqlite"
	"google.golang.org/protobuf/types/known/durationpb"

	"factflow/workflows"
)

// schemaVersion is that of the database's two schemas, executions and visibility. It names the folder,
// and a server with newer schemas must migrate from it.
const schemaVersion = sqlite.Version + "-" + sqlite.VisibilityVersion

// retention is how long the history of a closed workflow is kept. Manifests and results are in the store.
const retention = 30 * 24 * time.Hour

// openDatabase returns the settings of the database in dir, creating it if there is none.
func openDatabase(dir string) (*config.SQL, error) {
	folder := filepath.Join(dir, "db-"+schemaVersion)
	_, err := os.Stat(folder)
	if errors.Is(err, fs.ErrNotExist) {
		if others, _ := fs.Glob(os.DirFS(dir), "db-*"); len(others) > 0 {
			return nil, fmt.Errorf("%s was written by another version of Factflow, and this one reads db-%s", others[0], schemaVersion)
		}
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
	database := settings(draft, map[string]string{"mode": "rwc", "synchronous": "off"})
	if err := sqlite.SetupSchema(database); err != nil {
		return err
	}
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
	return os.Rename(draft, folder)
}

func settings(folder string, attributes map[string]string) *config.SQL {
	// The plugin puts the name into a file: URI as it is.
	path := url.URL{Path: filepath.ToSlash(filepath.Join(folder, "temporal.sqlite"))}
	return &config.SQL{PluginName: sqliteplugin.PluginName, DatabaseName: path.EscapedPath(), ConnectAttributes: attributes}
}
