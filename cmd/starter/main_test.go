package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/host/lease"
	"factflow/internal/run"
	"factflow/internal/testenv"
)

// asProgram makes the test binary act as factflow, so that the tests run real processes without
// linking the Temporal server a second time.
const asProgram = "FACTFLOW_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// user runs commands from the root of the repository, with a new home and the usual model cache.
type user struct {
	t    *testing.T
	home string
	env  []string
}

// newUser skips the test under -short, since commands start servers and load models.
func newUser(t *testing.T, env ...string) user {
	t.Helper()
	testenv.Slow(t)
	u := user{t: t, home: t.TempDir()}
	for _, variable := range os.Environ() {
		kept := strings.HasPrefix(variable, "FACTFLOW_CACHE=") || strings.HasPrefix(variable, "FACTFLOW_ONNXRUNTIME=")
		if kept || (!strings.HasPrefix(variable, "FACTFLOW_") && !strings.HasPrefix(variable, "TEMPORAL_")) {
			u.env = append(u.env, variable)
		}
	}
	u.env = append(append(u.env, asProgram+"=1", "FACTFLOW_HOME="+u.home), env...)
	// Every test thus also shows that no server is left behind.
	t.Cleanup(func() {
		testenv.Eventually(t, "the embedded server to end", func() bool { return !lease.Server(filepath.Join(u.home, "temporal")).Running() })
	})
	return u
}

func (u user) with(env ...string) user {
	u.env = append(u.env[:len(u.env):len(u.env)], env...)
	return u
}

// stream is a process's output, which a test may read while it grows.
type stream struct {
	lock sync.Mutex
	data bytes.Buffer
}

func (s *stream) Write(p []byte) (int, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.data.Write(p)
}

func (s *stream) String() string {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.data.String()
}

type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr stream
}

func (u user) start(stdin string, args ...string) *process {
	u.t.Helper()
	self, err := os.Executable()
	if err != nil {
		u.t.Fatal(err)
	}
	p := &process{Cmd: exec.Command(self, args...), t: u.t}
	p.Dir, p.Env, p.Stdin, p.Stdout, p.Stderr = testenv.Root(u.t), u.env, strings.NewReader(stdin), &p.stdout, &p.stderr
	testenv.Start(u.t, p.Cmd)
	return p
}

// run runs a command that must exit with code.
func (u user) run(code int, args ...string) *process {
	u.t.Helper()
	return u.start("", args...).exits(code)
}

func (p *process) exits(code int) *process {
	p.t.Helper()
	if err := p.Wait(); p.ProcessState.ExitCode() != code {
		p.t.Fatalf("%q: %v, want exit status %d\n%.2000s%s", p.Args[1:], err, code, &p.stdout, &p.stderr)
	}
	return p
}

func (p *process) prints(parts ...string) *process {
	p.t.Helper()
	testenv.Holds(p.t, p.stdout.String(), parts...)
	return p
}

func (p *process) says(parts ...string) *process {
	p.t.Helper()
	testenv.Holds(p.t, p.stderr.String(), parts...)
	return p
}

func (p *process) waitUntilItSays(part string) {
	p.t.Helper()
	testenv.Eventually(p.t, "the message "+part, func() bool { return strings.Contains(p.stderr.String(), part) })
}

func printed[T any](p *process) []T {
	p.t.Helper()
	return testenv.Decode[T](p.t, strings.NewReader(p.stdout.String()))
}

func (p *process) results() []fact.Result { return printed[fact.Result](p) }

// lastRun waits until the home has a run, and returns the newest.
func (u user) lastRun() (m run.Manifest) {
	u.t.Helper()
	testenv.Eventually(u.t, "a run", func() bool {
		for _, m = range printed[run.Manifest](u.run(0, "runs", "list", "--json", "--limit", "1")) {
			return true
		}
		return false
	})
	return m
}

func computed(m run.Manifest) (n int) {
	for _, work := range m.Work {
		n += work.Computed
	}
	return n
}
