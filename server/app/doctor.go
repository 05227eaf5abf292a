package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"go.temporal.io/api/workflowservice/v1"

	"factflow/internal/run"
	"factflow/storage"
)

// Diagnosis is the state of one part of an installation.
type Diagnosis struct {
	Part   string `json:"part"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// Diagnose tries each part that a check needs. It downloads no model: one that the first check would
// fetch is no fault.
func Diagnose(ctx context.Context, opts Options) []Diagnosis {
	var found []Diagnosis
	try := func(part string, test func(context.Context) (string, error)) bool {
		detail, err := test(ctx)
		if err != nil {
			detail = err.Error()
		}
		found = append(found, Diagnosis{Part: part, OK: err == nil, Detail: detail})
		return err == nil
	}
	try("home", writable(opts.Config.Home))
	try("cache", writable(opts.Config.Cache))

	var a *App
	if !try("store", func(ctx context.Context) (detail string, err error) {
		if a, err = Open(ctx, opts); err != nil {
			return "", err
		}
		return a.tryStore(ctx)
	}) {
		return found
	}
	defer a.Close()

	if try("temporal", a.tryTemporal) && outsideCluster() != "" {
		for _, queue := range []string{run.CPUQueue, run.GPUQueue} {
			try(queue+" worker", func(ctx context.Context) (string, error) {
				if !a.polled(ctx, queue) {
					return "", fmt.Errorf("none is polling; start one with `factflow worker %s`", queue)
				}
				return "polling", nil
			})
		}
	}
	try("onnxruntime", a.tryLibrary)
	for _, j := range a.modelJobs() {
		try(j.job+" model", func(ctx context.Context) (string, error) { return a.tryModel(ctx, j) })
	}
	try("trainer", func(context.Context) (string, error) {
		program, missing := a.trainer()
		if missing != nil && opts.Config.Trainer == "" {
			return "not installed; only `factflow train` needs it, and says how", nil
		}
		return program, missing
	})
	return found
}

func writable(dir string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) {
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return "", err
		}
		f, err := os.CreateTemp(dir, "doctor")
		if err != nil {
			return "", err
		}
		return dir, errors.Join(f.Close(), os.Remove(f.Name()))
	}
}

func (a *App) tryStore(ctx context.Context) (string, error) {
	ref, err := storage.Put(ctx, a.store, "probe/1", []byte(a.storeID))
	if err == nil {
		_, err = storage.Get(ctx, a.store, ref)
	}
	return a.store.String(), err
}

func (a *App) tryTemporal(ctx context.Context) (string, error) {
	if err := a.connect(ctx); err != nil {
		return "", err
	}
	service := a.client.WorkflowService()
	if _, err := service.DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: a.namespace}); err != nil {
		return "", err
	}
	info, err := service.GetSystemInfo(ctx, &workflowservice.GetSystemInfoRequest{})
	where := "at " + outsideCluster()
	if outsideCluster() == "" {
		where = "embedded, in " + string(a.embeddedServer())
	}
	return fmt.Sprintf("server %s, %s, namespace %s", info.GetServerVersion(), where, a.namespace), err
}

func (a *App) tryLibrary(ctx context.Context) (string, error) {
	choice, err := a.models.Device(ctx)
	if err != nil {
		return "", err
	}
	library := "not downloaded yet"
	if a.models.HasLibrary() {
		library, err = a.models.Library(ctx)
	}
	return fmt.Sprintf("%s; models run on %s", library, choice), err
}

func (a *App) tryModel(ctx context.Context, j modelJob) (string, error) {
	spec, err := a.spec(ctx, j.name)
	switch {
	case err != nil:
		return "", err
	case spec.Checkpoint.Folder:
		return j.name + ", trained or a folder", nil
	case slices.ContainsFunc(a.Models(), func(m ModelInfo) bool { return m.Job == j.job && m.Downloaded }):
		return j.name, nil
	}
	return j.name + ", not downloaded yet; the first check or `factflow models pull` with the same flags fetches it", nil
}
