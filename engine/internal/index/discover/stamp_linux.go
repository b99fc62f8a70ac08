package discover

import (
	"io/fs"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// fileClock is the very clock that stamps files, so no margin is needed.
const clockTick time.Duration = 0

func fileClock() int64 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now) // every supported kernel has this clock
	return now.Nano()
}

// changeStamp is the inode's change time, which, unlike the modification time, no tool can set back.
func changeStamp(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctim.Nano() }
