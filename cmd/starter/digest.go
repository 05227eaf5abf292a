package main

import (
	"github.com/spf13/cobra"

	"factflow/internal/watch"
	"factflow/server/app"
)

func (p *program) watchDigest() *cobra.Command {
	c := &cobra.Command{
		Use: "digest NAME [--since TIME]", Short: "Sum up a watch for a handover", Args: cobra.ExactArgs(1),
		Long: `Tell what has changed in a watch since a time, and what still needs a person. To have its receivers
get this every day, give the watch --digest-at.`,
		Example: `  factflow watch digest helene --since 07:00
  factflow watch digest helene --since "2024-10-01 19:00" --json
  factflow watch update helene --digest-at 07:00,19:00`,
	}
	since := c.Flags().String("since", app.UsualShift, "the `time` to start from, in the watch's zone: 07:00, 12h, yesterday 19:00 or a date")
	show := itemFlag(c, watch.PrintDigest)
	return p.withApp(c, func(a *app.App, args []string) error { return show(a.Watches.Digest(c.Context(), args[0], *since)) })
}
