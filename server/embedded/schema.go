package embedded

import (
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/server/common/persistence/sql/sqlplugin"
	"go.temporal.io/server/schema/sqlite"
	"google.golang.org/protobuf/proto"

	"factflow/activities"
	"factflow/server/archive"
	"factflow/server/upgrade"
	"factflow/workflows"
)

// setAsideForeign moves away a database whose schema is another server version's, older or newer. Temporal has no migration for
// SQLite, so the server makes a new database, which `serve` fills from the store.
func setAsideForeign(dir string) error {
	folders, err := foreignFolders(dir)
	if err != nil {
		return err
	}
	for _, folder := range folders {
		// The store's outbox has them too, unless the program that began them kept none. So an unknown layout stops nothing.
		waiting, err := waitingDeliveries(folder)
		if err != nil {
			fmt.Fprintf(os.Stderr, "The deliveries in %s cannot be read: %v\n", folder, err)
		}
		if err := upgrade.HandOver(folder, waiting); err != nil {
			return fmt.Errorf("set aside the database of another version: %w", err)
		}
	}
	return nil
}

// foreignFolders returns the server's own folder if that has another schema, or those of other versions if it has none.
// The name is not enough, since Temporal changes the visibility schema without raising its version.
func foreignFolders(dir string) (folders []string, err error) {
	own := DatabaseFolder(dir)
	if _, err := os.Stat(own); err != nil {
		files, _ := fs.Glob(os.DirFS(dir), "db-*/"+databaseFile) // the pattern is well formed
		for _, file := range files {
			folders = append(folders, filepath.Join(dir, filepath.Dir(file)))
		}
		return folders, nil
	}
	have, err := storedSchema(own)
	if err != nil {
		return nil, err
	}
	want, err := serverSchema()
	if err != nil || have == want {
		return nil, err
	}
	return []string{own}, nil
}

// schemaQuery gives the statements that made a database's tables, indexes and triggers.
const schemaQuery = `SELECT group_concat(sql, ';' ORDER BY name) FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%'`

func storedSchema(folder string) (schema string, err error) {
	db, err := connect(folder)
	if err != nil {
		return "", err
	}
	defer db.Close()
	err = db.QueryRow(schemaQuery).Scan(&schema)
	return schema, err
}

// serverSchema is what storedSchema gives for a database that this server has made.
func serverSchema() (schema string, err error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return "", err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each connection would have a database of its own
	if err := sqlite.SetupSchemaOnDB(schemaTarget{db: db}); err != nil {
		return "", err
	}
	err = db.QueryRow(schemaQuery).Scan(&schema)
	return schema, err
}

// schemaTarget has the one method that the setup of a schema calls.
type schemaTarget struct {
	sqlplugin.AdminDB
	db *sql.DB
}

func (t schemaTarget) Exec(statement string, args ...any) error {
	_, err := t.db.Exec(statement, args...)
	return err
}

// waitingDeliveries reads the inputs of the alerts' workflows that have not ended.
func waitingDeliveries(folder string) (waiting []activities.Unsent, err error) {
	// Status 1 is running. A workflow that was restarted has its first events under the id of its first execution.
	const firstEvents = `SELECT node.data FROM current_executions AS current
		JOIN executions USING (shard_id, namespace_id, workflow_id)
		JOIN history_node AS node ON node.shard_id = executions.shard_id AND node.tree_id = executions.run_id AND node.node_id = 1
		WHERE current.status = 1 AND current.workflow_id LIKE 'alert-%'`
	db, err := connect(folder)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	rows, err := db.Query(firstEvents)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var data []byte
		if err := rows.Scan(&data); err != nil {
			return waiting, err
		}
		if unsent, ok := deliveryIn(data); ok {
			waiting = append(waiting, unsent)
		}
	}
	return waiting, rows.Err()
}

// deliveryIn returns the delivery that a workflow's first events begin. It leaves out a test alert, which alone has a time limit.
func deliveryIn(firstEvents []byte) (unsent activities.Unsent, ok bool) {
	var events history.History
	if proto.Unmarshal(firstEvents, &events) != nil || len(events.GetEvents()) == 0 {
		return unsent, false
	}
	started := events.GetEvents()[0].GetWorkflowExecutionStartedEventAttributes()
	unsent.Run = archive.Memo(&workflow.WorkflowExecutionInfo{Memo: started.GetMemo()}, workflows.RunMemo)
	err := converter.GetDefaultDataConverter().FromPayloads(started.GetInput(), &unsent.Delivery)
	return unsent, err == nil && unsent.ID != "" && started.GetWorkflowExecutionTimeout().AsDuration() == 0
}
