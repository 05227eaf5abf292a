package lease

import "syscall"

// detached keeps the console's Ctrl-C from reaching a server that other commands may be using.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
