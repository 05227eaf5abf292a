// Package api is the JSON API under /api/v1. Its OpenAPI file is made from these handlers' types.
package api

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"path"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"factflow/internal/host/auth"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/finetune"
	"factflow/internal/run"
	"factflow/server/app"
	"factflow/server/web/internal/problem"
)

// Prefix starts the path of every route.
const Prefix = "/api/v1"

// API is an http.Handler for requests that have passed the gate.
type API struct {
	app.Services
	huma huma.API
	mux  *http.ServeMux
	log  *slog.Logger
}

// New returns the API of the services.
func New(services app.Services, log *slog.Logger) *API {
	config := huma.DefaultConfig("Factflow", "1")
	config.Info.Description = "Check claims against official sources, keep them checked, and audit the answers. " +
		"Every error is an RFC 9457 problem."
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[run.ExperimentSettings](), reflect.TypeFor[experiment.Spec]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[run.TrainingSettings](), reflect.TypeFor[finetune.Spec]())
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"token": {}}}
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil // its page of docs would load from another host
	config.RejectUnknownQueryParameters = true

	a := &API{mux: http.NewServeMux(), Services: services, log: log}
	config.Transformers = []huma.Transformer{reword, a.hidePaths}
	a.huma = humago.NewWithPrefix(a.mux, Prefix, config)
	a.addChecks()
	a.addRuns()
	a.addAudit()
	a.addWatches()
	return a
}

// OpenAPI returns the description of the routes.
func (a *API) OpenAPI() *huma.OpenAPI { return a.huma.OpenAPI() }

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if _, pattern := a.mux.Handler(r); pattern != "" {
		a.mux.ServeHTTP(w, r)
		return
	}
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete} {
		if _, pattern := a.mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "" {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		problem.Write(w, problem.New(http.StatusNotFound, "There is no such route. %s/openapi.json lists them.", Prefix))
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	problem.Write(w, problem.New(http.StatusMethodNotAllowed, "This route takes %s.", strings.Join(allowed, " or ")))
}

// option changes a route from the usual one, which answers with JSON or with nothing.
type option func(*huma.Operation)

// status sets that of a success.
func status(code int) option { return func(op *huma.Operation) { op.DefaultStatus = code } }

// file makes the answer a download.
func file(mediaType string) option {
	return func(op *huma.Operation) {
		op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{mediaType: {}}}}
	}
}

// alsoOK describes a 200 that a route gives beside its usual status.
func alsoOK[Body any](a *API, description string) option {
	return func(op *huma.Operation) {
		schema := a.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Body](), true, "")
		content := map[string]*huma.MediaType{"application/json": {Schema: schema}}
		op.Responses = map[string]*huma.Response{"200": {Description: description, Content: content}}
	}
}

// add registers a route, whose pattern is a method and a path.
func add[In, Out any](a *API, id, pattern string, handle func(context.Context, *In) (*Out, error), summary string, options ...option) {
	method, path, _ := strings.Cut(pattern, " ")
	op := huma.Operation{
		OperationID: id, Method: method, Path: path, Summary: summary, MaxBodyBytes: problem.MaxBody, BodyReadTimeout: 5 * time.Minute,
	}
	for _, option := range options {
		option(&op)
	}
	huma.Register(a.huma, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			p := problem.Of(err, a.log)
			return nil, huma.ErrorWithHeaders(p, problem.Headers(p.Status))
		}
		return out, nil
	})
}

// callerOf returns who is asking, as the use cases know them: restricted, whatever their role.
func callerOf(ctx context.Context) app.Caller { return app.Caller{Name: auth.TokenOf(ctx).Name} }

// schemaName puts a type's package before it, since several have a Tick or a Change.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, pkg := huma.DefaultSchemaNamer(t, hint), path.Base(t.PkgPath())
	if pkg == "api" || !strings.HasPrefix(t.PkgPath(), "factflow/") || strings.EqualFold(pkg, name) {
		return name
	}
	return strings.ToUpper(pkg[:1]) + pkg[1:] + name
}

// reword puts the first faults of a request into the problem's detail, and keeps it from repeating their
// values, which may be large or hold a secret.
func reword(_ huma.Context, _ string, v any) (any, error) {
	p, ok := v.(*problem.Problem)
	if !ok || len(p.Errors) == 0 {
		return v, nil
	}
	const listed, inDetail = 20, 3
	p.Errors = p.Errors[:min(len(p.Errors), listed)]
	var faults []string
	for _, e := range p.Errors {
		e.Value = nil
		faults = append(faults, fmt.Sprintf("%.100s: %.200s", cmp.Or(e.Location, "body"), e.Message))
	}
	p.Detail = "The request is not as the API wants it. " + strings.Join(faults[:min(len(faults), inDetail)], "; ") + "."
	if p.Status == http.StatusUnsupportedMediaType {
		p.Detail = "The body has to be JSON, sent with “Content-Type: application/json”."
	}
	return p, nil
}
