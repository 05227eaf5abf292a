package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/host/terminal"
	"factflow/internal/run"
	"factflow/internal/tabular/export"
	"factflow/internal/tabular/textfile"
	"factflow/server/app"
)

// output is how a command delivers a run's results or documents.
type output struct {
	json   bool
	file   string
	failOn []string
}

func (o *output) flags(c *cobra.Command) {
	c.Flags().BoolVar(&o.json, "json", false, "print a line of JSON for each claim")
	c.Flags().StringVarP(&o.file, "out", "o", "", "also write the results to this .jsonl, .csv or .xlsx `file`")
	c.Flags().StringSliceVar(&o.failOn, "fail-on", nil, "exit with 4 if any of these `verdicts` occurs, such as refuted,outdated")
}

// check finds faults in the flags before the run, not after it. inputs are the paths that it reads.
func (o *output) check(inputs []string) error {
	for i, name := range o.failOn {
		o.failOn[i] = textfile.Key(name)
		if !slices.Contains(fact.Verdicts(), fact.Verdict(o.failOn[i])) {
			return fact.BadInput("--fail-on: %q is none of the verdicts %s", name, fact.Verdicts())
		}
	}
	if o.file == "" {
		return nil
	}
	if _, err := export.NewFile(o.file); err != nil {
		return fact.BadInput("--out: %w", err)
	}
	return o.checkTarget(inputs)
}

func (o *output) checkTarget(inputs []string) error {
	if target, err := os.Stat(o.file); err == nil {
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, target) {
				return fact.BadInput("the output would overwrite the input %s", input)
			}
		}
	}
	return nil
}

// await waits for a run, or says how to take it up again.
func (p *program) await(c *cobra.Command, a *app.App, id string, out output) (run.Manifest, error) {
	m, err := a.Runs.Attend(c.Context(), p.caller, id)
	p.screen.close()
	if c.Context().Err() != nil {
		advice := "Interrupted; nothing is lost. To go on: "
		if m.ID != "" && m.Queues.Shared() {
			advice = "Interrupted, but the shared workers go on with the run, unless `runs cancel` ends it. To follow it: "
		}
		p.screen.notice(advice + p.resumeCommand(id, out))
		return m, exitError(exitInterrupted)
	}
	return m, err
}

// attend waits for a run and delivers what it made.
func (p *program) attend(c *cobra.Command, a *app.App, id string, out output) error {
	owed := destinationsIn(a.Config.Home)
	if err := owed.remember(id, out.file); err != nil {
		p.screen.notice("Warning: `runs resume` will need --out again: " + err.Error())
	}
	m, err := p.await(c, a, id, out)
	if err != nil && c.Context().Err() == nil && endedBadly(c.Context(), a, id) {
		return errors.Join(err, owed.forget(id))
	}
	if err != nil {
		return err
	}
	switch m.Kind {
	case run.Experiment:
		err = p.deliverExperiment(c, a, m, out)
	case run.Train:
		err = p.deliverTraining(c, a, m, out)
	default:
		err = out.deliver(c, a, m)
	}
	if err := errors.Join(err, owed.forget(id)); err != nil {
		return err
	}
	failures, err := a.Runs.Failures(c.Context(), m)
	if err != nil {
		return err
	}
	leftOut, err := a.Runs.LeftOut(c.Context(), m)
	if err != nil {
		return err
	}
	for _, line := range slices.Concat(run.LeftOutLines(leftOut), run.FailureLines(failures), m.Notes, []string{run.Summary(m)}) {
		p.screen.notice(line)
	}
	return out.exitCode(m)
}

// endedBadly reports whether a run is known to have failed or been cancelled, so that it will never have an output.
func endedBadly(ctx context.Context, a *app.App, id string) bool {
	m, err := a.Runs.Get(ctx, id)
	return err == nil && (m.Status == run.Failed || m.Status == run.Cancelled)
}

// deliver prints first, so that a file that cannot be written loses nothing.
func (o output) deliver(c *cobra.Command, a *app.App, m run.Manifest) error {
	stdout := bufio.NewWriter(c.OutOrStdout())
	printed := o.print(c.Context(), stdout, a, m)
	flushed := stdout.Flush()
	if err := cmp.Or(printed, flushed); err != nil || o.file == "" {
		return err
	}
	if err := o.save(c.Context(), a, m); err != nil {
		return fmt.Errorf("%w; `factflow runs resume %s --out FILE` writes it again", err, m.ID)
	}
	return nil
}

func (o output) save(ctx context.Context, a *app.App, m run.Manifest) error {
	file, err := export.NewFile(o.file)
	if err != nil {
		return err
	}
	if m.Kind == run.Scrape {
		err = a.Runs.Documents(ctx, m, file.AddDocument)
	} else {
		err = a.Runs.AddResults(ctx, m, file)
	}
	if err != nil {
		return err
	}
	return file.Save()
}

func (o output) print(ctx context.Context, w io.Writer, a *app.App, m run.Manifest) error {
	switch {
	case m.Kind == run.Scrape && o.file != "" && !o.json:
		return nil
	case m.Kind == run.Scrape:
		return a.Runs.Documents(ctx, m, func(d fact.Document) error { return export.DocumentJSON(w, d) })
	case o.json:
		return a.Runs.Results(ctx, m, func(r fact.Result) error { return terminal.JSON(w, r) })
	}
	return run.PrintResults(w, m, func(visit func(fact.Result) error) error { return a.Runs.Results(ctx, m, visit) })
}

func (o output) exitCode(m run.Manifest) error {
	switch {
	case slices.ContainsFunc(o.failOn, func(v string) bool { return m.Verdicts[fact.Verdict(v)] > 0 }):
		return exitError(exitVerdict)
	case m.Verdicts[fact.Unchecked] > 0, m.SourcesFailed > 0, m.LLMUse.Faults > 0:
		return exitError(exitIncomplete)
	}
	return nil
}

// resumeCommand returns the command that takes up a run and delivers it as this one would have.
func (p *program) resumeCommand(id string, o output) string {
	words := []string{"factflow", "runs", "resume", id}
	if o.json {
		words = append(words, "--json")
	}
	for _, flag := range [][2]string{{"--out", o.file}, {"--fail-on", strings.Join(o.failOn, ",")}, {"--home", p.flags.Home}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	return shellescape.QuoteCommand(words)
}
