package daemon

import (
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// A console with no window, unlike none at all, is inherited, so parsers and git open no windows either.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}

// Windows has no gentler signal, and the index is safe from a kill.
func terminate(process *os.Process) error { return process.Kill() }
