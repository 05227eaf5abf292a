package main

import (
	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/server/app"
)

func (p *program) scrapeCommand() *cobra.Command {
	var sourceFlags sourceFlags
	var out output
	c := &cobra.Command{
		Use:   "scrape --source SOURCE...",
		Short: "Fetch sources and print their documents",
		Long: `Fetch sources and print their documents as JSON Lines, or write them to --out.

` + sourceHelp + `

Exit codes: 0 done; 1 failed; 2 wrong usage or unreadable input; 3 done, but a page or file could not
be read; 130 interrupted.`,
		Example: `  factflow scrape --source fema:4819 --out illinois.jsonl
  factflow scrape --source fema:all --state Florida --since 2024-09-01 --out florida.csv
  factflow scrape --source https://www.nhc.noaa.gov/index-at.xml --follow-links`,
	}
	sourceFlags.add(c)
	p.zoneFlag(c)
	c.Flags().StringVarP(&out.file, "out", "o", "", "write the documents to this .jsonl, .csv or .xlsx `file` instead")
	c.Flags().BoolVar(&out.json, "json", false, "print JSON Lines even with --out")
	return p.withApp(c, func(a *app.App, args []string) error {
		if len(args) > 0 {
			return fact.BadInput("put --source before each source")
		}
		sources, err := sourceFlags.parse()
		if err != nil {
			return err
		}
		if err := out.check(sources.Names); err != nil {
			return err
		}
		sources.Own = ownFiles(out.file)
		id, err := a.Checks.NewScrape(c.Context(), p.caller, sources)
		if err != nil {
			return err
		}
		return p.attend(c, a, id, out)
	})
}
