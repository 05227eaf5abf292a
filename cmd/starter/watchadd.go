package main

import (
	"slices"

	"github.com/spf13/cobra"

	"factflow/internal/watch"
	"factflow/server/app"
)

func (p *program) watchAdd() *cobra.Command {
	var chosen watch.Selection
	c := &cobra.Command{
		Use: "add NAME RUN", Short: "Add a check's claims to a watch, where a repeat raises the count", Args: cobra.ExactArgs(2),
		Long: `Add claims of a completed check to a watch: all of them, or those that --claim and --group choose. The
reports of one rumor become one claim. A rumor that the watch has already, in any words, raises that
claim's count. A report that was added before is not counted again, so a growing log can be checked
and added as often as you like. One step adds at most 200 rumors.`,
		Example: `  factflow check --claims rumor-log.xlsx --watch helene
  factflow watch add helene check-01JB2Y5T9QK3W8X4N6M7P0RSVZ
  factflow watch add helene check-01JB2Y5T9QK3W8X4N6M7P0RSVZ --group 1 --claim R-108`,
	}
	c.Flags().StringArrayVar(&chosen.IDs, "claim", nil, "the `id` of a claim in the check; repeat for several")
	c.Flags().IntSliceVar(&chosen.Groups, "group", nil, "the `number` of a group of repeats in the check; repeat for several")
	list := listFlag(c, watch.PrintAdditions)
	return p.withApp(c, func(a *app.App, args []string) error {
		additions, err := a.Watches.Add(c.Context(), p.caller, args[0], args[1], chosen)
		if err := list(additions, err); err != nil {
			return err
		}
		if slices.ContainsFunc(additions, func(a watch.Addition) bool { return a.Outcome == watch.Skipped }) {
			return exitError(exitIncomplete)
		}
		return nil
	})
}
