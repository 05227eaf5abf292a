package admin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"go.temporal.io/api/workflowservice/v1"

	"factflow/internal/check"
	"factflow/internal/check/judge/llm"
	"factflow/internal/run"
	"factflow/server/app"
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
func Diagnose(ctx context.Context, opts app.Options) (found []Diagnosis) {
	note := func(part, detail string, err error) {
		if err != nil {
			detail = err.Error()
		}
		found = append(found, Diagnosis{Part: part, OK: err == nil, Detail: detail})
	}
	note("home", opts.Config.Home, tryFolder(opts.Config.Home))
	note("cache", opts.Config.Cache, tryFolder(opts.Config.Cache))
	a, err := app.Open(ctx, opts)
	if err != nil {
		note("store", "", err)
		return found
	}
	defer a.Close()
	err = tryStore(ctx, a.Env)
	note("store", a.Store.String(), err)
	if err != nil {
		return found
	}

	cluster, detail, err := tryTemporal(ctx, a.Env)
	note("temporal", detail, err)
	if err == nil && !a.Embedded() {
		for _, queue := range []string{run.CPUQueue, run.GPUQueue} {
			var absent error
			if !cluster.Polled(ctx, queue) {
				absent = fmt.Errorf("none is polling; start one with `factflow worker %s`", queue)
			}
			note(queue+" worker", "polling", absent)
		}
	}
	detail, err = tryLibrary(ctx, a.Env)
	note("onnxruntime", detail, err)
	for _, role := range a.Models.UsualRoles() {
		detail, err = tryModel(ctx, a, role)
		note(string(role)+" model", detail, err)
	}
	detail, err = tryLLM(ctx, a.Env)
	note("language model", detail, err)
	detail, err = a.Trainer()
	if err != nil && opts.Config.Trainer == "" {
		detail, err = "not installed; only `factflow train` needs it, and says how", nil
	}
	note("trainer", detail, err)
	return found
}

func tryFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	f, err := os.CreateTemp(dir, "doctor")
	if err != nil {
		return err
	}
	return errors.Join(f.Close(), os.Remove(f.Name()))
}

func tryStore(ctx context.Context, env *app.Env) error {
	ref, err := storage.Put(ctx, env.Store, "probe/1", []byte(env.StoreID))
	if err != nil {
		return err
	}
	_, err = storage.Get(ctx, env.Store, ref)
	return err
}

func tryTemporal(ctx context.Context, env *app.Env) (*app.Cluster, string, error) {
	cluster, err := env.Connect(ctx)
	if err != nil {
		return nil, "", err
	}
	if err := cluster.Ping(ctx); err != nil {
		return nil, "", err
	}
	info, err := cluster.WorkflowService().GetSystemInfo(ctx, &workflowservice.GetSystemInfoRequest{})
	where := "at " + cluster.Address
	if env.Embedded() {
		where = "embedded, in " + env.EmbeddedFolder()
	}
	return cluster, fmt.Sprintf("server %s, %s, namespace %s", info.GetServerVersion(), where, cluster.Namespace), err
}

func tryLibrary(ctx context.Context, env *app.Env) (string, error) {
	choice, err := env.Runtime.Device(ctx)
	if err != nil {
		return "", err
	}
	library := "not downloaded yet"
	if env.Runtime.HasLibrary() {
		library, err = env.Runtime.Library(ctx)
	}
	return fmt.Sprintf("%s; models run on %s", library, choice), err
}

func tryModel(ctx context.Context, a *app.App, role check.Role) (string, error) {
	name := a.Config.Model(role)
	spec, err := a.Models.Spec(ctx, name)
	switch {
	case err != nil:
		return "", err
	case spec.Checkpoint.Folder:
		return name + ", trained or a folder", nil
	case slices.ContainsFunc(a.Models.Known(), func(m app.ModelInfo) bool { return m.Role == role && m.Downloaded }):
		return name, nil
	case role.Multilingual():
		return name + ", not downloaded yet; the first check that meets Spanish, or `factflow models pull`, fetches it", nil
	}
	return name + ", not downloaded yet; the first check or `factflow models pull` with the same flags fetches it", nil
}

// tryLLM sends the language model one request, with nothing of the user's in it.
func tryLLM(ctx context.Context, env *app.Env) (string, error) {
	c := env.Config
	switch {
	case c.LLMURL == "" && c.LLMModel == "":
		return "not set up; only the verifiers llm and llm-unsure need one", nil
	case c.LLM.Model == "":
		return "", errors.New("set both FACTFLOW_LLM_URL and FACTFLOW_LLM_MODEL")
	}
	which := c.LLM.Model + " at " + c.LLMURL
	if err := llm.NewClient(c.LLMServer).Session("doctor", c.LLM.Model).Try(ctx); err != nil {
		return "", fmt.Errorf("%s: %w", which, err)
	}
	return which, nil
}
