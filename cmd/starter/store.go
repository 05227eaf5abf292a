package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"factflow/internal/config"
	"factflow/internal/fact"
	"factflow/internal/upkeep"
	"factflow/server/app"
	"factflow/server/app/admin"
	"factflow/server/embedded"
)

func (p *program) storeCommand() *cobra.Command {
	return group("store", "Check, repair, prune, back up and restore the store",
		p.storeCheck(), p.storeRepair(), p.storePrune(), p.storeBackup(), p.storeRestore())
}

func (p *program) storeCheck() *cobra.Command {
	c := &cobra.Command{
		Use: "check", Short: "Verify every artifact, record, seal and chain; exit with 1 on a fault", Args: cobra.NoArgs,
		Example: "  factflow store check",
	}
	show := itemFlag(c, upkeep.PrintHealth)
	return p.withConfig(c, func(cfg config.Config, _ []string) error {
		health, err := admin.CheckStore(c.Context(), cfg)
		if err != nil {
			return err
		}
		faults, err := databaseFaults(c.Context(), cfg)
		health.Faults = append(health.Faults, faults...)
		return exitIf(len(health.Faults) > 0, show(health, err))
	})
}

// databaseFaults returns that of the embedded Temporal server's database, if it is damaged.
func databaseFaults(ctx context.Context, cfg config.Config) ([]upkeep.Fault, error) {
	if cfg.Temporal != "" {
		return nil, nil
	}
	dir := app.EmbeddedFolder(cfg)
	err := embedded.CheckDatabase(ctx, dir)
	if errors.Is(err, embedded.ErrDamaged) {
		return []upkeep.Fault{{Object: embedded.DatabaseFolder(dir), Problem: err.Error(), Remedy: upkeep.RepairCommand}}, nil
	}
	return nil, err
}

func (p *program) storeRepair() *cobra.Command {
	c := &cobra.Command{
		Use: "repair", Short: "Mend what the check finds, from a backup if you have one", Args: cobra.NoArgs,
		Long: `Mend what ` + "`factflow store check`" + ` finds. An object is put back from the backup, if you name one, or made again
from what else the store holds. What cannot be had again is given up: its bytes are set aside, the check lists
it from then on, and a later repair from a backup still brings it back. Runs and watches may go on meanwhile.`,
		Example: "  factflow store repair\n  factflow store repair --from factflow-backup.zip",
	}
	from := c.Flags().String("from", "", "a `backup` of this store, to take objects from")
	show := itemFlag(c, upkeep.PrintRepaired)
	return p.withConfig(c, func(cfg config.Config, _ []string) error {
		steps, err := repairDatabase(c.Context(), cfg)
		if err != nil {
			return err
		}
		repaired, err := admin.Repair(c.Context(), cfg, *from)
		repaired.Steps = append(repaired.Steps, steps...)
		if err := show(repaired, err); err != nil {
			return err
		}
		return exitIf(len(repaired.Health.Faults) > 0, p.pauseSchedules(c, repaired.Paused))
	})
}

func repairDatabase(ctx context.Context, cfg config.Config) ([]upkeep.Step, error) {
	faults, err := databaseFaults(ctx, cfg)
	if err != nil || len(faults) == 0 {
		return nil, err
	}
	aside, err := embedded.SetAside(ctx, app.EmbeddedFolder(cfg))
	action := "moved to " + aside + "; `factflow serve` takes up the watches, alerts and runs from the store"
	return []upkeep.Step{{Object: faults[0].Object, Action: action}}, err
}

// pauseSchedules tells Temporal of the watches that a repair has paused in the store.
func (p *program) pauseSchedules(c *cobra.Command, names []string) error {
	if len(names) == 0 {
		return nil
	}
	a, err := p.openApp(c.Context())
	if err != nil {
		return err
	}
	defer a.Close()
	for _, name := range names {
		if _, err := a.Watches.Update(c.Context(), p.caller, name, app.WatchChange{}); err != nil {
			return fmt.Errorf("pause the schedule of %s: %w", name, err)
		}
	}
	return nil
}

func (p *program) storePrune() *cobra.Command {
	var policy upkeep.Policy
	grace := time.Hour
	c := &cobra.Command{
		Use: "prune", Short: "Free what no kept run, watch or running workflow needs", Args: cobra.NoArgs,
		Long: `Free what no kept run, watch or running workflow needs. Every run is kept, unless --older-than lets go
of it; export first the runs that you may have to prove. Runs, watches and backups may go on meanwhile, and
a prune that was cut short is finished by the next.`,
		Example: "  factflow store prune --older-than 90d --dry-run",
	}
	f := c.Flags()
	f.BoolVar(&policy.DryRun, "dry-run", false, "say what would go, and remove nothing")
	f.Func("older-than", "also remove finished runs that started before this `time`: a duration ago, such as 90d, or a date",
		timeInto(&policy.Before, 0))
	f.BoolVar(&policy.Cache, "cache", false, "also remove the models' cached results, which costs only time")
	f.Func("grace", "keep all that was written or reused within this `duration`; at least 20m while the store is in use (default 1h)",
		withUnit(durationInto(&grace)))
	show := itemFlag(c, upkeep.PrintFreed)
	return p.withApp(c, func(a *app.App, _ []string) error {
		policy.Spare = time.Now().Add(-grace)
		freed, err := admin.New(a.Env).Prune(c.Context(), policy)
		if err := show(freed, err); err != nil || len(freed.Skipped) == 0 {
			return err
		}
		return exitError(exitIncomplete)
	})
}

func (p *program) storeBackup() *cobra.Command {
	c := &cobra.Command{
		Use: "backup --out FILE", Short: "Write all runs, watches, tokens, keys and secrets into one file", Args: cobra.NoArgs,
		Long: `Write the store, the signing key and the typed secrets into one zip file, which only you can read. Runs,
watches and prunes may go on meanwhile. A store with faults is written too, but never over an earlier file, and
the command then exits with 1. If a prune removes a run that the backup needs, run the backup again.`,
		Example: "  factflow store backup --out factflow-backup.zip",
	}
	out := c.Flags().StringP("out", "o", "", "the `file` to write, or - for standard output")
	return p.withApp(c, func(a *app.App, _ []string) (err error) {
		if *out == "" || isFolder(*out) {
			return fact.BadInput("name the file to write with --out, such as --out factflow-backup.zip")
		}
		var saved admin.Saved
		if *out == "-" {
			saved, err = admin.New(a.Env).Backup(c.Context(), c.OutOrStdout())
		} else {
			saved, err = admin.New(a.Env).BackupTo(c.Context(), *out)
		}
		if err != nil {
			return err
		}
		p.screen.notice("Backed up " + saved.String() + ".")
		if saved.File != "" && saved.File != *out {
			p.screen.notice(fmt.Sprintf("It is in %s, since %s may have what this one lacks.", saved.File, *out))
		}
		return p.failOn(saved.Faults, "the store has faults, and so has this backup")
	})
}

// failOn names the faults, and returns the error that goes with them if there are any.
func (p *program) failOn(faults []upkeep.Fault, message string) error {
	if len(faults) == 0 {
		return nil
	}
	for _, line := range upkeep.FaultLines(faults) {
		p.screen.notice(line)
	}
	return errors.New(message)
}

func (p *program) storeRestore() *cobra.Command {
	c := &cobra.Command{
		Use: "restore FILE", Short: "Put a backup into a new home or store", Args: cobra.ExactArgs(1),
		Long: `Put a backup into a new home and its store, which may be a folder or a bucket, whichever the backup came from.
It replaces nothing in a store. If it is cut short, other commands refuse the store until it has been run again.
It ends with a check, and exits with 1 on a fault.`,
		Example: "  factflow store restore factflow-backup.zip --home ~/restored",
	}
	return p.withConfig(c, func(cfg config.Config, args []string) error {
		restored, faults, err := admin.Restore(c.Context(), cfg, args[0])
		for _, file := range restored.SetAside {
			p.screen.notice("The backup's file takes the place of the home's own, which is now " + file + ".")
		}
		if err != nil {
			return err
		}
		p.screen.notice("Restored " + restored.String() + ". `factflow serve` schedules the watches anew.")
		return p.failOn(faults, "the restored store has faults")
	})
}
