package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/upkeep/backup"
	"factflow/server/app"
	"factflow/server/app/admin"
)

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
