//go:build unix

package storage

import (
	"errors"
	"os"
	"syscall"
)

// IsBadSector reports whether an error says that the disk cannot read a part of a file.
func IsBadSector(err error) bool { return errors.Is(err, syscall.EIO) }

func openShared(path string) (*os.File, error) { return os.Open(path) }

// isMapped is never true, since a file can be removed here while it is mapped into memory.
func isMapped(error) bool { return false }

func isFileName(string) bool { return true }
