package archive

import (
	"context"
	"net/http"
	"net/http/httptest"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"factflow/activities"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/workers/cpu"
)

// A workflow that Ours lacks is not archived by a sweep, not restarted after an upgrade, and not spared by a prune.
func TestOursNamesEveryWorkflowThatTheWorkersRegister(t *testing.T) {
	var registered []string
	plugin, err := temporal.NewSimplePlugin(temporal.SimplePluginOptions{
		Name: "registered",
		ConfigureWorker: func(_ context.Context, o worker.PluginConfigureWorkerOptions) error {
			o.WorkerRegistryOptions.OnRegisterWorkflow = func(w any, _ workflow.RegisterOptions) {
				name := runtime.FuncForPC(reflect.ValueOf(w).Pointer()).Name()
				registered = append(registered, name[strings.LastIndex(name, ".")+1:])
			}
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	unused := httptest.NewServer(http.NotFoundHandler()) // the workers are never started
	defer unused.Close()
	c, err := client.NewLazyClient(client.Options{HostPort: unused.Listener.Addr().String(), Plugins: []client.Plugin{plugin}})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	cpu.New(c, run.CPUQueue, new(activities.CPU), "")
	cpu.NewWatcher(c, watch.Queue, new(activities.Watcher), "")

	if len(registered) == 0 {
		t.Fatal("no registration was seen")
	}
	for _, name := range registered {
		if !strings.Contains(Ours, "'"+name+"'") {
			t.Errorf("Ours lacks the workflow %s", name)
		}
	}
}
