package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/upkeep"
	"factflow/internal/upkeep/backup"
	"factflow/server/app"
	"factflow/server/app/admin"
)

func (p *program) storeCommand() *cobra.Command {
	return group("store", "Check, prune, back up and restore the store", p.storeCheck(), p.storePrune(), p.storeBackup(), p.storeRestore())
}

func (p *program) storeCheck() *cobra.Command {
	c := &cobra.Command{
		Use: "check", Short: "Verify every artifact, record, seal and chain; exit with 1 on a fault", Args: cobra.NoArgs,
		Example: "  factflow store check",
	}
	show := itemFlag(c, upkeep.PrintHealth)
	return p.withApp(c, func(a *app.App, _ []string) error {
		health, err := admin.New(a.Env).CheckStore(c.Context())
		return exitIf(len(health.Faults) > 0, show(health, err))
	})
}

func (p *program) storePrune() *cobra.Command {
	var policy upkeep.Policy
	grace := time.Hour
	c := &cobra.Command{
		Use: "prune", Short: "Free what no kept run, watch or running workflow needs", Args: cobra.NoArgs,
		Long: `Free what no kept run, watch or running workflow needs. Every run is kept, unless --older-than lets go
of it; export first the runs that you may have to prove.`,
		Example: "  factflow store prune --older-than 90d --dry-run",
	}
	f := c.Flags()
	f.BoolVar(&policy.DryRun, "dry-run", false, "say what would go, and remove nothing")
	f.Func("older-than", "also remove finished runs that started before this `time`: a duration ago, such as 90d, or a date",
		timeInto(&policy.Before, 0))
	f.BoolVar(&policy.Cache, "cache", false, "also remove the models' cached results, which costs only time")
	f.Func("grace", "keep all that was written or reused within this `duration`; shorten it only while nothing runs (default 1h)",
		withUnit(durationInto(&grace)))
	show := itemFlag(c, upkeep.PrintFreed)
	return p.withApp(c, func(a *app.App, _ []string) error {
		policy.Spare = time.Now().Add(-grace)
		return show(admin.New(a.Env).Prune(c.Context(), policy))
	})
}

func (p *program) storeBackup() *cobra.Command {
	c := &cobra.Command{
		Use: "backup --out FILE", Short: "Write all runs, watches, tokens, keys and secrets into one file", Args: cobra.NoArgs,
		Long: `Write the store, the signing key and the typed secrets into one zip file, which only you can read. Runs and
watches may go on meanwhile; a prune should not.`,
		Example: "  factflow store backup --out factflow-backup.zip",
	}
	out := c.Flags().StringP("out", "o", "", "the `file` to write, or - for standard output")
	return p.withApp(c, func(a *app.App, _ []string) (err error) {
		if *out == "" || isFolder(*out) {
			return fact.BadInput("name the file to write with --out, such as --out factflow-backup.zip")
		}
		var tally backup.Tally
		write := func(w io.Writer) (err error) {
			tally, err = admin.New(a.Env).Backup(c.Context(), w)
			return err
		}
		if *out == "-" {
			err = write(c.OutOrStdout())
		} else {
			err = atomicfile.ReplacePrivate(*out, write)
		}
		if err != nil {
			return fmt.Errorf("write %s: %w", *out, err)
		}
		p.screen.notice("Backed up " + tally.String() + ".")
		return nil
	})
}

func (p *program) storeRestore() *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Put a backup into a new home or store", Args: cobra.ExactArgs(1),
		Long: `Put a backup into a new home and its store, which may be a folder or a bucket, whichever the backup came from.
It replaces nothing, and can be run again if it was cut short.`,
		Example: "  factflow store restore factflow-backup.zip --home ~/restored",
		RunE: func(c *cobra.Command, args []string) error {
			opts, err := p.options()
			if err != nil {
				return err
			}
			tally, err := admin.Restore(c.Context(), opts.Config, args[0])
			return p.done(err, "Restored "+tally.String()+". `factflow serve` schedules the watches anew.")
		},
	}
}
