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
	// Own are the files and folders that the command itself reads its claims from or writes to. They are left out of
	// any folder that holds them, since a claim or a result that is taken for a document supports itself.
	Own []fs.FileInfo
	// LeftOut has the paths at which any of Own was found.
	LeftOut []string
	// Files are snapshots without content yet.
	Files []Snapshot
	seen  map[string]bool
	// contents has for each of Files the way to its bytes, which an upload has on no disk.
	contents []func() ([]byte, error)
}

// Upload is a file that came over the web.
type Upload struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
	// Fault says why there is no Content.
	Fault string `json:"-"`
}

// Label names an upload so that it cannot pass for a web page or for a file of the server's.
func (u Upload) Label() string { return "upload:" + u.Name[strings.LastIndexAny(u.Name, `/\`)+1:] }

// AddUpload takes a file. One that cannot be read gets a Fault, as it would in a folder.
func (l *Local) AddUpload(u Upload) {
	if !slices.Contains(extensions(), textfile.Extension(u.Label())) {
		u.Fault = "it is of no kind that Factflow reads: " + strings.Join(extensions(), ", ")
	}
	l.contents = append(l.contents, func() ([]byte, error) { return u.Content, nil })
	l.Files = append(l.Files, Snapshot{Source: u.Label(), Name: u.Label(), Fault: u.Fault})
}

var hostName = regexp.MustCompile(`(?i)^www\.|^[\w.-]+\.(?:gov|org|com|net|edu|us)(?:/|$)`)

// Add takes a file as it is, and the files of a folder in the order of their names.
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
		return l.addFolder(path)
	}
	return l.addFile(Snapshot{Source: path, Name: path})
}

func (l *Local) addFile(file Snapshot) error {
	absolute, err := filepath.Abs(file.Name)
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
	l.contents = append(l.contents, func() ([]byte, error) { return textfile.ReadFile(file.Name) })
	l.Files = append(l.Files, file)
	return nil
}

// Store puts the files into the store, where any worker can read them. A file that the user named must
// open; one that was found in a folder gets a Fault if it does not.
func (l *Local) Store(ctx context.Context, s storage.Store) error {
	now := time.Now().UTC().Truncate(time.Second) // one time for all, so that a tick need not store one for each
	for i := range l.Files {
		f := &l.Files[i]
		if f.Fault != "" {
			continue
		}
		data, err := l.contents[i]()
		if err != nil && f.Source != f.Name {
			f.Fault = openFault(f.Name, err)
			continue
		}
		if err != nil {
			return err
		}
		f.Content, err = storage.Put(ctx, s, fetch.BodyKind, data)
		if err != nil {
			return err
		}
		f.FetchedAt = now
	}
	return nil
}
