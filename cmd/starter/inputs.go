package main

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/source/crawl"
	"factflow/internal/tabular/claims"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
	"factflow/internal/text/state"
	"factflow/server/app"
)

// claimFlags are the flags that name files of claims.
type claimFlags struct {
	files, texts []string
	column       string
	// leftOut has the sentences of texts that read did not take for claims.
	leftOut []string
}

func (f *claimFlags) add(c *cobra.Command) {
	c.Flags().StringArrayVar(&f.files, "claims", nil, "`file` of claims, or - for standard input")
	c.Flags().StringArrayVar(&f.texts, "text", nil, "`file` with a post or an article whose statements are to be checked, or -")
	c.Flags().StringVar(&f.column, "column", "", "the `column` of --claims that holds the claims: its header, letter or number")
}

// paths returns the names of all files that the flags give.
func (f *claimFlags) paths() []string { return slices.Concat(f.files, f.texts) }

// ownFiles returns what a command has to keep out of its sources: paths, and the standard streams, which a
// shell may have turned to files.
func ownFiles(paths ...string) []fs.FileInfo { return filesAt(paths, os.Stdin, os.Stdout, os.Stderr) }

// filesAt describes the streams, and those of paths that exist.
func filesAt(paths []string, streams ...*os.File) (files []fs.FileInfo) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			files = append(files, info)
		}
	}
	for _, stream := range streams {
		if info, err := stream.Stat(); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// read adds the claims in args and in the files to list. zone is that of times which name none.
func (f *claimFlags) read(list claims.List, args []string, zone fact.Zone) ([]fact.Claim, error) {
	files := f.files
	for _, arg := range args {
		if arg == "-" {
			files = append(files, arg)
			continue
		}
		// `--source a b`, or a shell's pattern, leaves file names here.
		if info, err := os.Stat(arg); err == nil && (info.IsDir() || textfile.Extension(arg) != "") {
			return nil, fact.BadInput("%s is a file or folder, not a claim; put --source or --claims before each one", arg)
		}
		if source.IsRemote(arg) && !strings.ContainsFunc(arg, unicode.IsSpace) {
			return nil, fact.BadInput("an argument is a source, not a claim; put --source before each one")
		}
		if err := list.Add(fact.Claim{Text: arg}); err != nil {
			return nil, err
		}
	}
	if len(args)+len(files)+len(f.texts) == 0 && !term.IsTerminal(int(os.Stdin.Fd())) {
		files = []string{"-"}
	}
	for i, name := range append(files, f.texts...) {
		read := textfile.ReadFile
		if name == "-" {
			name, read = "standard input", func(name string) ([]byte, error) { return textfile.ReadAll(name, os.Stdin) }
		}
		data, err := read(name)
		switch {
		case err != nil:
		case i < len(files):
			err = list.AddFile(name, data, f.column, zone)
		default:
			var leftOut []string
			leftOut, err = list.AddText(name, data)
			f.leftOut = append(f.leftOut, leftOut...)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(list) == 0 {
		return nil, fact.BadInput("there are no claims to check; give them as arguments, with --claims FILE, or on standard input")
	}
	return list, nil
}

const sourceHelp = `A SOURCE is one of:
  FILE, FOLDER          .txt, .md, .pdf, .docx, .eml, saved pages, feeds and alerts; any table in CSV,
                        .xlsx or GeoJSON; or documents with "text" and optionally "url", "title" and
                        "date" in JSON Lines, CSV or .xlsx; gzipped or not
  URL, env:NAME         any of those on the web; env:NAME takes a URL with credentials from a variable
  fema:4819             a disaster: its page, designated areas, news and notices
  fema:news, fema:rumors, fema:all
  openfema:4819, openfema:declarations, openfema:totals
  nws:IL, nws:ILC031, nws:active`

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
	s.Since, err = date.Day(s.since)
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
