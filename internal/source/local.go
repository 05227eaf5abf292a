package source

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source/fetch"
	"factflow/internal/tabular/textfile"
	"factflow/storage"
)

// MaxFiles is the most files that one run reads.
const MaxFiles = 100_000

// Local collects the files of a run's local sources, each once.
type Local struct {
	// Files are snapshots without content yet.
	Files []Snapshot
	// Passed are the files in folders that are of no kind that Factflow reads.
	Passed []string
	seen   map[string]bool
	// contents has for each of Files the way to its bytes, which an upload has on no disk.
	contents []func() ([]byte, error)
}

// Upload is a file that came over the web.
type Upload struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// Label names an upload so that it cannot pass for a web page or for a file of the server's.
func (u Upload) Label() string { return "upload:" + u.Name[strings.LastIndexAny(u.Name, `/\`)+1:] }

// AddUpload takes a file of a kind that can be read.
func (l *Local) AddUpload(u Upload) error {
	if !slices.Contains(extensions(), textfile.Extension(u.Label())) {
		return fact.BadInput("%.80q is of no kind that Factflow reads: %s", u.Name, strings.Join(extensions(), ", "))
	}
	l.contents = append(l.contents, func() ([]byte, error) { return u.Content, nil })
	l.Files = append(l.Files, Snapshot{Source: u.Label(), Name: u.Label()})
	return nil
}

var hostName = regexp.MustCompile(`(?i)^www\.|^[\w.-]+\.(?:gov|org|com|net|edu|us)(?:/|$)`)

// Add takes a file as it is, and of a folder all that can be read, at any depth, in the order of their
// names. Hidden files and folders, and links to folders inside a folder, are ignored.
func (l *Local) Add(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && hostName.MatchString(path):
		return fact.BadInput("the source %s does not exist; if it is a web address, start it with https://", path)
	case errors.Is(err, fs.ErrNotExist):
		return fact.BadInput("the source %s does not exist", path)
	case err != nil:
		return fact.BadInput("read the source: %w", err)
	case info.IsDir():
		return l.walk(path)
	}
	return l.addFile(path, path)
}

func (l *Local) addFile(source, path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil || l.seen[absolute] {
		return err
	}
	if len(l.Files) == MaxFiles {
		return fact.BadInput("the sources hold more than %d files, the limit for one run", MaxFiles)
	}
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	l.seen[absolute] = true
	l.contents = append(l.contents, func() ([]byte, error) { return textfile.ReadFile(path) })
	l.Files = append(l.Files, Snapshot{Source: source, Name: path})
	return nil
}

func (l *Local) walk(dir string) error {
	found, known := 0, extensions()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		switch {
		case err != nil:
			return fact.BadInput("read the folder %s: %w", dir, err)
		case name != "." && (strings.HasPrefix(d.Name(), ".") || strings.HasPrefix(d.Name(), "~$")): // the latter is Excel's lock
			if d.IsDir() {
				return fs.SkipDir
			}
			return nil
		case d.IsDir():
			return nil
		}
		if info, _ := os.Stat(path); !slices.Contains(known, textfile.Extension(path)) || info == nil || !info.Mode().IsRegular() {
			l.Passed = append(l.Passed, path)
			return nil
		}
		found++
		return l.addFile(dir, path)
	})
	if err == nil && found == 0 {
		return fact.BadInput("the folder %s has no documents: it holds no %s file", dir, strings.Join(known, ", "))
	}
	return err
}

// Store puts the files into the store, where any worker can read them.
func (l *Local) Store(ctx context.Context, s storage.Store) error {
	for i := range l.Files {
		f := &l.Files[i]
		data, err := l.contents[i]()
		if err != nil {
			return err
		}
		f.Content, err = storage.Put(ctx, s, fetch.BodyKind, data)
		if err != nil {
			return err
		}
		f.FetchedAt = time.Now().UTC().Truncate(time.Second)
	}
	return nil
}
