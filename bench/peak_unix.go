//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMegabytes returns the most resident memory that a process had, mapped files included.
func peakMegabytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / 1e6
	}
	return peak * 1024 / 1e6
}
