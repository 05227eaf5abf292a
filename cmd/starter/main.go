// Command starter is Factflow's one program, built as `factflow`. It has a file for each command, and
// only parses flags and prints.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"go.temporal.io/sdk/worker"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/host/version"
)

// The exit codes.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2 // or input that cannot be read
	exitIncomplete  = 3 // done, but something was not checked
	exitVerdict     = 4 // done, and a verdict named in --fail-on occurred
	exitInterrupted = 130
)

// exitError ends the program with a code, after the command has said all that there is to say.
type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// exitIf returns the error of a command's printing. If there is none and what it printed is a failure, the program ends with exitFailed.
func exitIf(failed bool, err error) error {
	if err == nil && failed {
		return exitError(exitFailed)
	}
	return err
}

func main() {
	// Or Temporal would hash the whole program, for half a second, here and again in the embedded server.
	worker.SetBinaryChecksum(version.String())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	os.Exit(execute(ctx))
}

func execute(ctx context.Context) int {
	p := &program{screen: &screen{out: os.Stderr}}
	command, err := p.root().ExecuteContextC(ctx)
	p.screen.close()
	if err == nil {
		return exitDone
	}
	if code, ok := errors.AsType[exitError](err); ok {
		return int(code)
	}
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "Interrupted.")
		return exitInterrupted
	}
	fmt.Fprintln(os.Stderr, "factflow:", terminal.Line(err.Error()))
	if !p.parsed {
		fmt.Fprintf(os.Stderr, "See `%s --help`.\n", command.CommandPath())
	}
	if fact.IsBadInput(err) || !p.parsed {
		return exitUsage
	}
	return exitFailed
}
