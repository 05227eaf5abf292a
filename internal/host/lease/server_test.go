package lease

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"factflow/internal/testenv"
)

const roleVariable = "LEASE_TEST_ROLE"

// TestMain lets the test program play the other processes.
func TestMain(m *testing.M) {
	role := os.Getenv(roleVariable)
	if role == "" {
		os.Exit(m.Run())
	}
	if err := play(role, Server(os.Args[1])); err != nil {
		fmt.Fprintf(os.Stderr, "starting\n%v\n", err)
		os.Exit(1)
	}
}

func play(role string, s Server) error {
	switch role {
	case "server":
		return s.Host(context.Background(), func(former string) (string, func(), error) {
			return cmp.Or(former, fmt.Sprint("process-", os.Getpid())), func() {}, nil
		})
	case "user":
		address, release, err := s.Use(context.Background(), func() *exec.Cmd { return command("server", s) })
		if err != nil {
			return err
		}
		defer release()
		fmt.Println(address)
		_, err = io.Copy(io.Discard, os.Stdin)
		return err
	case "broken server":
		return errors.New("the database is locked")
	}
	return nil
}

func command(role string, s Server) *exec.Cmd {
	self, _ := os.Executable() // starting the command would fail
	cmd := exec.Command(self, string(s))
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}

// launcher keeps the servers that a test's users start, and kills them at its end.
type launcher struct {
	server  Server
	mu      sync.Mutex
	started []*exec.Cmd
}

func newLauncher(t *testing.T) *launcher {
	t.Helper()
	l := &launcher{server: Server(t.TempDir())}
	t.Cleanup(func() {
		for _, cmd := range l.commands() {
			if cmd.Process != nil {
				_ = cmd.Process.Kill()
			}
		}
		testenv.Eventually(t, "the server to end", func() bool { return !l.server.Running() })
	})
	return l
}

func (l *launcher) commands() []*exec.Cmd {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.started
}

func (l *launcher) use(t *testing.T) (address string, release func()) {
	t.Helper()
	address, release, err := l.server.Use(t.Context(), func() *exec.Cmd {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.started = append(l.started, command("server", l.server))
		return l.started[len(l.started)-1]
	})
	if err != nil {
		t.Error(err)
		return "", func() {}
	}
	t.Cleanup(release)
	return address, release
}

func TestUsersWhoStartTogetherShareOneServer(t *testing.T) {
	l := newLauncher(t)
	addresses := make([]string, 6)
	var wg sync.WaitGroup
	for i := range addresses {
		wg.Go(func() { addresses[i], _ = l.use(t) })
	}
	wg.Wait()
	if n := len(l.commands()); n != 1 {
		t.Fatalf("%d servers were started", n)
	}
	for _, address := range addresses {
		if want := fmt.Sprint("process-", l.commands()[0].Process.Pid); address != want {
			t.Errorf("a user got %q, not %q", address, want)
		}
	}
}

func TestServerEndsAfterItsLastUserIsKilledAndStartsForTheNext(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	l := newLauncher(t)
	user := command("user", l.server)
	_, inErr := user.StdinPipe()
	out, outErr := user.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		t.Fatal(err)
	}
	testenv.Start(t, user)
	theirs, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}

	ours, release := l.use(t)
	if ours+"\n" != theirs || len(l.commands()) > 0 {
		t.Errorf("the second user got %q and the first %q", ours, theirs)
	}
	release()
	if err := user.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "the server to end", func() bool { return !l.server.Running() })

	if next, _ := l.use(t); next != ours || len(l.commands()) != 1 || !l.server.Running() {
		t.Errorf("the next user got %q, after %d starts; want %q", next, len(l.commands()), ours)
	}
}

func TestKilledServerComesBackAtItsAddress(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	l := newLauncher(t)
	before, _ := l.use(t)
	if err := l.commands()[0].Process.Kill(); err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "a second server", func() bool { return len(l.commands()) == 2 })
	if after, _ := l.use(t); after != before || len(l.commands()) != 2 {
		t.Errorf("the address was %q and is %q, after %d starts", before, after, len(l.commands()))
	}
}

func TestServerThatDoesNotStartIsExplained(t *testing.T) {
	for role, want := range map[string]string{
		"broken server": "it ended (exit status 1): the database is locked; see ",
		"silent server": "it ended (exit status 0); see ",
	} {
		s := Server(t.TempDir())
		_, _, err := s.Use(t.Context(), func() *exec.Cmd { return command(role, s) })
		if err == nil || !strings.HasPrefix(err.Error(), want) || !strings.HasSuffix(err.Error(), logFile) {
			t.Errorf("a %s gave %v; want %q", role, err, want)
		}
		if Held(s.file(usersLock)) {
			t.Errorf("the user of a %s still counts", role)
		}
	}
}
