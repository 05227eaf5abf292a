//go:build unix

package lease

import "syscall"

// detached keeps the terminal's Ctrl-C from reaching a server that other commands may be using.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
