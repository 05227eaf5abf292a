package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

// addFolder takes all that a folder holds, at any depth, but for strays and the command's own files.
// What cannot be read becomes a snapshot with a Fault.
func (l *Local) addFolder(dir string) error {
	found, known := 0, extensions()
	root := dir + string(filepath.Separator) // with which WalkDir enters dir even if that is a link
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case path == root && err != nil:
			return fact.BadInput("read the folder %s: %w", dir, err)
		case path == root:
			return nil
		case err != nil:
			found++
			return l.addFile(Snapshot{Source: dir, Name: path, Fault: openFault(path, err)})
		case isStray(entry), isPublished(path, entry):
			return passOver(entry)
		case l.isOwn(path):
			l.LeftOut = append(l.LeftOut, path)
			return passOver(entry)
		case entry.IsDir():
			return l.addFrames(dir, path)
		}
		found++
		return l.addFile(Snapshot{Source: dir, Name: path, Fault: fileFault(path, known)})
	})
	if err == nil && found == 0 {
		return fact.BadInput("the folder %s has no documents: add files of a kind that Factflow reads (%s)", dir, strings.Join(known, ", "))
	}
	return err
}

// passOver keeps the walk out of an entry.
func passOver(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

// isOwn reports whether path leads to one of l.Own, however that was named.
func (l *Local) isOwn(path string) bool {
	if len(l.Own) == 0 {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(l.Own, func(own fs.FileInfo) bool { return os.SameFile(own, info) })
}

// What systems and office programs leave in a folder, in lower case.
var (
	strayNames = []string{
		"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "$recycle.bin", "system volume information", "lost+found", "@eadir",
	}
	temporaryEndings = strings.Fields("~ .tmp .temp .part .partial .crdownload .download .lock .lck .ldb .laccdb :zone.identifier")
	imageExtensions  = strings.Fields(".avif .bmp .gif .heic .heif .ico .jfif .jpeg .jpg .png .svg .tif .tiff .webp")
)

// isStray reports whether a file or folder is one that nobody put there to be read.
func isStray(entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	switch {
	case strings.HasPrefix(name, "."), strings.HasPrefix(name, "~$"), slices.Contains(strayNames, name): // "~$" starts Office's locks
		return true
	case entry.IsDir():
		return false
	}
	isTemporary := slices.ContainsFunc(temporaryEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	return isTemporary || slices.Contains(imageExtensions, filepath.Ext(name))
}

// fileFault says why a file cannot be read and what to do, or returns "" if a reader may try it. known has
// the extensions of all readers.
func fileFault(path string, known []string) string {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return openFault(path, err)
	case info.IsDir():
		return "it is a link to a folder, which is not followed; remove the link, and name that folder as a source"
	case !textfile.IsFile(info.Mode()):
		return "it is a pipe, socket or device, not a file; move it out of the folder"
	case !slices.Contains(known, textfile.Extension(info.Name())):
		return kindFault(textfile.Extension(info.Name()), known)
	}
	return ""
}

// openFault words an error from opening a file or folder, without its name.
func openFault(path string, err error) string {
	if errors.Is(err, fs.ErrPermission) {
		return "there is no permission to read it; give that to the user who runs Factflow"
	}
	if target, linkErr := os.Readlink(path); linkErr == nil && !fact.IsBadInput(err) {
		return fmt.Sprintf("it is a link to %s, which cannot be found; mend or remove the link", target)
	}
	return strings.TrimPrefix(err.Error(), path+" ")
}

// conversions says how to make a file readable, by the extensions that the advice holds for.
var conversions = []struct{ extensions, advice string }{
	{".doc .docm .dot .dotx .odt .pages .rtf .wpd .wps", "save it as .docx or PDF"},
	{".numbers .ods .xls .xlsb .xlsm", "save it as .xlsx or CSV"},
	{".key .odp .pps .ppsx .ppt .pptx .pub .one .xps .oxps", "export it as PDF"},
	{".msg .mbox .ost .pst .olm", "save each message as .eml"},
	{".mht .mhtml .webarchive", "save the page as HTML or PDF"},
	{".7z .bz2 .rar .tar .tgz .xz .zip", "unpack it into the folder, and remove the archive"},
	{".dbf .gpkg .kml .kmz .shp", "export the layer as GeoJSON or CSV"},
	{".lnk .url .webloc", "remove the shortcut, and name what it leads to as a source"},
	{".m4a .mov .mp3 .mp4 .wav", "put a transcript in its place"},
}

// kindFault says what to do with a file that no reader takes.
func kindFault(extension string, known []string) string {
	if extension == "" {
		return "its name has no extension to tell its kind; add one, such as .txt or .pdf, or move it out of the folder"
	}
	advice := fmt.Sprintf("save it as a kind that it does (%s), or move it out of the folder", strings.Join(known, ", "))
	for _, c := range conversions {
		if slices.Contains(strings.Fields(c.extensions), extension) {
			advice = c.advice
		}
	}
	return fmt.Sprintf("Factflow does not read %s files; %s", extension, advice)
}
