package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"factflow/internal/fact"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

// object is JSON that a test writes or looks into.
type object = map[string]any

// caller uses the API, and holds every answer to docs/openapi.yaml.
type caller struct {
	t          *testing.T
	client     *http.Client
	url, token string
	*contract
}

type contract struct {
	routes *http.ServeMux

	lock    sync.Mutex
	schemas *jsonschema.Compiler
	// untried has the routes that have not yet given a success.
	untried map[string]bool
}

func readContract(t *testing.T) *contract {
	t.Helper()
	var file object
	c := &contract{routes: http.NewServeMux(), schemas: jsonschema.NewCompiler(), untried: map[string]bool{}}
	data, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "openapi.yaml"))
	if err := cmp.Or(err, yaml.Unmarshal(data, &file), c.schemas.AddResource("urn:api", file)); err != nil {
		t.Fatal(err)
	}
	for path, methods := range file["paths"].(object) {
		for method := range methods.(object) {
			pattern := strings.ToUpper(method) + " /api/v1" + path
			c.untried[pattern] = true
			c.routes.Handle(pattern, http.NotFoundHandler())
		}
	}
	return c
}

func (c *contract) check(answer *http.Response, body []byte) error {
	c.lock.Lock()
	defer c.lock.Unlock()
	_, pattern := c.routes.Handler(answer.Request)
	method, path, _ := strings.Cut(pattern, " /api/v1")
	mediaType, _, _ := mime.ParseMediaType(answer.Header.Get("Content-Type"))
	escape := strings.NewReplacer("/", "~1").Replace
	pointer := fmt.Sprintf("paths/%s/%s/responses/%d/content/%s/schema", escape(path), strings.ToLower(method), answer.StatusCode, escape(mediaType))
	if answer.StatusCode >= 400 {
		pointer = "components/schemas/ErrorModel"
	} else if delete(c.untried, pattern); mediaType != "application/json" {
		return nil
	}
	schema, err := c.schemas.Compile("urn:api#/" + pointer)
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	return cmp.Or(err, schema.Validate(value))
}

// caller waits until a server or a worker listens.
func (p *process) caller(token string) caller {
	p.t.Helper()
	var address []string
	testenv.Eventually(p.t, "an address to call", func() bool {
		address = regexp.MustCompile(`(?:is|are) at (http\S+)\n`).FindStringSubmatch(p.stderr.String())
		return address != nil || strings.Contains(p.stderr.String(), "factflow: ")
	})
	if address == nil {
		p.t.Fatal(&p.stderr)
	}
	return caller{p.t, http.DefaultClient, address[1], token, readContract(p.t)}
}

func (u user) token(name, role string) string {
	u.t.Helper()
	return strings.TrimSpace(u.run(0, "token", "create", name, "--role", role).stdout.String())
}

// try takes a method and a path, and headers as "Name: value". Its status is 0 if the server cannot be reached.
func (c caller) try(request string, body any, headers ...string) (status int, data []byte) {
	c.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	if body != nil {
		data, _ = json.Marshal(body)
	}
	r, _ := http.NewRequest(method, c.url+path, bytes.NewReader(data))
	for _, header := range append([]string{"Authorization: Bearer " + c.token, "Content-Type: application/json"}, headers...) {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	answer, err := c.client.Do(r)
	if err != nil {
		return 0, []byte(err.Error())
	}
	defer answer.Body.Close()
	data, err = io.ReadAll(answer.Body)
	if err := cmp.Or(err, c.check(answer, data)); err != nil {
		c.t.Errorf("%s: %v\n%.1000s", request, err, data)
	}
	return answer.StatusCode, data
}

func (c caller) ask(want int, request string, body any, headers ...string) string {
	c.t.Helper()
	status, data := c.try(request, body, headers...)
	if status != want {
		c.t.Fatalf("%s gave %d, want %d: %.1000s", request, status, want, data)
	}
	return string(data)
}

func decoded[T any](c caller, data string) T {
	c.t.Helper()
	return testenv.Decode[T](c.t, strings.NewReader(data))[0]
}

// listed follows a list's cursors. The path has a query.
func listed[T any](c caller, path string) (all []T) {
	c.t.Helper()
	for cursor := ""; ; {
		page := decoded[struct {
			Items []T
			Next  string `json:"next_cursor"`
		}](c, c.ask(200, "GET "+path+cursor, nil))
		if all, cursor = append(all, page.Items...), "&cursor="+page.Next; page.Next == "" {
			return all
		}
	}
}

type runState struct {
	ID, Actor, Error string
	Status           run.Status
	SourcesFailed    int `json:"sources_failed"`
	Progress         run.Progress
}

func (c caller) startCheck(order object, headers ...string) (id string) {
	c.t.Helper()
	return decoded[runState](c, c.ask(202, "POST /api/v1/checks", order, headers...)).ID
}

// state returns a zero one while the server cannot tell.
func (c caller) state(id string) (s runState) {
	c.t.Helper()
	if status, data := c.try("GET /api/v1/runs/"+id, nil); status == http.StatusOK {
		s = decoded[runState](c, string(data))
	}
	return s
}

// await waits for as long as the run gets on.
func (c caller) await(id string, want run.Status) (s runState) {
	c.t.Helper()
	for s.Status == "" || s.Status == run.Running {
		before := s
		testenv.Eventually(c.t, "the run to get on", func() bool {
			time.Sleep(200 * time.Millisecond)
			s = c.state(id)
			return s != before
		})
	}
	if s.Status != want {
		c.t.Fatalf("got %+v, want it %s", s, want)
	}
	return s
}

func (c caller) results(id string) []fact.Result {
	c.t.Helper()
	c.await(id, run.Completed)
	return listed[fact.Result](c, "/api/v1/runs/"+id+"/results?limit=100")
}
