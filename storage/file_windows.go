package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// IsBadSector reports whether an error says that the disk cannot read a part of a file.
func IsBadSector(err error) bool {
	return errors.Is(err, windows.ERROR_CRC) || errors.Is(err, windows.ERROR_IO_DEVICE) || errors.Is(err, windows.ERROR_FILE_CORRUPT)
}

// openShared is os.Open, but lets others remove the file meanwhile. Otherwise a reader would make a removal fail, and would
// itself fail while a writer removes its draft, which is a link to the same file.
func openShared(path string) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, share, nil, windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// isMapped reports whether a removal may have failed because some process has the file mapped into memory.
func isMapped(err error) bool {
	return errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

// isFileName refuses the names of devices, such as "con", and those that end in a dot, which Windows would silently drop.
func isFileName(name string) bool { return filepath.IsLocal(name) && !strings.Contains(name+"/", "./") }
