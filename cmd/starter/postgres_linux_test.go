package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"go.temporal.io/api/workflowservice/v1"

	"factflow/internal/run"
	"factflow/internal/testenv"
	"factflow/internal/upkeep"
	"factflow/internal/watch"
)

var temporalPrograms = flag.String("postgres", "", "run Compose's Temporal on PostgreSQL, and build its programs into this `folder`")

const temporalModule = "go.temporal.io/server"

// postgresTeam is a team with the file's own Temporal: PostgreSQL, the schema's steps, the server and the namespace's steps.
type postgresTeam struct {
	*team
	// programs has temporal-server and temporal-sql-tool, and database PostgreSQL's files.
	programs, database string
	// local has the variables that put all on free ports of loopback, in place of the containers' network.
	local []string
}

func newPostgresTeam(t *testing.T, documents string) *postgresTeam {
	t.Helper()
	testenv.Program(t, "initdb")
	testenv.Program(t, "temporal")
	m := &postgresTeam{team: newTeam(t, documents)}
	var err error
	m.programs, err = filepath.Abs(*temporalPrograms)
	succeeds(t, "find the programs' folder", err)
	m.buildTemporal()
	m.writeEtc()

	_, frontend, _ := net.SplitHostPort(m.temporal)
	postgres := m.lowPort()
	m.local = []string{
		"PATH=" + m.programs + ":" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "BIND_ON_IP=127.0.0.1", "FRONTEND_GRPC_PORT=" + frontend,
		"SQL_HOST=127.0.0.1", "POSTGRES_SEEDS=127.0.0.1", "PGHOST=127.0.0.1",
		"SQL_PORT=" + postgres, "DB_PORT=" + postgres, "PGPORT=" + postgres,
	}
	for _, port := range []string{
		"FRONTEND_HTTP", "HISTORY_GRPC", "MATCHING_GRPC", "WORKER_GRPC",
		"FRONTEND_MEMBERSHIP", "HISTORY_MEMBERSHIP", "MATCHING_MEMBERSHIP", "WORKER_MEMBERSHIP",
	} {
		m.local = append(m.local, port+"_PORT="+m.lowPort())
	}
	m.createVolume()
	return m
}

// lowPort returns a free port that fits the 15 bits which Temporal's schema has for one.
func (m *postgresTeam) lowPort() string {
	for {
		port := fmt.Sprint(10_000 + rand.IntN(20_000))
		l, err := net.Listen("tcp", "127.0.0.1:"+port)
		if err == nil {
			succeeds(m.t, "free a port", l.Close())
			return port
		}
	}
}

// output runs a program that must succeed.
func (m *postgresTeam) output(cmd *exec.Cmd) string {
	m.t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		m.t.Fatalf("%q: %v\n%s", cmd.Args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// module returns a field of what Go knows about Temporal's module.
func (m *postgresTeam) module(field string) string {
	return m.output(exec.Command("go", "list", "-m", "-f", "{{."+field+"}}", temporalModule))
}

// buildTemporal builds what Temporal's images hold. A copy of go.mod takes the few modules that only their flags need.
func (m *postgresTeam) buildTemporal() {
	m.t.Helper()
	image, version := m.services["temporal"].Image, m.module("Version")
	if !strings.HasSuffix(image, ":"+strings.TrimPrefix(version, "v")) {
		m.t.Fatalf("Compose has %s, and go.mod %s", image, version)
	}
	copies := m.t.TempDir()
	m.output(exec.Command("cp", filepath.Join(testenv.Root(m.t), "go.mod"), filepath.Join(testenv.Root(m.t), "go.sum"), copies))
	for name, source := range map[string]string{"temporal-server": "/cmd/server", "temporal-sql-tool": "/cmd/tools/sql"} {
		m.output(exec.Command("go", "build", "-mod=mod", "-modfile", filepath.Join(copies, "go.mod"), "-ldflags=-s -w",
			"-o", filepath.Join(m.programs, name), temporalModule+source))
	}
}

// writeEtc makes the folder that stands for the containers' /etc/temporal.
func (m *postgresTeam) writeEtc() {
	files := map[string]string{}
	for _, config := range m.services["temporal"].Configs {
		files[strings.TrimPrefix(config.Target, "/etc/temporal/")] = m.configs[config.Source].Content
	}
	etc := testenv.Folder(m.t, files)
	succeeds(m.t, "link the schemas", os.Symlink(filepath.Join(m.module("Dir"), "schema"), filepath.Join(etc, "schema")))
	m.places = append(m.places, "/etc/temporal", etc, "$$", "$") // Compose prints a dollar as it is written
}

// in returns a command with a service's variables.
func (m *postgresTeam) in(name string, args ...string) *exec.Cmd {
	_, env := m.spell(name, "")
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = m.database, append(env, m.local...)
	if name == "postgres" && os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

const nobody = 65534

// createVolume does what PostgreSQL's image does with a new volume: it makes a user with a password, and a database of that name.
func (m *postgresTeam) createVolume() {
	var err error
	m.database, err = os.MkdirTemp("", "postgres") // only this account could enter a folder of the test's
	succeeds(m.t, "make PostgreSQL's folder", err)
	m.t.Cleanup(func() { succeeds(m.t, "remove PostgreSQL's folder", os.RemoveAll(m.database)) })
	if os.Geteuid() == 0 {
		succeeds(m.t, "give away PostgreSQL's folder", os.Chown(m.database, nobody, nobody))
	}
	m.output(m.in("postgres", "sh", "-ec", `echo "$POSTGRES_PASSWORD" > password
		initdb --pgdata data --encoding UTF8 --username "$POSTGRES_USER" --pwfile password --auth scram-sha-256
		echo "CREATE DATABASE $POSTGRES_USER" | postgres --single -D data postgres`))
}

// runOnce runs a service that ends by itself.
func (m *postgresTeam) runOnce(name string) {
	m.t.Helper()
	args, _ := m.spell(name, "")
	m.output(m.in(name, slices.Concat(m.services[name].Entrypoint, args)...))
}

// launch starts a server, and shows its log if the test fails.
func (m *postgresTeam) launch(name string, args ...string) {
	p := &process{Cmd: m.in(name, args...), t: m.t}
	p.Stdout, p.Stderr = &p.stderr, &p.stderr
	testenv.Start(m.t, p.Cmd)
	m.running[name] = p
	m.t.Cleanup(func() {
		if m.t.Failed() {
			log := p.stderr.String()
			m.t.Logf("the end of %s's log:\n%s", name, log[max(0, len(log)-4000):])
		}
		_ = p.Process.Signal(os.Interrupt) // a killed PostgreSQL would leave its shared memory behind
		_ = p.Wait()
	})
}

func (m *postgresTeam) upPostgres() {
	m.t.Helper()
	m.launch("postgres", slices.Concat(m.services["postgres"].Command, []string{"-D", "data", "-h", "127.0.0.1", "-k", ""})...)
	probe := m.services["postgres"].Healthcheck.Test
	testenv.Eventually(m.t, "PostgreSQL", func() bool { return m.in("postgres", "sh", "-c", probe[len(probe)-1]).Run() == nil })
}

// upCluster starts all that the server and the workers depend on, in the file's order.
func (m *postgresTeam) upCluster() {
	m.t.Helper()
	m.up("minio")
	m.upPostgres()
	m.runOnce("temporal-schema")
	m.launch("temporal", filepath.Join(m.programs, "temporal-server"), "start")
	testenv.Eventually(m.t, "Temporal's port", func() bool {
		connection, err := net.Dial("tcp", m.temporal)
		return err == nil && connection.Close() == nil
	})
	m.runOnce("temporal-namespace")
}

// stop ends services as `docker compose stop` does. Each must end without a fault.
func (m *postgresTeam) stop(names ...string) {
	m.t.Helper()
	for _, name := range names {
		signal := syscall.SIGTERM
		if name == "postgres" { // its image says so
			signal = syscall.SIGINT
		}
		succeeds(m.t, "stop "+name, m.running[name].Process.Signal(signal))
		m.running[name].exits(0)
	}
}

// restart starts services that were stopped, each with its old home and address.
func (m *postgresTeam) restart(names ...string) {
	for _, name := range names {
		before := m.running[name]
		m.running[name] = user{t: m.t, env: before.Env}.start("", before.Args[1:]...)
		m.running[name].caller("")
	}
}

func TestComposesTemporalOnPostgreSQLKeepsAWatchThroughAPruneAndARestart(t *testing.T) {
	if *temporalPrograms == "" {
		t.Skip("it builds Temporal's server and needs PostgreSQL, so it runs only with -postgres FOLDER")
	}
	const open, closed = "The Harvey shelter is open.", "The Harvey shelter is closed."
	hook := serveReceiver(t)
	documents := filepath.Join(testenv.Folder(t, map[string]string{"documents/status.txt": open}), "documents")
	m := newPostgresTeam(t, documents)
	m.upCluster()
	token := m.user("server").token("desk", "operator")
	m.up("server", "worker-cpu", "worker-gpu")
	desk := m.running["server"].caller(token)
	// The watch's folder and its receiver belong to the server's home, as they do in its container.
	operator := user{t: t, env: m.running["server"].Env}

	operator.run(0, "watch", "create", "shelter", open, "--source", documents, "--every", "1000d", "--notify", hook.URL)
	order := object{"claims": []string{closed}, "sources": []string{"documents"}}
	finished := desk.startCheck(order)
	desk.await(finished, run.Completed)
	desk.awaitTicks("shelter", 1)
	c := dialTemporal(t, m.temporal)
	defer c.Close()
	testenv.Eventually(t, "Temporal to find the tick by its watch", func() bool {
		found, _ := c.CountWorkflow(t.Context(), &workflowservice.CountWorkflowExecutionsRequest{Query: "FactflowWatch = 'shelter'"})
		return found.GetCount() > 0
	})

	hook.down.Store(true)
	succeeds(t, "close the shelter", os.WriteFile(filepath.Join(documents, "status.txt"), []byte(closed), 0o600))
	changed := operator.tick(0, "shelter")
	testenv.Eventually(t, "a refused attempt", func() bool {
		return slices.ContainsFunc(operator.look("shelter").Pending, func(d watch.Delivery) bool { return strings.Contains(d.Error, "503") })
	})
	freed := printed[upkeep.Freed](operator.run(0, "store", "prune", "--older-than", "1s", "--grace", "0s", "--json"))[0]
	if !slices.Equal(freed.Runs, []string{finished}) {
		t.Errorf("the prune removed %q, want only %s, since the waiting alert needs both ticks", freed.Runs, finished)
	}

	m.stop("worker-gpu")
	waiting := desk.startCheck(order)
	m.stop("server", "worker-cpu", "temporal", "postgres", "minio")
	hook.down.Store(false)
	m.upCluster()
	// Before any of Factflow runs, since that would start from the store what Temporal had lost.
	if len(historyOf(t, m.temporal, waiting)) == 0 {
		t.Error("Temporal has lost the check")
	}
	m.restart("server", "worker-cpu", "worker-gpu")
	desk.await(waiting, run.Completed)
	if alert := hook.await(t, 1); alert.ChainHead != changed.ChainHead {
		t.Errorf("got the alert of tick %d, want that of %d", alert.Tick, changed.Number)
	}

	m.stop("postgres") // alone, under a Temporal that goes on
	m.upPostgres()
	last := operator.quietTick(0, "shelter")
	bundle, _ := operator.export(last.Run)
	key := printed[struct{ Fingerprint string }](operator.run(0, "audit", "key", "--json"))[0].Fingerprint
	operator.run(0, "audit", "verify", bundle, "--key", key)
	operator.run(0, "watch", "delete", "shelter")
	operator.run(0, "store", "check")
	hook.await(t, 1)
}
