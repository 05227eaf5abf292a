package main

import (
	"archive/zip"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	grpccredentials "google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/host/credentials"
	"factflow/internal/source"
	"factflow/internal/testenv"
)

// listeningOn returns the addresses on which a process and its children listen.
func listeningOn(t *testing.T, pid string) (addresses []string) {
	t.Helper()
	var sockets []string
	descriptors, _ := filepath.Glob("/proc/" + pid + "/fd/*") // the pattern is well formed
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor) // it may have been closed since
		sockets = append(sockets, target)
	}
	const listening = "0A"
	for _, table := range []string{"tcp", "tcp6"} {
		rows, _ := os.ReadFile("/proc/" + pid + "/net/" + table) // a machine may have no IPv6
		for row := range strings.Lines(string(rows)) {
			fields := strings.Fields(row)
			if fields[3] != listening || !slices.Contains(sockets, "socket:["+fields[9]+"]") {
				continue
			}
			hexPort, isLoopback := strings.CutPrefix(fields[1], "0100007F:")
			port, err := strconv.ParseUint(hexPort, 16, 16)
			if !isLoopback || err != nil {
				t.Fatalf("it listens on %s, which is not 127.0.0.1", fields[1])
			}
			addresses = append(addresses, fmt.Sprint("127.0.0.1:", port))
		}
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list) // its thread may have ended
		for child := range strings.FieldsSeq(string(children)) {
			addresses = append(addresses, listeningOn(t, child)...)
		}
	}
	return addresses
}

// letsIn reports whether the gRPC server at the address takes a call at all, whatever it then answers.
func letsIn(ctx context.Context, address string, with grpccredentials.TransportCredentials) bool {
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(with))
	if err != nil {
		return false
	}
	defer conn.Close()
	_, err = health.NewHealthClient(conn).Check(ctx, &health.HealthCheckRequest{})
	return status.Code(err) != codes.Unavailable
}

// visit asks for a page or a file that the API's contract does not cover.
func (c caller) visit(want int, request string) string {
	c.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequest(method, c.url+path, nil)
	if err != nil {
		c.t.Fatal(err)
	}
	r.Header.Set("Authorization", "Bearer "+c.token)
	answer, err := c.client.Do(r)
	if err != nil {
		c.t.Fatal(err)
	}
	defer answer.Body.Close()
	data, err := io.ReadAll(answer.Body)
	if err != nil || answer.StatusCode != want {
		c.t.Errorf("%s gave %d, want %d (%v): %.300s", request, answer.StatusCode, want, err, data)
	}
	return string(data)
}

func (u user) homeCredentials() *tls.Config {
	u.t.Helper()
	home, err := credentials.Load(filepath.Join(u.home, "temporal"))
	if err != nil {
		u.t.Fatal(err)
	}
	return home
}

const temporalAPI = "/temporal/api/v1/namespaces/default"

func TestEveryPortRefusesAProcessWithoutTheHomesCredentials(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	token := u.token("inspector", "auditor")
	serve := u.start("", "serve", "--listen", "0", "--no-workers")
	inspector, stranger := serve.caller(token), serve.caller("")
	worker := u.start("", "worker", "cpu", "--listen", "0")
	worker.caller("").visit(http.StatusUnauthorized, "GET /metrics")
	u.run(0, "scrape", "--source", bulletins)
	id := u.lastRun().ID

	otherHome, err := credentials.Ensure(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	home := u.homeCredentials()
	otherHome.RootCAs = home.RootCAs
	ports := slices.Concat(listeningOn(t, strconv.Itoa(serve.Process.Pid)), listeningOn(t, strconv.Itoa(worker.Process.Pid)))
	gated := []string{stranger.url, worker.caller("").url}
	ports = slices.DeleteFunc(ports, func(port string) bool { return slices.Contains(gated, "http://"+port) })
	if len(ports) == 0 {
		t.Fatal("found no port of Temporal's")
	}
	for _, port := range ports {
		if !letsIn(t.Context(), port, grpccredentials.NewTLS(home)) {
			t.Errorf("%s is no port for the home's credentials", port)
		}
		for name, with := range map[string]grpccredentials.TransportCredentials{
			"no TLS":              insecure.NewCredentials(),
			"no certificate":      grpccredentials.NewTLS(&tls.Config{RootCAs: home.RootCAs, ServerName: home.ServerName}),
			"another home's keys": grpccredentials.NewTLS(otherHome),
		} {
			if letsIn(t.Context(), port, with) {
				t.Errorf("%s lets in a process with %s", port, name)
			}
		}
	}

	link := "/temporal/namespaces/default/workflows/" + id
	for _, path := range []string{link, temporalAPI + "/workflows/" + id + "/history"} {
		stranger.visit(http.StatusUnauthorized, "GET "+path)
		inspector.visit(http.StatusOK, "GET "+path)
	}
	inspector.visit(http.StatusOK, "POST "+temporalAPI+"/workflows/"+id+"/query/progress")
	for _, change := range []string{id + "/terminate", "a%2Fquery%2Fb"} {
		inspector.visit(http.StatusNotImplemented, "POST "+temporalAPI+"/workflows/"+change)
	}
	testenv.Holds(t, inspector.visit(http.StatusOK, "GET /runs/"+id), `href="`+link+`"`)
}

// inTheClear returns a text followed by the payloads and, if it is a zip, the files that it holds.
func inTheClear(t *testing.T, text string) string {
	t.Helper()
	z, err := zip.NewReader(strings.NewReader(text), int64(len(text)))
	if err == nil {
		for _, f := range z.File {
			data, err := fs.ReadFile(z, f.Name)
			if err != nil {
				t.Fatal(err)
			}
			text += string(data)
		}
	}
	for _, match := range regexp.MustCompile(`"data":\s*"([\w+/=]+)"`).FindAllStringSubmatch(text, -1) {
		payload, _ := base64.StdEncoding.DecodeString(match[1]) // what is no base64 is in the clear already
		text += string(payload)
	}
	return text
}

func TestTheWebShowsNoPathOfTheServersAndNoUploadAsASitesWord(t *testing.T) {
	t.Parallel()
	const claim, otherClaim = "The bridge is open", "The shelter takes pets"
	const above, stated = "of-the-server", "https://www.fema.gov/press-release/bridge"
	dir := filepath.Join(testenv.Folder(t, map[string]string{
		above + "/offered/a.txt": otherClaim + ".", above + "/own/a.txt": claim + " again.", above + "/own/old.doc": "x",
	}), above)
	u := newUser(t)
	c := u.start("", "serve", "--listen", "0", "--offer", filepath.Join(dir, "offered")).caller(u.token("desk", "operator"))
	upload := source.Upload{Name: "a.jsonl", Content: fmt.Appendf(nil, `{"url": %q, "text": "The bridge is open to all."}`, stated)}
	checked := c.startCheck(object{"claims": []string{claim, otherClaim}, "sources": []string{"offered"}, "documents": []any{upload}})
	u.run(0, "watch", "create", "bridge", claim, "--source", filepath.Join(dir, "own"), "--every", "1000d", "--paused")
	tick := u.tick(exitIncomplete, "bridge")

	evidence := c.results(checked)[0].Evidence
	i := slices.IndexFunc(evidence, func(e fact.Evidence) bool { return e.StatedURL == stated })
	if i < 0 || evidence[i].URL != "upload:a.jsonl" || evidence[i].HandedInBy != "desk" {
		t.Errorf("the upload is not cited as desk's: %+v", evidence)
	}
	page := c.visit(http.StatusOK, "GET /runs/"+checked)
	testenv.Holds(t, page, "handed in by desk", "offered/a.txt", "handed in by the operator")
	if strings.Contains(page, `href="`+stated) {
		t.Error("the page links to the address that the upload gives")
	}

	pages := []string{"/", "/runs", "/watches", "/watches/bridge", "/watches/bridge/edit", "/new-watch?from=" + tick.Run}
	pages = append(pages, "/compare?run="+checked+"&run="+tick.Run, "/api/v1/runs/"+checked+"/diff/"+tick.Run)
	pages = append(pages, "/api/v1/runs", "/api/v1/watches", "/api/v1/watches/bridge", "/api/v1/watches/bridge/claims")
	pages = append(pages, temporalAPI+"/workflows/"+u.lastRun().WorkflowID()+"/history")
	for _, id := range []string{checked, tick.Run} {
		for _, tab := range []string{"", "/claims/1", "/audit", "/history"} {
			pages = append(pages, "/runs/"+id+tab)
		}
		for part := range strings.FieldsSeq("results results.csv results.jsonl results.xlsx failures audit history bundle") {
			pages = append(pages, "/api/v1/runs/"+id+"/"+part)
		}
	}
	for _, path := range pages {
		if strings.Contains(inTheClear(t, c.visit(http.StatusOK, "GET "+path)), above) {
			t.Errorf("%s shows the server's path", path)
		}
	}
	for id, wantAbridged := range map[string]bool{checked: false, tick.Run: true} {
		bundle := c.visit(http.StatusOK, "GET /api/v1/runs/"+id+"/bundle")
		proof, err := audit.Verify(strings.NewReader(bundle), int64(len(bundle)), "")
		if err != nil || (len(proof.Abridged) > 0) != wantAbridged {
			t.Errorf("the bundle of %s gave %v, and has %q abridged", id, err, proof.Abridged)
		}
	}
	changed := c.ask(200, "PATCH /api/v1/watches/bridge", object{"sources": []string{"own", "offered"}})
	testenv.Holds(t, changed, `"sources":["own","offered"]`)
}
