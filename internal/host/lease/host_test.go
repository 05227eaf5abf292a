package lease

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run the server's side in this process, on synctest's clock.

// host returns once the server is up. The channel gets Host's result.
func host(ctx context.Context, s Server, stop func()) <-chan error {
	done := make(chan error, 1)
	go func() { done <- s.Host(ctx, func(string) (string, func(), error) { return "address", stop, nil }) }()
	synctest.Wait()
	return done
}

func TestHostStaysForItsUsersAndBetweenTheirCommands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, stops := Server(t.TempDir()), 0
		release := hold(t, s.file(usersLock))
		done := host(t.Context(), s, func() { stops++ })
		for range 3 {
			time.Sleep(5 * idleLimit)
			release()
			time.Sleep(idleLimit / 2)
			release = hold(t, s.file(usersLock))
			if !s.Running() {
				t.Fatal("the server left")
			}
		}
		release()
		if err := <-done; err != nil || stops != 1 || s.Running() {
			t.Errorf("Host gave %v after %d stops; running = %v", err, stops, s.Running())
		}
	})
}

func TestUserWhoComesWhileTheServerStopsFindsItGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, stopping := Server(t.TempDir()), make(chan struct{})
		host(t.Context(), s, func() { close(stopping); time.Sleep(time.Second) })
		<-stopping
		if hold(t, s.file(usersLock)); s.Running() {
			t.Error("the user was let in to a server that is stopping")
		}
	})
}

func TestFolderHasOneHostWhichEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, stopped := Server(t.TempDir()), false
		hold(t, s.file(usersLock))
		ctx, cancel := context.WithCancel(t.Context())
		first := host(ctx, s, func() { stopped = true })
		if err := <-host(ctx, s, func() {}); err == nil || !strings.Contains(err.Error(), "another server") {
			t.Errorf("a second host gave %v", err)
		}
		cancel()
		if err := <-first; err != nil || !stopped {
			t.Errorf("the first gave %v; stopped = %v", err, stopped)
		}
	})
}

func TestHostThatCannotStartLetsGo(t *testing.T) {
	s, failure := Server(t.TempDir()), errors.New("no database")
	err := s.Host(t.Context(), func(string) (string, func(), error) { return "", nil, failure })
	if !errors.Is(err, failure) || s.Running() {
		t.Errorf("got %v; running = %v", err, s.Running())
	}
}
