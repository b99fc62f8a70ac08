// Package daemon keeps one process of ours running while no agent is open. Nothing depends on there being one.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/atomicfile"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/paths"
)

const (
	patience = 10 * time.Second
	retry    = 10 * time.Millisecond
)

// Daemon stands for the one daemon of a data folder. Its files are there, as the cache may be deleted under it.
type Daemon struct{ dir string }

// Locate makes nothing on disk.
func Locate() (Daemon, error) {
	dir, err := paths.Data()
	return Daemon{filepath.Join(dir, "daemon")}, err
}

func (d Daemon) lock() *flock.Flock { return flock.New(filepath.Join(d.dir, "lock")) }
func (d Daemon) pidFile() string    { return filepath.Join(d.dir, "pid") }

// LogFile has what the daemon printed since it was last started.
func (d Daemon) LogFile() string { return filepath.Join(d.dir, "log") }

// PID is the running daemon's process, or 0. The lock decides, so a process id that was reused is never trusted.
func (d Daemon) PID() int {
	data, err := os.ReadFile(d.pidFile())
	if err != nil {
		return 0
	}
	lock := d.lock()
	defer lock.Close()
	if free, err := lock.TryRLock(); free || err != nil {
		return 0
	}
	pid, _ := strconv.Atoi(string(data))
	return pid
}

// Run makes this process the daemon for as long as work takes.
func (d Daemon) Run(ctx context.Context, work func() error) error {
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		return err
	}
	lock := d.lock()
	defer lock.Close()
	// Someone asking for PID holds the lock for an instant.
	briefly, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if _, err := lock.TryLockContext(briefly, retry); err != nil {
		return fmt.Errorf("another daemon is running: %w", err)
	}
	if err := atomicfile.WriteUnsynced(d.pidFile(), []byte(strconv.Itoa(os.Getpid()))); err != nil {
		return err
	}
	defer os.Remove(d.pidFile())
	return work()
}

// Start runs this program with arguments that lead to Run, apart from the terminal, and waits until it has.
func (d Daemon) Start(ctx context.Context, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		return err
	}
	_ = os.Remove(d.pidFile()) // of one that was killed
	log, err := os.Create(d.LogFile())
	if err != nil {
		return err
	}
	defer log.Close()
	command := exec.Command(self, args...)
	command.Dir, command.Stdout, command.Stderr, command.SysProcAttr = d.dir, log, log, detached()
	if err := command.Start(); err != nil {
		return err
	}
	if !eventually(ctx, func() bool { return d.PID() != 0 }) {
		return fmt.Errorf("the daemon did not start; see %s", d.LogFile())
	}
	return command.Process.Release()
}

// Stop ends the daemon, if there is one, and waits until it has gone.
func (d Daemon) Stop(ctx context.Context) error {
	pid := d.PID()
	if pid == 0 {
		return nil
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	if err := terminate(process); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	if !eventually(ctx, func() bool { return d.PID() != pid }) {
		return fmt.Errorf("the daemon, process %d, did not end within %v", pid, patience)
	}
	return nil
}

func eventually(ctx context.Context, holds func() bool) bool {
	for deadline := time.Now().Add(patience); ctx.Err() == nil && time.Now().Before(deadline); time.Sleep(retry) {
		if holds() {
			return true
		}
	}
	return false
}
