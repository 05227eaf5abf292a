// Command starter is Factflow's one program, built as `factflow`. It has a file for each command, and
// only parses flags and prints.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"go.temporal.io/sdk/worker"
	"golang.org/x/term"

	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/host/version"
	"factflow/server/app"
	"factflow/server/app/admin"
	"factflow/server/metrics"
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

// program is what all commands share.
type program struct {
	screen *screen
	flags  config.Config
	// opts has what a command adds to the settings. Only a process that runs unattended has a logger there, and metrics.
	opts    app.Options
	metrics *metrics.Metrics
	// caller is the user of the command line. It is set with the options.
	caller app.Caller
	// parsed is false while an error would be one of usage.
	parsed bool
}

func (p *program) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "factflow",
		Short: "Check claims against official sources",
		Long:  "Factflow checks claims against official sources and quotes the sentence that decides each one.",
		Example: `  factflow check "Illinois residents can apply to FEMA until December 13" --source examples/bulletins
  factflow runs list`,
		Version:          version.String(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { p.parsed = true },
	}
	root.PersistentFlags().StringVar(&p.flags.Home, "home", "",
		"`folder` for runs and their data (default $FACTFLOW_HOME, or ~/.factflow)")
	root.AddCommand(p.checkCommand(), p.scrapeCommand(), p.runCommand(), p.evalCommand(), p.calibrateCommand(), p.trainCommand(),
		p.runsCommand(), p.watchCommand(), p.reviewCommand(), p.publishCommand(), p.auditCommand(), p.serveCommand(), p.tokenCommand(),
		p.workerCommand(), p.modelsCommand(), p.storeCommand(), p.doctorCommand(), serverCommand())
	return root
}

// group returns a command that only holds others. Unlike cobra's own, it refuses an unknown one.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	c := &cobra.Command{
		Use: use, Short: short,
		Args: func(c *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unknown command %q for %q", args[0], c.CommandPath())
			}
			return nil
		},
		RunE: func(c *cobra.Command, _ []string) error { return c.Help() },
	}
	c.AddCommand(commands...)
	return c
}

// options reads the settings, and has notices and progress shown on the screen.
func (p *program) options() (app.Options, error) {
	cfg, err := config.Load(p.flags)
	if err != nil {
		return app.Options{}, err
	}
	opts := p.opts
	opts.Config = cfg
	opts.ServerCommand = serverProcess
	opts.OnNotice = p.screen.notice
	p.caller = admin.Caller()
	p.caller.OnNotice = p.screen.notice
	if term.IsTerminal(int(p.screen.out.Fd())) && cfg.Terminal != "dumb" {
		p.caller.OnProgress = p.screen.progress
		opts.OnDownload = p.screen.download
	}
	return opts, nil
}

func (p *program) openApp(ctx context.Context) (*app.App, error) {
	opts, err := p.options()
	if err != nil {
		return nil, err
	}
	return app.Open(ctx, opts)
}

// withApp returns c, which will open the App and call use with it.
func (p *program) withApp(c *cobra.Command, use func(a *app.App, args []string) error) *cobra.Command {
	c.RunE = func(c *cobra.Command, args []string) error {
		a, err := p.openApp(c.Context())
		if err != nil {
			return err
		}
		defer a.Close()
		return use(a, args)
	}
	return c
}

// withConfig is withApp for a command that has to work on a store which no other can open.
func (p *program) withConfig(c *cobra.Command, use func(cfg config.Config, args []string) error) *cobra.Command {
	c.RunE = func(_ *cobra.Command, args []string) error {
		opts, err := p.options()
		if err != nil {
			return err
		}
		return use(opts.Config, args)
	}
	return c
}

// warnOfSkipped names the damaged records that a list does without.
func (p *program) warnOfSkipped(skipped []error) {
	for _, err := range skipped {
		p.screen.notice("Warning: " + err.Error() + ".")
	}
}

// done returns the error of a command's last step, or else says that it is done.
func (p *program) done(err error, message string) error {
	if err != nil {
		return err
	}
	p.screen.notice(message)
	return nil
}

func (p *program) deviceFlag(c *cobra.Command) {
	c.Flags().StringVar(&p.flags.Device, "device", "", "where models run: auto, cpu, or cuda, which fails without CUDA (default auto)")
}

func (p *program) precisionFlag(c *cobra.Command) {
	c.Flags().StringVar(&p.flags.Precision, "precision", "",
		"the models' weights: int8, fp16, or fp32 as the reference (default int8, and fp16 on CUDA)")
}

func (p *program) modelFlags(c *cobra.Command) {
	p.deviceFlag(c)
	p.precisionFlag(c)
	f := c.Flags()
	f.StringVar(&p.flags.Preset, "preset", "",
		"fast (searches by words alone and reads less), default, or accurate (adds a larger verifier)")
	f.StringVar(&p.flags.EmbedModel, "embed-model", "",
		"`model` that embeds sentences: a hub id, ID@REVISION, a folder, or the name of a trained one")
	f.StringVar(&p.flags.RerankModel, "rerank-model", "", "`model` that ranks the candidates")
	f.StringVar(&p.flags.ExtractModel, "extract-model", "", "`model` that extracts spans for the retriever qa")
	f.StringVar(&p.flags.Layer, "decision-layer", "",
		"`file` from factflow calibrate that turns scores into verdicts (default: the built-in one)")
	f.StringVar(&p.flags.VerifyModel, "verify-model", "", "`model` that tells support from refutation")
	f.StringVar(&p.flags.MultilingualRerankModel, "multilingual-rerank-model", "", "`model` that ranks the candidates for a Spanish claim")
	f.StringVar(&p.flags.MultilingualVerifyModel, "multilingual-verify-model", "",
		"`model` that verifies when the claim or the evidence is in Spanish")
	f.StringVar(&p.flags.SecondModel, "second-model", "", "`model` that the preset accurate asks when the verifier is unsure")
}

func (p *program) zoneFlag(c *cobra.Command) {
	c.Flags().StringVar(&p.flags.TimeZone, "time-zone", "",
		"the `zone` of times that name none, such as America/Chicago (default: this machine's)")
}

// listFlag adds --json to c, and returns a function that prints items as JSON Lines or with forPeople.
func listFlag[T any](c *cobra.Command, forPeople func(io.Writer, []T) error) func([]T, error) error {
	asJSON := c.Flags().Bool("json", false, "print JSON Lines")
	return func(items []T, err error) error {
		if err != nil {
			return err
		}
		if !*asJSON {
			return forPeople(c.OutOrStdout(), items)
		}
		for _, item := range items {
			if err := terminal.JSON(c.OutOrStdout(), item); err != nil {
				return err
			}
		}
		return nil
	}
}

// itemFlag is listFlag for a command that prints one thing.
func itemFlag[T any](c *cobra.Command, forPeople func(io.Writer, T) error) func(T, error) error {
	list := listFlag(c, func(w io.Writer, items []T) error { return forPeople(w, items[0]) })
	c.Flags().Lookup("json").Usage = "print JSON"
	return func(item T, err error) error { return list([]T{item}, err) }
}
