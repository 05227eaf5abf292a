package main

import (
	"time"

	"github.com/spf13/cobra"

	"factflow/internal/fact"
	"factflow/internal/source/crawl"
	"factflow/internal/text/state"
	"factflow/server/app"
)

const sourceHelp = `A SOURCE is one of:
  FILE, FOLDER          .txt, .md, .pdf, saved pages, feeds and alerts; or documents with "text" and
                        optionally "url", "title" and "date" in JSON Lines, CSV or .xlsx; gzipped or not
  URL, env:NAME         any of those on the web; env:NAME takes a URL with credentials from a variable
  fema:4819             a disaster: its page, designated areas, news and notices
  fema:news, fema:rumors, fema:all
  openfema:4819, openfema:declarations, openfema:totals
  nws:IL, nws:ILZ014, nws:active`

// sourceFlags are the flags that name and narrow sources.
type sourceFlags struct {
	app.Sources
	since, state string
}

// addNames is add without the flags that narrow a crawl.
func (s *sourceFlags) addNames(c *cobra.Command) {
	s.MaxPages = crawl.DefaultMaxPages
	c.Flags().StringArrayVarP(&s.Names, "source", "s", nil, "a `SOURCE` of documents; repeat for several")
}

func (s *sourceFlags) add(c *cobra.Command) {
	s.addNames(c)
	f := c.Flags()
	f.StringVar(&s.since, "since", "", "leave out documents and disasters from before this `date`")
	f.StringVar(&s.state, "state", "", "only this `state`'s disasters or alerts, by name or postal code")
	f.BoolVar(&s.FollowLinks, "follow-links", false, "fetch the page behind each entry of a feed")
	f.IntVar(&s.MaxPages, "max-pages", crawl.DefaultMaxPages, "the most pages of one source")
	f.Func("max-time", "the longest `duration` of one source's crawl (default 96h)", durationInto(&s.MaxTime))
	f.Func("max-age", "use stored pages younger than this `duration`, such as 30m, without asking", durationInto(&s.MaxAge))
	f.Func("crawl-delay", "the `duration` between requests to a mirror, in place of what robots.txt asks", func(value string) error {
		s.Delay = new(time.Duration)
		return durationInto(s.Delay)(value)
	})
}

func (s *sourceFlags) parse() (app.Sources, error) {
	if len(s.Names) == 0 {
		return s.Sources, fact.BadInput("name the documents with --source, such as --source examples/bulletins or --source fema:4819")
	}
	return s.parseOptional()
}

func (s *sourceFlags) parseOptional() (_ app.Sources, err error) {
	if s.MaxPages < 1 || s.MaxPages > crawl.MostPages {
		return s.Sources, fact.BadInput("--max-pages must be from 1 to %d", crawl.MostPages)
	}
	s.Since, err = fact.ParseDate(s.since)
	if err != nil {
		return s.Sources, fact.BadInput("--since: %w", err)
	}
	var known bool
	s.State, known = state.Code(s.state)
	if !known && s.state != "" {
		return s.Sources, fact.BadInput("--state: %q is not the name or postal code of a state or territory", s.state)
	}
	return s.Sources, nil
}
