package lease

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached gives the server no console. Other commands may be using it when this one gets a Ctrl-C, or its window is closed.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS}
}
