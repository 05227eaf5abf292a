package lease

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

const (
	// idleLimit is how long the server outlives its last user, so that a script's next command finds it up.
	idleLimit  = 3 * time.Second
	startLimit = 2 * time.Minute
)

// Server is the folder of a shared server.
type Server string

func (s Server) file(name string) string { return filepath.Join(string(s), name) }

// The files in the folder.
const (
	usersLock   = "users.lock"  // held by every user, and by the server alone while it stops
	startLock   = "start.lock"  // held by the user that is looking for the server or starting it
	serverLock  = "server.lock" // held by the server for its whole life
	addressFile = "address"     // written once the server answers
	formerFile  = "former-address"
	logFile     = "server.log"
)

// Running reports whether the server's process is alive.
func (s Server) Running() bool { return Held(s.file(serverLock)) }

// Use returns the server's address, starting it with command if it is not running. Until release, the
// server stays up, and is started again if it dies.
func (s Server) Use(ctx context.Context, command func() *exec.Cmd) (address string, release func(), err error) {
	unhold, err := Hold(ctx, s.file(usersLock))
	if err != nil {
		return "", nil, err
	}
	address, err = s.ensure(ctx, command)
	if err != nil {
		unhold()
		return "", nil, err
	}
	watching, stop := context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		for tick := time.Tick(2 * time.Second); ; {
			select {
			case <-tick:
				_, _ = s.ensure(watching, command) // a failure shows in the user's own calls
			case <-watching.Done():
				return
			}
		}
	}()
	return address, func() { stop(); unhold() }, nil
}

func (s Server) ensure(ctx context.Context, command func() *exec.Cmd) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startLimit, fmt.Errorf("it did not answer in %s; see %s", startLimit, s.file(logFile)))
	defer cancel()
	turn := flock.New(s.file(startLock))
	if _, err := turn.TryLockContext(ctx, pollInterval); err != nil {
		return "", cmp.Or(context.Cause(ctx), err)
	}
	defer turn.Close()

	var exited chan error
	for {
		if s.Running() {
			if address, err := os.ReadFile(s.file(addressFile)); err == nil {
				return string(address), nil
			}
		} else if exited == nil {
			exited = make(chan error, 1)
			if err := s.spawn(command(), exited); err != nil {
				return "", err
			}
		}
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case err := <-exited:
			if !s.Running() {
				return "", s.explainExit(err)
			}
		case <-time.After(pollInterval):
		}
	}
}

func (s Server) spawn(cmd *exec.Cmd, exited chan<- error) error {
	if err := os.Rename(s.file(addressFile), s.file(formerFile)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	log, err := os.Create(s.file(logFile))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd.Dir = string(s)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = detached()
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { exited <- cmd.Wait() }()
	return nil
}

// explainExit quotes the log's last line, which is where a server says why it gave up.
func (s Server) explainExit(err error) error {
	if err == nil {
		err = errors.New("exit status 0")
	}
	log, _ := os.ReadFile(s.file(logFile))
	text := strings.TrimSpace(string(log))
	if text != "" {
		text = ": " + text[strings.LastIndexByte(text, '\n')+1:]
	}
	return fmt.Errorf("it ended (%w)%.300s; see %s", err, text, s.file(logFile))
}

// Host is the child's side. It starts the server, offering it the address that it had before, and stops
// it when ctx ends or its users have gone.
func (s Server) Host(ctx context.Context, start func(former string) (address string, stop func(), err error)) error {
	life := flock.New(s.file(serverLock))
	trying, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if _, err := life.TryLockContext(trying, time.Millisecond); err != nil {
		return fmt.Errorf("another server is using %s: %w", s, err)
	}
	users := flock.New(s.file(usersLock))
	// In this order, a user who was kept waiting finds the server gone, not going.
	defer users.Close()
	defer life.Close()

	former, _ := os.ReadFile(s.file(formerFile))
	address, stop, err := start(string(former))
	if err != nil {
		return err
	}
	defer stop()
	if err := atomic.WriteFile(s.file(addressFile), strings.NewReader(address)); err != nil {
		return err
	}

	for lastUsed, tick := time.Now(), time.Tick(200*time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-tick:
		}
		idle, err := users.TryLock()
		switch {
		case err != nil:
			return err
		case !idle:
			lastUsed = time.Now()
		case time.Since(lastUsed) > idleLimit:
			return nil
		default:
			_ = users.Unlock()
		}
	}
}
