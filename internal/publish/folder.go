package publish

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/host/atomicfile"
	"factflow/internal/tabular/textfile"
)

// Folder is the path of one that holds a site, perhaps among other files. Those are never changed.
type Folder string

func (f Folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

// Check refuses a folder in which something that is not the site's has the name of one of its files.
func (f Folder) Check(site Site) error {
	for _, name := range site.Files() {
		if _, err := f.read(name); err != nil {
			return err
		}
	}
	return nil
}

// refuseOtherSite refuses a folder that shows the answers of any watch but the one with that id. They may be its only archive.
func (f Folder) refuseOtherSite(watchID string) error {
	index, _ := f.read(IndexName) // what is missing or foreign has no answers of a site
	feed, _ := f.read(feedName)
	ownID := edition{site: Site{watchID: watchID}, Labels: inEnglish}.id(feedName)
	if bytes.Contains(index, []byte("<article")) && !bytes.Contains(feed, []byte(ownID)) {
		return fact.Conflict("%s has the site of another watch, and is left as it is; each watch needs a folder of its own", f)
	}
	return nil
}

// Write brings the folder up to date. Each file is replaced whole, and one that has not changed is not touched. A file that cannot
// be written holds up no other, since those may have answers to withdraw.
func (f Folder) Write(site Site, address string) error {
	names := site.Files()
	var first error
	for _, name := range names {
		if err := f.write(site, name, address); first == nil {
			first = err
		}
	}
	return errors.Join(first, f.removeAllBut(names))
}

// Clear removes the site's files.
func (f Folder) Clear() error {
	err := f.removeAllBut(nil)
	if info, statErr := os.Lstat(f.path(inSpanish.Folder)); statErr == nil && info.IsDir() {
		_ = os.Remove(f.path(inSpanish.Folder)) // it stays if it has someone else's files
	}
	return err
}

// HasSite reports whether any file of a site is in the folder.
func (f Folder) HasSite() bool {
	names, _ := f.ownFiles() // what cannot be listed is of no more use than what is missing
	return len(names) > 0
}

func (f Folder) write(site Site, name, address string) error {
	content, err := site.File(name, address)
	if err != nil {
		return err
	}
	old, err := f.read(name)
	if err != nil || bytes.Equal(old, content) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o755); err != nil {
		return err
	}
	return atomicfile.Replace(f.path(name), func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// read returns one of the site's files, or nil if it is missing. Anything else of that name is a conflict, and so is a link.
func (f Folder) read(name string) ([]byte, error) {
	info, err := os.Lstat(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fact.BadInput("a site cannot be written there: %w", err)
	}
	foreign := fact.Conflict("%s is not a file of the site, and is left as it is; move it away, or choose another folder", f.path(name))
	if !textfile.IsFile(info.Mode()) {
		return nil, foreign
	}
	content, err := os.ReadFile(f.path(name))
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(content, []byte(mark)) {
		return nil, foreign
	}
	return content, nil
}

// removeAllBut removes the site's other files, and the drafts that a killed writer has left, which may hold an old answer.
func (f Folder) removeAllBut(keep []string) error {
	names, err := f.ownFiles()
	for _, name := range names {
		if !slices.Contains(keep, name) {
			err = errors.Join(err, os.Remove(f.path(name)))
		}
	}
	return err
}

// ownFiles lists the files that have the mark, and the name of a site's file or of a draft.
func (f Folder) ownFiles() (names []string, failure error) {
	for _, lang := range languages {
		entries, err := os.ReadDir(f.path(lang.Folder))
		if !errors.Is(err, fs.ErrNotExist) {
			failure = errors.Join(failure, err)
		}
		for _, entry := range entries {
			name := lang.Folder + entry.Name()
			if !fileName.MatchString(name) && !strings.HasPrefix(entry.Name(), atomicfile.DraftPrefix) {
				continue
			}
			content, err := f.read(name)
			if content != nil {
				names = append(names, name)
			} else if !errors.Is(err, fact.ErrConflict) {
				failure = errors.Join(failure, err)
			}
		}
	}
	return names, failure
}
