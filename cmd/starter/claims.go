package main

import (
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/tabular/claims"
	"factflow/internal/tabular/textfile"
)

// claimFlags are the flags that name files of claims.
type claimFlags struct {
	files, texts []string
	column       string
}

func (f *claimFlags) add(c *cobra.Command) {
	c.Flags().StringArrayVar(&f.files, "claims", nil, "`file` of claims, or - for standard input")
	c.Flags().StringArrayVar(&f.texts, "text", nil, "`file` with a post or an article whose statements are to be checked, or -")
	c.Flags().StringVar(&f.column, "column", "", "the `column` of --claims that holds the claims: its header, letter or number")
}

// read adds the claims in args and in the files to list.
func (f *claimFlags) read(list claims.List, args []string) ([]fact.Claim, error) {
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
			err = list.AddFile(name, data, f.column)
		default:
			err = list.AddText(name, data)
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
