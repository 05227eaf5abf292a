package main

import (
	"time"

	"github.com/spf13/cobra"

	"factflow/internal/upkeep"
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
