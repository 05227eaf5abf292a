package source

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"factflow/internal/source/page"
	"factflow/internal/source/web"
	"factflow/internal/tabular/textfile"
)

// assetEndings end the name of the folder in which a browser keeps a saved page's pictures, scripts and frames.
var assetEndings = []string{"_files", "_archivos", "_fichiers", "-Dateien"}

// addFrames does nothing for an ordinary folder. From a saved page's it takes only the files that the page shows as its
// content, and returns fs.SkipDir.
func (l *Local) addFrames(source, folder string) error {
	saved := savedPageOf(folder)
	if saved == "" {
		return nil
	}
	for pages := []string{saved}; len(pages) > 0; pages = pages[1:] {
		for _, frame := range framedFiles(pages[0]) {
			if !strings.HasPrefix(frame, folder+string(filepath.Separator)) || l.isOwn(frame) || fileFault(frame, extensions()) != "" {
				continue // the page lists it as unread
			}
			before := len(l.Files)
			if err := l.addFile(Snapshot{Source: source, Name: frame}); err != nil {
				return err
			}
			if len(l.Files) > before {
				pages = append(pages, frame)
			}
		}
	}
	return fs.SkipDir
}

// savedPageOf returns the path of the web page beside a folder that the folder is named after, or else "".
func savedPageOf(folder string) string {
	for _, ending := range assetEndings {
		stem, ok := strings.CutSuffix(folder, ending)
		if !ok {
			continue
		}
		for _, extension := range []string{".html", ".htm", ".xhtml", ".HTML", ".HTM"} {
			info, err := os.Stat(stem + extension)
			if err == nil && textfile.IsFile(info.Mode()) {
				return stem + extension
			}
		}
	}
	return ""
}

// framedFiles returns the files that hold a saved page's content. A page that cannot be read has none, and the run says why.
func framedFiles(path string) (files []string) {
	data, err := textfile.ReadFile(path)
	in := page.Input{URL: path, Data: data}
	if err != nil || !web.Kind.Matches(in) {
		return nil
	}
	content, _ := web.Kind.Read(context.Background(), in)
	for _, unread := range content.Unread {
		if unread.File != "" {
			files = append(files, unread.File)
		}
	}
	return files
}
