package source

import (
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

// StandIns returns, marked as stale, the earlier snapshots of the files in subfolders that cannot be opened now, and
// the failure of each such subfolder. Without them a watch would take those files for withdrawn.
func StandIns(files, earlier []Snapshot) (standIns []Snapshot, folders []fact.Failure) {
	unreadable := map[string]Snapshot{}
	for _, file := range files {
		if file.Fault != "" {
			unreadable[file.Name] = file
		}
	}
	for _, old := range earlier {
		if old.Remote || old.Replaced || len(unreadable) == 0 {
			continue
		}
		for dir := filepath.Dir(old.Name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if folder, ok := unreadable[dir]; ok {
				old.Stale = true
				standIns = append(standIns, old)
				folders = append(folders, fact.Failure{Source: folder.Source, URL: folder.Name, Reason: folder.Fault})
				break
			}
		}
	}
	return standIns, slices.Compact(folders)
}

// MayHide reports whether a document that falls under rank may be in what could not be read. A file of a kind that no
// reader takes hides one only if its own path falls under the rank.
func MayHide(failures []fact.Failure, rank string) bool {
	known := extensions()
	return slices.ContainsFunc(failures, func(f fact.Failure) bool {
		hasReader := IsRemote(f.URL) || f.URL == f.Source || slices.Contains(known, textfile.Extension(f.URL))
		holdsRank := strings.HasPrefix(filepath.Clean(rank), f.URL+string(filepath.Separator))
		return hasReader || holdsRank || Snapshot{Source: f.Source, Name: f.URL}.Rank([]string{rank}, f.URL) == 0
	})
}
